import fs from "node:fs";
import path from "node:path";
import type { RungResult } from "@twokey/core";
import { checksOf, type RungFault } from "@twokey/core/internal";
import { isTestCode } from "@twokey/ecosystems/internal";
import type { Environment } from "@twokey/workspace/internal";
import type { Bar } from "../bar.ts";
import type { Expectations } from "../expectations.ts";
import type { CheckRun } from "../outcomes/check-run.ts";
import { failuresOf, withoutTests } from "../outcomes/known-failures.ts";
import type { TestName } from "../outcomes/outcomes.ts";
import { countDeclaredTests } from "../protection/declarations.ts";
import { rollCall } from "../roll-call/roll-call.ts";
import { isSameFile, plainScriptsIn, testEdits } from "../roll-call/test-files.ts";
import type { VerifyContext } from "../run/context.ts";
import { type Execution, refusal, tally } from "../run/execute.ts";
import type { Session } from "../run/session.ts";
import type { Climb, Stage } from "../run/stage.ts";
import { startFault } from "../run/start-fault.ts";
import {
  countSilent,
  type HeldTest,
  hasSilentFile,
  isHeard,
  isSameOutcome,
  owedReport,
  ranToTheEnd,
  testsRun,
} from "./holdout/hearing.ts";
import { type HeldFile, withHeldOut } from "./holdout/overlay.ts";

type Rolls = Expectations["rolls"];

interface Setting extends Pick<Stage, "tree" | "changes"> {
  pinnedEnv: Environment;
  build?: string;
  /** What the command checks reported on this tree without the held-out files. */
  visible: Rolls;
}

/** The commands' results with the held-out files in the room. */
interface Sitting {
  tests: HeldTest[];
  /** Present if the build failed, and then nothing else ran. */
  brokenBuild?: Execution;
  runs: Execution[];
  /** Whether the reports show a held-out test, by name or by a greater count. */
  isShown: boolean;
  /** Runs the commands again, with the held-out tests replaced by text that no language parses. */
  spoilt(): Promise<Execution[]>;
}

/** The real command may name the held-out files, so the rung goes by this word. */
const NAME = { kind: "holdout", command: "holdout", against: "sealed" } as const;
const UNPARSABLE = ')( "\n';

/** `checks` have just run on this stage. What they lack or fail, if anything, is for them to answer for. */
export async function holdoutRung(
  climb: Climb,
  { tree, changes }: Stage,
  checks: readonly CheckRun[],
): Promise<RungResult> {
  const { bar, baseline, expectations } = climb;
  const { pinnedEnv, holdout } = expectations;
  const visible = checks.map(({ outcomes }) => [...outcomes.reports]);
  const failing = checks.flatMap(({ outcomes }) => failuresOf(outcomes));
  const absent = checks.flatMap(({ call }) => [
    ...(call?.missing ?? []),
    ...Array.from({ length: shortfallOf(call) }, () => ({ name: "", title: "" })),
  ]);
  return sit(climb, { tree, changes, pinnedEnv, visible, build: baseline.build }, async (sitting) => {
    const { tests, isShown } = sitting;
    const runs = sitting.runs.map((run) => withoutFailures(run, failing));
    const reports = runs.map((run) => run.reports);
    const failure = failureOf({ ...sitting, runs }, 0);
    if (failure) return failure;

    const edits = await testEdits(bar, changes);
    for (const [index, sealed] of (holdout?.rolls ?? []).entries()) {
      const plainScripts = await plainScriptsIn(sealed, bar);
      for (const { file } of sealed.flatMap(({ silentFiles }) => silentFiles))
        if (file && tests.some((held) => !held.declaresTests && isSameFile(held.path, file))) plainScripts.add(file);
      const [fault] = rollCall(withoutTests(sealed, [...failing, ...absent]), reports[index] ?? [], {
        edits,
        plainScripts,
      }).faults;
      if (fault) return failed(fault.code === "tests-missing" ? fault.count : 0);
    }
    const owed = bar.contract.holdout?.run === undefined ? visible.flat() : [];
    const lostReport = owed.some(({ runner }) => !reports.flat().some((now) => now.runner === runner && now.finished));
    if (lostReport || hasSilentFile(tests, reports.flat())) return failed(0);
    if (isShown || tests.length === 0) return undefined;
    const spoilt = await sitting.spoilt();
    if (isSameOutcome(sitting.runs, spoilt)) return { code: "holdout-not-run" };

    // Where the runner that reports is the one that loads them, new tests and no greater count mean an early end.
    const isNew = (file: string) => !bar.files.has(file) && !changes.some((change) => change.path === file);
    const addsTests = tests.some((held) => held.declaresTests && isNew(held.path));
    const hasNoMore = bar.contract.holdout?.run === undefined || testsRun(reports) === 0;
    return addsTests && hasNoMore && countSilent(spoilt) > countSilent(runs) ? failed(0) : undefined;
  });
}

/** The holdout on the start tree, which the room must hold, and what later ones are held to. */
export async function holdoutAtBaseline(
  context: VerifyContext,
  setting: Omit<Setting, "tree" | "changes">,
): Promise<{ rung: RungResult; expected: NonNullable<Expectations["holdout"]> } | undefined> {
  const { bar, room, start } = context;
  if (!bar.contract.holdout || !room) return undefined;
  const rolls: Rolls = [];
  const rung = await sit(context, { ...setting, tree: start.tree, changes: [] }, async (sitting) => {
    const { tests, runs, isShown } = sitting;
    let isWhole = runs.length > 0;
    for (const run of runs) {
      rolls.push(run.reports.length === 0 && run.fault ? await owedReport(tests, run, bar) : run.reports);
      const fault = startFault(run, bar);
      if (fault?.code === "cannot-start")
        return { ...fault, program: isHeldOut(fault.program, bar) ? "a held-out script" : fault.program };
      isWhole &&= !fault || (fault.code === "exit" && (await ranToTheEnd(run, bar)));
    }
    if (isWhole && !isShown && tests.length > 0 && isSameOutcome(runs, await sitting.spoilt()))
      return { code: "holdout-not-run" };
    const visible = bar.contract.holdout?.run === undefined ? setting.visible : [];
    return failureOf(sitting, failures(visible));
  });
  return { rung, expected: { rolls } };
}

/** Runs the held-out tests and has them judged. All that leaves here is the fault, and the id of the log. */
async function sit(
  context: VerifyContext,
  setting: Setting,
  judge: (sitting: Sitting) => Promise<RungFault | undefined>,
): Promise<RungResult> {
  const { bar, room } = context;
  if (!room) throw new Error("held-out tests need the clean room");
  context.onRung?.(NAME);
  const began = performance.now();
  const files = heldFiles(bar);
  const tests = await testsAmong(files, bar);
  const held = { files, env: setting.pinnedEnv, tree: setting.tree, changes: setting.changes };
  const { result: fault, hiddenLog } = await withHeldOut({ ...context, room }, held, async (session) => {
    const first = await runAll(session, bar, setting.build);
    const reports = first.runs.map((run) => run.reports);
    const hasMore = bar.contract.holdout?.run === undefined && testsRun(reports) > testsRun(setting.visible);
    const spoilt = async () => {
      for (const test of tests) {
        const place = path.join(room.root, test.path);
        // What the checks left at the path may be a link by now.
        if (!fs.existsSync(place) || fs.realpathSync(place) !== place) return [];
        fs.writeFileSync(place, UNPARSABLE);
      }
      return (await runAll(session, bar, setting.build)).runs;
    };
    const isShown = hasMore || isHeard(tests, reports.flat(), setting.visible.flat());
    return judge({ ...first, tests, isShown, spoilt });
  });

  const facts = { durationMs: Math.round(performance.now() - began), hiddenLog };
  if (!fault) return { ...NAME, status: "pass", ...facts };
  // Without a count, nothing says that two failures are the same one.
  const isVague = fault.code === "holdout-failed" && fault.count === undefined;
  return { ...refusal(NAME, fault), ...facts, ...(isVague && { signature: undefined }) };
}

async function runAll(
  session: Session,
  { contract }: Bar,
  build?: string,
): Promise<Pick<Sitting, "brokenBuild" | "runs">> {
  // The build may be what compiles the tests.
  const built = build === undefined ? undefined : await session.run({ ...NAME, kind: "build", command: build });
  if (built?.fault) return { brokenBuild: built, runs: [] };
  const own = contract.holdout?.run;
  const runs: Execution[] = [];
  for (const command of own === undefined ? checksOf(contract, "command").map(({ run }) => run) : [own])
    runs.push(await session.run({ ...NAME, command }, { findReports: true }));
  return { runs };
}

function shortfallOf(call: CheckRun["call"]): number {
  const fault = call?.faults.find((one) => one.code === "too-few-tests");
  return fault ? fault.expected - fault.passed : 0;
}

/** A run as it would be without the visible tests that are known to fail, if those are all that failed in it. */
function withoutFailures(run: Execution, known: readonly TestName[]): Execution {
  const reports = withoutTests(run.reports, known);
  const isClean = reports.every(
    ({ finished, counts, silentFiles }) =>
      finished && counts.failed === 0 && silentFiles.every(({ status }) => status !== "unloaded"),
  );
  const hadKnown = known.length > 0 && (tally(run.reports)?.failing.length ?? 0) > 0;
  return run.fault?.code === "exit" && hadKnown && isClean ? { ...run, reports, fault: undefined } : run;
}

/** `excused` is how many tests fail without the held-out files too. */
function failureOf({ brokenBuild, runs }: Sitting, excused: number): RungFault | undefined {
  const faults = [brokenBuild, ...runs].flatMap((run) => run?.fault ?? []);
  const count = failures(runs.map(({ reports }) => reports));
  if (faults.length === 0 && count === 0) return undefined;
  return faults.find(({ code }) => code === "timeout") ?? failed(count - excused);
}

function failed(count: number): RungFault {
  return count > 0 ? { code: "holdout-failed", count } : { code: "holdout-failed" };
}

function failures(rolls: Rolls): number {
  return rolls.reduce((sum, reports) => sum + (tally(reports)?.failed ?? 0), 0);
}

function heldFiles({ contract, project }: Bar): HeldFile[] {
  return (contract.holdout?.files ?? []).map((file) => ({ ...file, path: path.posix.join(project.folder, file.path) }));
}

function isHeldOut(program: string, bar: Bar): boolean {
  return heldFiles(bar).some((file) => path.posix.basename(file.path) === path.posix.basename(program));
}

async function testsAmong(files: readonly HeldFile[], bar: Bar): Promise<HeldTest[]> {
  const tests: HeldTest[] = [];
  for (const { path: file, id } of files) {
    const text = (await bar.files.textOf({ mode: "100644", id })) ?? "";
    const declaresTests = countDeclaredTests(text) > 0;
    if (declaresTests || isTestCode(file)) tests.push({ path: file, text, declaresTests });
  }
  return tests;
}
