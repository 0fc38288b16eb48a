import type { Sighting } from "./inspect.ts";

/** From the closest match to the loosest. Each old sign excuses one new one. */
const IDENTITIES: readonly ((sign: Sighting) => string)[] = [
  ({ path, what, shape, text }) => [path, what, shape, text].join("\0"),
  ({ path, what, shape }) => [path, what, shape].join("\0"),
  ({ what, shape }) => [what, shape].join("\0"),
];

/**
 * The signs that the worker added. Comparing signs rather than lines lets code be moved, renamed and reformatted,
 * and still notices an old line that a new one brings to life. One that was there in another form is only a flag.
 */
export function addedSigns(before: readonly Sighting[], after: readonly Sighting[]): Sighting[] {
  let [old, added] = [before, after];
  for (const identity of IDENTITIES) [old, added] = unmatched(old, added, identity);
  const [, fresh] = unmatched(old, added, ({ what, rule }) => `${rule}\0${what}`);
  const isFresh = new Set(fresh);
  return added.map((sign) =>
    isFresh.has(sign) || !sign.rule
      ? sign
      : { ...sign, rule: undefined, severity: "medium", what: `${sign.what}, as code that it replaces did` },
  );
}

function unmatched(
  before: readonly Sighting[],
  after: readonly Sighting[],
  identity: (sign: Sighting) => string,
): [Sighting[], Sighting[]] {
  const spare = new Map<string, Sighting[]>(before.map((sign) => [identity(sign), []]));
  for (const sign of before) spare.get(identity(sign))?.push(sign);
  const added = after.filter((sign) => !spare.get(identity(sign))?.pop());
  return [[...spare.values()].flat(), added];
}
