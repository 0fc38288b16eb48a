import type { RungResult } from "@twokey/core";
import { type Baseline, type Caveat, checksOf, type RungFault } from "@twokey/core/internal";
import { roomEnv } from "@twokey/ecosystems/internal";
import { excerptText, runProcess } from "@twokey/process";
import { withoutSecrets } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import type { Expectations } from "../expectations.ts";
import { outcomesOf } from "../outcomes/check-run.ts";
import { failuresOf, isCalled, isKnownFailure } from "../outcomes/known-failures.ts";
import { stopsEarly } from "../outcomes/stops-early.ts";
import { owedReport } from "../roll-call/test-files.ts";
import { type VerifyContext, withValues } from "../run/context.ts";
import { dependenciesOf, inferSetupIn } from "../run/dependencies.ts";
import { type Execution, refusal, toRung } from "../run/execute.ts";
import { localTools, surveyMachine } from "../run/machine.ts";
import { checkEnv, checkSetting, Session } from "../run/session.ts";
import { UNFINISHED } from "../run/stage.ts";
import { startFault } from "../run/start-fault.ts";
import { looseArtifacts } from "../rungs/artifact.ts";
import { holdoutAtBaseline } from "../rungs/holdout.ts";
import type { Rung, StageInput } from "../rungs/rung.ts";
import { RUNGS, stageInput } from "../rungs/rungs.ts";
import { missesOutput, missingFileComplaints } from "../trace/build.ts";
import { reportsPastFailure, withheldFault } from "./hidden-tests.ts";
import { isWatching, wasWatching } from "./watch-mode.ts";

/** One try at the build, if any, and then every check. Unlike a ladder it goes on after a red, to hear every test. */
interface Pass {
  build?: Execution;
  /** Every command that ran after it. */
  checks: Execution[];
  /** What the rungs other than the tests made of the tree. */
  others: Record<"built" | "tested" | "measured", RungResult[]>;
}

/** Populates the room, runs setup and then the checks, once, and records what they reported. */
export async function takeBaseline(context: VerifyContext): Promise<Baseline> {
  const { room, bar, isInherited, origin, signal } = context;
  for (const { run: command } of checksOf(bar.contract, "command")) {
    if (!(await isWatching(bar, command))) continue;
    const rung = refusal({ kind: "command", command, against: "sealed" }, { code: "watch-mode" });
    const nothing: Expectations = {
      version: 1,
      rolls: [],
      pinnedEnv: {},
      machine: {},
      localTools: [],
      setupEveryTime: false,
    };
    return { rungs: [rung], rolls: await bar.files.store.putRecord(nothing), caveats: [] };
  }
  const isKept = (isInherited || origin) && room?.isPopulated;
  if (isKept && !origin) await room.visit(() => room.beginInstall(signal));
  const leftOut = (isKept ? [] : await room?.furnish({ trustIgnored: !isInherited, signal })) ?? [];
  const baseline = await (room ? room.visit(() => measure(context)) : measure(context));
  const caveats: Caveat[] = [...contractCaveats(bar), ...baseline.caveats];
  return {
    ...baseline,
    caveats: leftOut.length > 0 ? [...caveats, { code: "left-out-of-room", paths: leftOut }] : caveats,
  };
}

async function measure(context: VerifyContext): Promise<Baseline> {
  const { room, bar, start } = context;
  const pinnedEnv = await envToPin(context);
  const session = await (room ? Session.inRoom(context, room, pinnedEnv) : Session.inPlace(context, start.tree));
  const setup = await install(context, session);
  const hasFailed = setup.rung !== undefined && setup.rung.status !== "pass";
  const setupEveryTime = setup.madeOutput && bar.contract.setup !== undefined;
  // An inferred setup is only a guess, and mending what it trips over may be the goal.
  const guessFailed = hasFailed && bar.contract.setup === undefined;

  const canStart = !hasFailed || guessFailed;
  const foundFirst = await looseArtifacts(context, session.venue.root);
  const pass: Pass = canStart
    ? await bestPass(context, session, { keepsSetupOutput: setupEveryTime })
    : { checks: [], others: { built: [], tested: [], measured: [] } };
  const stale = new Set([...foundFirst, ...(await looseArtifacts(context, session.venue.root))]);
  const commands = pass.checks.filter(({ kind }) => kind === "command");
  const rolls: Expectations["rolls"] = [];
  const known = await checkKnownFailures(bar, commands);
  for (const check of commands) {
    const fault = wasWatching(check) ? ({ code: "watch-mode" } as const) : await withheldFault(bar, session, check);
    if (fault) known.faults.set(check, fault);
    rolls.push(await rollOf({ ...check, reports: await reportsPastFailure(context, session, check) }, bar));
  }
  const machine = surveyMachine(bar.trace, session.venue.root, pinnedEnv.PATH ?? "");
  const tools = localTools(bar.trace, session.venue.root, machine);
  const held = canStart
    ? await holdoutAtBaseline(context, {
        pinnedEnv,
        build: pass.build?.command,
        visible: commands.map(({ reports }) => reports),
      })
    : undefined;
  const expectations: Expectations = {
    version: 1,
    rolls,
    // The next ladder may be in another room.
    pinnedEnv: room ? withValues(pinnedEnv, (text) => room.relocation.back(text)) : pinnedEnv,
    machine,
    localTools: tools,
    setupEveryTime,
    staleArtifacts: stale.size > 0 ? [...stale] : undefined,
    holdout: held?.expected,
  };
  const build = pass.build && toRung(pass.build, startFault(pass.build, bar));
  const checks = [
    ...pass.others.built,
    ...commands.map((check) => toRung(check, known.faults.get(check) ?? startFault(check, bar))),
    ...pass.others.tested,
    ...(held ? [held.rung] : []),
    ...pass.others.measured,
  ];
  const caveats = caveatsOf(checks, expectations, bar);
  if (known.idle.length > 0) caveats.push({ code: "idle-known-failures", names: known.idle });
  if (guessFailed && setup.rung) caveats.push({ code: "inferred-setup-failed", command: setup.rung.command });
  return {
    rungs: [guessFailed ? undefined : setup.rung, build, ...checks].filter((rung) => rung !== undefined),
    rolls: await bar.files.store.putRecord(expectations),
    build: pass.build?.command,
    caveats,
  };
}

/** The checks that a known failure cuts short, and the names of the contract's that no failing test goes by. */
async function checkKnownFailures(bar: Bar, commands: readonly Execution[]) {
  const { contract } = bar;
  const faults = new Map<Execution, RungFault>();
  let idle = contract.knownFailures ?? [];
  for (const check of contract.knownFailures ? commands : []) {
    const outcomes = await outcomesOf(bar, check, check.reports);
    const known = failuresOf(outcomes).filter((test) => isKnownFailure(contract, test));
    idle = idle.filter((name) => !known.some((test) => isCalled(name, test)));
    if (known.length > 0 && (await stopsEarly(bar, check.command, undefined)))
      faults.set(check, { code: "stops-at-failure", tests: known.map(({ name }) => name) });
  }
  return { faults, idle };
}

async function envToPin({ bar, room, confine }: VerifyContext): Promise<Record<string, string>> {
  const env = room?.environment(checkEnv(bar)) ?? checkEnv(bar);
  const sandbox = room && (await confine?.({ step: "check", root: room.root, room: room.parts }));
  const outputOf = async (command: string, args: readonly string[]) =>
    excerptText((await runProcess({ command, args, cwd: bar.project.root, env, sandbox, timeoutMs: 20_000 })).stdout);
  const own =
    room && (await roomEnv({ ...checkSetting(bar, env), relocate: (text) => room.relocation.text(text), outputOf }));
  return { PATH: env.PATH ?? "", ...own };
}

async function install(context: VerifyContext, session: Session): Promise<{ rung?: RungResult; madeOutput: boolean }> {
  const { room, bar, start, origin, signal } = context;
  const key = await dependenciesOf(context, start.tree, []);
  const isInstalled = origin !== undefined && room?.installedFor === key;
  if (isInstalled && bar.contract.setup === undefined) return { madeOutput: false };
  if (origin && room?.installedFor !== undefined && !isInstalled) await room.beginInstall(signal);
  const command = bar.contract.setup ?? (room && (await inferSetupIn(room, bar, [], { onlyMissing: key === "" })));
  if (command) await room?.hold(start.tree, []);
  const rung = command ? toRung(await session.run({ kind: "setup", command, against: "sealed" })) : undefined;
  const hasFailed = origin && rung && rung.status !== "pass" && (key !== "" || bar.contract.setup !== undefined);
  const { madeOutput = false } = (await room?.finishInstall(hasFailed ? UNFINISHED : key)) ?? {};
  return { rung, madeOutput };
}

/** The manifest's build is taken up only where the checks show that they need it. */
async function bestPass(
  context: VerifyContext,
  session: Session,
  { keepsSetupOutput }: { keepsSetupOutput: boolean },
): Promise<Pass> {
  const { room, bar, start } = context;
  const runPass = async (command: string | undefined): Promise<Pass> => {
    if (!keepsSetupOutput) await room?.hold(start.tree, []);
    const checks: Execution[] = [];
    const stage = stageInput(context, { session, against: "sealed", changes: [] });
    const run: StageInput["run"] = async (...args) => {
      const execution = await stage.run(...args);
      checks.push(execution);
      return { ...execution, fault: startFault(execution, bar) };
    };
    const all = async (rungs: readonly Rung<StageInput>[]) => {
      const results: RungResult[] = [];
      for (const rung of rungs)
        for await (const result of rung.judge({ ...stage, run, isBaseline: true })) results.push(result);
      return results;
    };
    const build = command === undefined ? undefined : await stage.run("build", command);
    const built = await all(RUNGS.built);
    for (const check of checksOf(bar.contract, "command"))
      checks.push(await session.run({ kind: "command", command: check.run, against: "sealed" }, { findReports: true }));
    return { build, checks, others: { built, tested: await all(RUNGS.tested), measured: await all(RUNGS.measured) } };
  };

  const plain = await runPass(bar.contract.build);
  // A runner that is pointed at build output may find no test there, and call that a success.
  const doubtful = plain.checks.filter((check) => (check.fault ? check.fault.code !== "timeout" : foundNoTests(check)));
  if (!room || bar.offeredBuild === undefined || doubtful.length === 0) return plain;
  const output = doubtful.flatMap(({ lines }) => lines).join("\n");
  const needsOutput = missesOutput({ commands: bar.trace.texts, output }, bar.files, bar.declaredOutput);
  if (!needsOutput && !doubtful.some((check) => testsRun(check) === 0 || unloadedFiles(check) > 0)) return plain;
  const built = await runPass(bar.offeredBuild);
  const isUsable = !built.build || startFault(built.build, bar)?.code !== "cannot-start";
  return isUsable && (needsOutput || reach(built) > reach(plain)) ? built : plain;
}

/** How far the checks got. */
function reach({ checks }: Pass): number {
  const failures = (check: Execution) =>
    unloadedFiles(check) + (check.fault || foundNoTests(check) ? 1 : 0) + missingFileComplaints(check.lines).length;
  return checks.reduce((sum, check) => sum + testsRun(check) - failures(check), 0);
}

function foundNoTests(check: Execution): boolean {
  return check.reports.length > 0 && testsRun(check) === 0;
}

function testsRun({ reports }: Execution): number {
  return reports.reduce((sum, { counts }) => sum + counts.passed + counts.failed, 0);
}

function unloadedFiles({ reports }: Execution): number {
  return reports.flatMap(({ silentFiles }) => silentFiles).filter(({ status }) => status === "unloaded").length;
}

async function rollOf({ reports, fault, lines }: Execution, bar: Bar): Promise<Expectations["rolls"][number]> {
  if (reports.length === 0 && fault) return owedReport(bar, lines.join("\n"));
  // A list with gaps is never called by name, so it need not be kept.
  return reports.map((report) =>
    report.named
      ? report
      : { ...report, tests: report.tests.filter(({ status }) => status === "failed").slice(0, 100) },
  );
}

function contractCaveats({ contract, protection }: Bar): Caveat[] {
  const caveats: Caveat[] = [];
  if (contract.inPlace) caveats.push({ code: "verified-in-place" });
  if (!protection.hasTests) caveats.push({ code: "no-tests" });
  const paths = protection.unprotectedInline.slice(0, 50);
  return paths.length > 0 ? [...caveats, { code: "inline-tests-unprotected", paths }] : caveats;
}

function caveatsOf(checks: readonly RungResult[], { rolls }: Expectations, { contract, trace }: Bar): Caveat[] {
  const unread = checks.filter(({ kind }) => kind === "command").filter((_, index) => !rolls[index]?.length);
  const caveats = checks.flatMap((rung): Caveat[] => [
    ...(rung.status === "pass" && !rung.tests?.failed
      ? [{ code: "already-green" as const, command: rung.command }]
      : []),
    ...(unread.includes(rung) ? [{ code: "exit-code-only" as const, command: rung.command }] : []),
  ]);
  const said = [...trace.texts, ...checks.flatMap(({ output }) => [output?.stdout, output?.stderr])].join("\n");
  const names = withoutSecrets(process.env, contract.env).withheld.filter((name) => said.includes(name));
  return names.length > 0 ? [...caveats, { code: "secrets-withheld", names }] : caveats;
}
