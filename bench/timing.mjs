/** @param {() => unknown} action */
export function millisecondsOf(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/**
 * @template Sample
 * @param {number} count
 * @param {() => Sample} take
 */
export function samples(count, take) {
  return Array.from({ length: count }, take);
}

/**
 * Of an even number of values, the upper of the middle two.
 * @param {readonly number[]} values
 */
export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}
