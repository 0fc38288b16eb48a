/** Each flag, with the value that keeps the heap small and then V8's own. */
const FLAGS = [
  ["--semi-space-growth-factor", 1, 2],
  ["--heap-growing-percent", 30, 0],
] as const;

let isSmall = false;

/** A flood of output is all short-lived garbage. Left to itself, V8 answers it by growing the heap by tens of MB. */
export function keepHeapSmall(isWanted = true): void {
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  for (const [flag, small, usual] of FLAGS) setFlagsFromString(`${flag}=${isWanted ? small : usual}`);
  isSmall = isWanted;
}

/** V8 takes compiled code only under the flags that it was stored under. */
export function withUsualFlags<Result>(use: () => Result): Result {
  if (!isSmall) return use();
  keepHeapSmall(false);
  try {
    return use();
  } finally {
    keepHeapSmall();
  }
}
