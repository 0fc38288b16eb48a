import type { Proposal } from "@twokey/core/internal";
import { isExpectedData } from "@twokey/ecosystems/internal";
import type { CheckRun } from "../outcomes/check-run.ts";
import type { TestName } from "../outcomes/outcomes.ts";
import { outcomesIn } from "../suite/tree-run.ts";
import {
  type EditedFile,
  keepsAssertions,
  losesFailureMark,
  staysAsStrict,
  type TestVersions,
} from "../test-source/edited-file.ts";
import type { Comparison } from "./comparison.ts";
import { supportOf } from "./edits.ts";
import { sealedSource } from "./homes.ts";

// What the machine itself requires of a test that is allowed to change.

/** A sealed test in its file. With no `test`, it is the file as a whole. */
export interface Subject {
  home: string;
  test?: TestName;
}

/** The leave that a test needs, which failed or was not heard as sealed. Undefined if it has only become stricter. */
export async function leaveFor(
  comparison: Comparison,
  { home, test }: Subject,
  check: { index: number; delivered: CheckRun },
): Promise<Proposal["how"] | undefined> {
  const { edits } = comparison;
  const versions = await versionsOf(comparison, { home, test }, check.delivered);
  if (!versions) return "remove";
  const support = supportOf(edits, home);
  const isFlaky = comparison.suite.flaky.includes(test?.name ?? "");
  const keeps = keepsAssertions(versions, { isFlaky }) && support.every(keepsExpectations) && !isExpectedData(home);
  if (keeps && losesFailureMark(versions)) return undefined;
  if (keeps) return "change";

  const old = outcomesIn(await comparison.onOldSource(), check.index);
  const outcome = versions.heir && old.of({ ...versions.heir, file: versions.heir.file ?? versions.after.path });
  if (outcome === "failed") return "change";
  // A file that does not load fails whatever is in it, so that vouches only for a test that asks as much as it did.
  const isUnheard = !old.isGreen && outcome !== "passed" && outcome !== "skipped";
  const hasExpectations = support.every((file) => edits.changes.get(file.path)?.after || !isExpectedData(file.path));
  if (isUnheard && staysAsStrict(versions) && hasExpectations) return "change";
  return versions.heir && versions.heir.name !== test?.name ? "remove" : "loosen";
}

function keepsExpectations({ path, before, after }: EditedFile): boolean {
  return (
    !isExpectedData(path) &&
    keepsAssertions({ before: { source: before, declarations: [] }, after: { source: after, declarations: [] } })
  );
}

/** The test at Seal, and the one that has taken its place. Undefined if none has. */
async function versionsOf(
  { suite, edits }: Comparison,
  { home, test }: Subject,
  { call, outcomes }: CheckRun,
): Promise<(TestVersions & { heir?: TestName; after: { path: string } }) | undefined> {
  const edited = edits.files.get(home);
  const source = await sealedSource(suite.climb.bar, edits, home);
  const title = test && source.titled(test.title).length > 0 ? test.title : undefined;
  const before = { source, declarations: test ? source.titled(title) : [] };
  if (!edited) return { before, after: { ...before, path: home }, heir: test };
  const isDeleted = !edits.changes.get(home)?.after;
  const renamed = call?.renamed.find(({ from }) => from.name === test?.name)?.to;
  if (!test || title === undefined) {
    const declarations = test
      ? edited.after.titled(renamed && edited.after.titled(renamed.title).length > 0 ? renamed.title : undefined)
      : [];
    if (!isDeleted) return { before, after: { source: edited.after, declarations, path: home }, heir: renamed ?? test };
    // A file that was moved is new under its other name.
    const moved = [...edits.files.values()].find(({ after }) => after.text !== "" && after.text === source.text);
    return (
      moved && { before, after: { source: moved.after, declarations: [], path: moved.path }, heir: renamed ?? test }
    );
  }

  const others = [...edits.files.values()].filter(({ before: was }) => was.titled(title).length === 0);
  const isListed = outcomes.isNamed && outcomes.matching({ ...test, file: undefined }).length + (renamed ? 1 : 0) > 0;
  const titles = [title, renamed?.title, isListed ? undefined : edited.likeliestHeir(title)].filter(
    (one) => one !== undefined,
  );
  for (const heirTitle of titles) {
    const file = [edited, ...others].find(({ after }) => after.titled(heirTitle).length > 0);
    if (!file) continue;
    const declarations = file.after.titled(heirTitle);
    if (file.after.skips(declarations) > source.skips(before.declarations)) return undefined;
    const heir =
      renamed ?? (heirTitle === title ? { ...test, file: undefined } : { name: heirTitle, title: heirTitle });
    return { before, after: { source: file.after, declarations, path: file.path }, heir };
  }
  // It has become a row of a table.
  const table = edited.after.titled(undefined);
  return isListed
    ? { before, after: { source: edited.after, declarations: table, path: home }, heir: renamed ?? test }
    : undefined;
}
