import { isDeepStrictEqual } from "node:util";
import { type MemberLists, withTestedMembers } from "./members.ts";
import { parseTable, type Syntax, type Table, withParts } from "./parts.ts";

/** A file of which only some parts steer a check. */
export interface Manifest {
  /** What Seal shows as protected. */
  shown: string;
  /**
   * The delivered text with those parts as they were at Seal. It is `delivered` itself when they are unchanged, and
   * `sealed` when it cannot be read. `tests` are the sealed test files, from the manifest's folder.
   */
  seal(texts: Texts, check: { programs: ReadonlySet<string>; tests: readonly string[] }): string | undefined;
}

export interface Texts {
  sealed: string | undefined;
  delivered: string;
}

interface TableRules {
  /** A longer text is not parsed, and so is protected whole. */
  longest?: number;
  members?: MemberLists;
}

/** A manifest that parses to a table. */
export function tableManifest(
  format: Syntax,
  shown: string,
  seal: (sealed: Table | undefined, delivered: Table, programs: ReadonlySet<string>) => Table,
  { longest = Infinity, members }: TableRules = {},
): Manifest {
  return {
    shown,
    seal(texts, { programs, tests }) {
      if (Math.max(texts.sealed?.length ?? 0, texts.delivered.length) > longest) return texts.sealed;
      const delivered = parseTable(format, texts.delivered);
      if (!delivered) return texts.sealed;
      const sealed = texts.sealed === undefined ? undefined : parseTable(format, texts.sealed);
      // A manifest that was broken at Seal steered nothing, and mending it may be the goal.
      if (texts.sealed !== undefined && !sealed) return texts.delivered;
      const result = seal(
        sealed,
        sealed && members ? withTestedMembers(sealed, delivered, members, tests) : delivered,
        programs,
      );
      return isDeepStrictEqual(result, delivered) ? texts.delivered : format.print(result);
    },
  };
}

/** One in which the dotted parts that `names` gives, for the programs that the checks run, are protected. */
export function withProtectedParts(
  format: Syntax,
  shown: string,
  names: (programs: ReadonlySet<string>) => readonly string[],
  rules?: TableRules,
): Manifest {
  return tableManifest(
    format,
    shown,
    (sealed, delivered, programs) => withParts(delivered, sealed ?? {}, names(programs)),
    rules,
  );
}

/** For `dependencyParts`. */
export function partsAsText(format: Syntax, parts: readonly string[]): (text: string | undefined) => string {
  return (text) => JSON.stringify(withParts({}, parseTable(format, text) ?? {}, parts));
}
