import { parseTable, type Syntax, type Table, withParts } from "./parts.ts";

export interface Manifest {
  format: Syntax;
  /** What Seal shows as protected. */
  shown: string;
  /** A longer text is not parsed, and so is protected whole. */
  longest?: number;
  members?: MemberLists;
  seal(sealed: Table | undefined, delivered: Table, programs: ReadonlySet<string>): Table;
}

/** Where a manifest lists the packages of its workspace, and those that it leaves out. */
export interface MemberLists {
  included: string;
  excluded?: string;
}

/** A manifest in which the dotted parts that `names` gives, for the programs that the checks run, are protected. */
export function withProtectedParts(
  format: Syntax,
  shown: string,
  names: (programs: ReadonlySet<string>) => readonly string[],
): Manifest {
  return { format, shown, seal: (sealed, delivered, programs) => withParts(delivered, sealed ?? {}, names(programs)) };
}

/** For `dependencyParts`. */
export function partsAsText(format: Syntax, parts: readonly string[]): (text: string | undefined) => string {
  return (text) => JSON.stringify(withParts({}, parseTable(format, text) ?? {}, parts));
}
