export interface Bounds {
  min?: number;
  max?: number;
}

const COMPARISON =
  /^(?:(?:[a-z][\w.-]* ){0,3}?|[a-z]\w*(?=[<>≤≥]))(<=|>=|≤|≥|<|>|at most|at least|no more than|no less than|under|below|over|above|max|min):? ?(-?\d+(?:\.\d+)?) ?(?:%|[a-zµ/]+)?\.?$/;
const NUMBER = /^(-?\d+(?:\.\d+)?) ?(?:%|ms|s)?$/;
const UPPER = ["<=", "≤", "<", "at most", "no more than", "under", "below", "max"];
const STRICT = ["<", ">", "under", "below", "over", "above"];

/** The bounds that a threshold sets: `undirected` for a bare number whose metric has no direction, and nothing for prose. */
export function boundsOf(
  threshold: number | string | Bounds | undefined,
  direction: string | undefined,
): Bounds | "undirected" | undefined {
  if (threshold === undefined) return undefined;
  if (typeof threshold === "object") return (threshold.min ?? threshold.max) === undefined ? undefined : threshold;
  const text = String(threshold).toLowerCase().replace(/\s+/g, " ").trim();
  if (text.length > 200) return undefined;
  const number = typeof threshold === "number" ? threshold : NUMBER.exec(text)?.[1];
  if (number !== undefined) {
    if (direction === "lower-is-better") return { max: Number(number) };
    return direction === "higher-is-better" ? { min: Number(number) } : "undirected";
  }
  const parts = text.split(/,? and |, /).map(comparisonIn);
  return parts.every((part) => part !== undefined) ? parts.reduce(tighter) : undefined;
}

export function tighter(one: Bounds, other: Bounds): Bounds {
  const pick = (key: keyof Bounds, choose: (...values: number[]) => number) => {
    const values = [one[key], other[key]].filter((value) => value !== undefined);
    return values.length > 0 ? { [key]: choose(...values) } : {};
  };
  return { ...pick("min", Math.max), ...pick("max", Math.min) };
}

function comparisonIn(text: string): Bounds | undefined {
  const [, sign, number] = COMPARISON.exec(text) ?? [];
  // "not above 5" would be read the wrong way round.
  if (sign === undefined || /\b(?:not|never|no(?! more| less))\b/.test(text)) return undefined;
  const value = Number(number);
  // A metric's bounds are inclusive.
  const margin = STRICT.includes(sign) ? Math.max(1e-9, Math.abs(value) * 1e-15) : 0;
  return UPPER.includes(sign) ? { max: value - margin } : { min: value + margin };
}
