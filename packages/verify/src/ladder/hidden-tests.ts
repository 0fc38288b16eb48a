import path from "node:path";
import type { RungFault } from "@twokey/core/internal";
import type { Report } from "@twokey/ecosystems";
import { JSON_FORMAT, parseTable, scriptsOf, totalCounts } from "@twokey/ecosystems/internal";
import type { TreeEntry } from "@twokey/workspace";
import { parse } from "unbash";
import type { Bar } from "../bar.ts";
import { traceOf } from "../outcomes/stops-early.ts";
import type { VerifyContext } from "../run/context.ts";
import type { Execution } from "../run/execute.ts";
import type { Session } from "../run/session.ts";
import { standInSecrets } from "../run/withheld.ts";

// A baseline can hear fewer tests than the check has. Each of these runs it once more, to find the others.

/** Their failure is a condition, and what follows must not run without them. */
const GUARD = /^(?:(?:cd|pushd|test|source|\.|export|mkdir|command|which) |\[)/;

/** A fault if the check runs more tests when the withheld variables are set, as they are in the user's own shell. */
export async function withheldFault(bar: Bar, session: Session, check: Execution): Promise<RungFault | undefined> {
  const env = check.reports.length > 0 ? await standInSecrets(bar) : {};
  if (Object.keys(env).length === 0) return undefined;
  const { kind, command, against } = check;
  const { reports } = await session.run({ kind, command, against }, { findReports: true, env });
  const skipsFewer = reports.length > 0 && totalCounts(reports).skipped < totalCounts(check.reports).skipped;
  return skipsFewer || ran(reports) > ran(check.reports)
    ? { code: "needs-secrets", names: Object.keys(env) }
    : undefined;
}

/** The reports of a red `a && b`, as they are when `b` runs all the same. They are the check's own if that adds nothing. */
export async function reportsPastFailure(
  { bar, room, start }: VerifyContext,
  session: Session,
  check: Execution,
): Promise<Report[]> {
  const { steps, scripts, places } = await traceOf(bar, check.command);
  const runners = steps.filter(({ isRunner }) => isRunner);
  const mayHideOne =
    runners.length > 1 || (check.reports.length === 0 && steps.slice(1).some(({ isRunner }) => isRunner));
  if (!room || check.fault?.code !== "exit" || !mayHideOne) return check.reports;

  const { files } = bar;
  const edits = new Map<string, TreeEntry>();
  for (const file of [...places].map((place) => path.posix.join(place, "package.json"))) {
    const [entry, manifest] = [files.entries.get(file), parseTable(JSON_FORMAT, await files.read(file))];
    const changed = Object.entries(scriptsOf(manifest)).filter(
      ([name, text]) => scripts.has(name) && goingOn(text) !== text,
    );
    if (!entry || changed.length === 0) continue;
    const all = { ...scriptsOf(manifest), ...Object.fromEntries(changed.map(([name, text]) => [name, goingOn(text)])) };
    edits.set(file, { ...entry, id: await files.store.writeText(JSON_FORMAT.print({ ...manifest, scripts: all })) });
  }
  const command = goingOn(check.command);
  if (edits.size === 0 && command === check.command) return check.reports;

  // The room is not cleared, since the steps may need what the build has made.
  const changes = await files.store.changes(start.tree, await files.store.patch(start.tree, edits));
  await files.store.write(room.root, changes);
  const { reports } = await session.run({ kind: "command", command, against: "sealed" }, { findReports: true });
  await files.store.write(
    room.root,
    changes.map((change) => ({ ...change, after: change.before })),
  );
  return ran(reports) > ran(check.reports) ? reports : check.reports;
}

/** `a && b` as `{ a || true; } && b`. */
function goingOn(script: string): string {
  const steps = parse(script).commands.flatMap(({ command }) =>
    command.type === "AndOr" && command.operators.every((operator) => operator === "&&")
      ? command.commands.slice(0, -1)
      : [],
  );
  return steps.reduceRight((text, { pos, end }) => {
    const step = text.slice(pos, end);
    return GUARD.test(step) ? text : `${text.slice(0, pos)}{ ${step} || true; }${text.slice(end)}`;
  }, script);
}

function ran(reports: readonly Report[]): number {
  const { passed, failed } = totalCounts(reports);
  return passed + failed;
}
