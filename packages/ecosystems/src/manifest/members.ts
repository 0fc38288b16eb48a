import picomatch from "picomatch";
import { partOf, type Table, withParts } from "./parts.ts";

/**
 * The delivered manifest, with the sealed member lists if it drops a package that holds one of `tests`. A runner
 * that stops at the first red package never named those tests at Seal, so the roll call would not miss them.
 */
export function withTestedMembers(
  sealed: Table,
  delivered: Table,
  lists: MemberLists,
  tests: readonly string[],
): Table {
  const [wasMember, isMember] = [membership(sealed, lists), membership(delivered, lists)];
  if (!tests.some((file) => wasMember(file) && !isMember(file))) return delivered;
  return withParts(delivered, sealed, Object.values(lists));
}

function membership(manifest: Table, { included, excluded = "" }: MemberLists): (file: string) => boolean {
  const listed = (part: string) => {
    const list = partOf(manifest, part.split("."));
    return Array.isArray(list) ? list.filter((entry) => typeof entry === "string") : [];
  };
  const within = (globs: readonly string[]) => globs.map((glob) => `${glob.replace(/^!?(?:\.\/)?|\/$/g, "")}/**`);
  const [globs, negations] = [false, true].map((isNegated) =>
    listed(included).filter((glob) => glob.startsWith("!") === isNegated),
  );
  return picomatch(within(globs ?? []), { ignore: within([...(negations ?? []), ...listed(excluded)]) });
}

/** Where a manifest lists the packages of its workspace, and those that it leaves out. */
export interface MemberLists {
  included: string;
  excluded?: string;
}
