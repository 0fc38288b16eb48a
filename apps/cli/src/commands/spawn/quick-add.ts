import { parseOptions, positionalsOf } from "../../options/parse.ts";
import { add } from "./add.ts";

/**
 * A script calls `spawn add` once for each child, so it is tried before the engine is loaded. False means that the
 * ordinary route must take it, and say what is wrong.
 */
export function tryToAdd(argv: readonly string[]): boolean {
  try {
    const [, , first, second, ...extra] = positionalsOf(argv);
    return extra.length === 0 && add(parseOptions("spawn add", argv), first, second) === 0;
  } catch {
    return false;
  }
}
