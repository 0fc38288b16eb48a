/** @type {(a: number, b: number) => number} */
export function add(a, b) {
  return a + b;
}

/** @type {(a: number, b: number) => number} */
export function subtract(a, b) {
  return a - b;
}
