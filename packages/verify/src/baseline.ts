import { type Baseline, type Caveat, checksOf, type RungFault, type RungResult } from "@twokey/core";
import { withoutSecrets } from "@twokey/workspace";
import type { Bar } from "./bar.ts";
import { type Bench, checkEnv, dependenciesOf, inferSetupIn, Session, withValues } from "./bench.ts";
import type { Expectations } from "./expectations.ts";
import { owedReport } from "./roll-call/test-files.ts";
import { artifactRungs, looseArtifacts, stampArtifacts } from "./rungs/artifact.ts";
import { type Execution, toRung } from "./rungs/command.ts";
import { holdoutAtBaseline } from "./rungs/holdout.ts";
import { judgeMetric, type Measurement, takeMeasurement } from "./rungs/metric.ts";
import { startFault } from "./rungs/start-fault.ts";
import { missesOutput, missingFileComplaints } from "./setup/build.ts";
import { localTools, surveyMachine } from "./setup/machine.ts";
import { pythonPathFor } from "./setup/runner-env.ts";
import { UNFINISHED } from "./stage.ts";
import { outcomesOf } from "./suite/check-run.ts";
import { failuresOf, isCalled, isKnownFailure } from "./suite/known-failures.ts";
import { stopsEarly } from "./suite/stops-early.ts";

/** One try at the build, if any, and then every check. Unlike a ladder it goes on after a red, to hear every test. */
interface Pass {
  build?: Execution;
  artifacts: RungResult[];
  /** Commands, then smoke checks, then metrics. */
  checks: (Execution | Measurement)[];
}

/** Furnishes the room, runs setup and then the checks, once, and records what they reported. */
export async function takeBaseline(bench: Bench): Promise<Baseline> {
  const { room, bar, isInherited, origin, signal } = bench;
  const isKept = (isInherited || origin) && room?.isFurnished;
  if (isKept && !origin) await room.visit(() => room.beginInstall(signal));
  const leftOut = (isKept ? [] : await room?.furnish({ trustIgnored: !isInherited, signal })) ?? [];
  const baseline = await (room ? room.visit(() => measure(bench)) : measure(bench));
  const caveats: Caveat[] = [...standingCaveats(bar), ...baseline.caveats];
  return {
    ...baseline,
    caveats: leftOut.length > 0 ? [...caveats, { code: "left-out-of-room", paths: leftOut }] : caveats,
  };
}

async function measure(bench: Bench): Promise<Baseline> {
  const { room, bar, start } = bench;
  const pinnedEnv = await envToPin(bench);
  const session = await (room ? Session.inRoom(bench, room, pinnedEnv) : Session.inPlace(bench, start.tree));
  const setup = await install(bench, session);
  const hasFailed = setup.rung !== undefined && setup.rung.status !== "pass";
  const setupEveryTime = setup.madeOutput && bar.contract.setup !== undefined;
  // An inferred setup is only a guess, and mending what it trips over may be the goal.
  const guessFailed = hasFailed && bar.contract.setup === undefined;

  const canStart = !hasFailed || guessFailed;
  const foundFirst = await looseArtifacts(bench, session.venue.root);
  const pass: Pass = canStart
    ? await bestPass(bench, session, { keepsSetupOutput: setupEveryTime })
    : { artifacts: [], checks: [] };
  const stale = new Set([...foundFirst, ...(await looseArtifacts(bench, session.venue.root))]);
  const commands = pass.checks.filter(({ kind }) => kind === "command");
  const machine = surveyMachine(bar.trace, session.venue.root, pinnedEnv.PATH ?? "");
  const tools = localTools(bar.trace, session.venue.root, machine);
  const held = canStart
    ? await holdoutAtBaseline(bench, {
        pinnedEnv,
        build: pass.build?.command,
        visible: commands.map(({ reports }) => reports),
      })
    : undefined;
  const expectations: Expectations = {
    version: 1,
    rolls: await Promise.all(commands.map((check) => rollOf(check, bar))),
    // The next ladder may be in another room.
    pinnedEnv: room ? withValues(pinnedEnv, (text) => room.relocation.back(text)) : pinnedEnv,
    machine,
    localTools: tools,
    setupEveryTime,
    staleArtifacts: stale.size > 0 ? [...stale] : undefined,
    holdout: held?.expected,
  };
  const build = pass.build && toRung(pass.build, startFault(pass.build, bar));
  const known = await checkKnownFailures(bar, commands);
  const ran = pass.checks.map((check) =>
    "bounds" in check
      ? judgeMetric(check, startFault(check, bar))
      : toRung(check, known.faults.get(check) ?? startFault(check, bar)),
  );
  const checks = [
    ...pass.artifacts,
    ...ran.filter(({ kind }) => kind !== "metric"),
    ...(held ? [held.rung] : []),
    ...ran.filter(({ kind }) => kind === "metric"),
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

async function envToPin({ bar, room, confine }: Bench): Promise<Record<string, string>> {
  const env = room?.environment(checkEnv(bar)) ?? checkEnv(bar);
  const sandbox = room && (await confine?.({ step: "check", root: room.root, room: room.parts }));
  const pythonPath = room ? await pythonPathFor(bar, env, (text) => room.relocation.text(text), sandbox) : {};
  return { PATH: env.PATH ?? "", ...pythonPath };
}

async function install(bench: Bench, session: Session): Promise<{ rung?: RungResult; madeOutput: boolean }> {
  const { room, bar, start, origin, signal } = bench;
  const key = await dependenciesOf(bench, start.tree, []);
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
  bench: Bench,
  session: Session,
  { keepsSetupOutput }: { keepsSetupOutput: boolean },
): Promise<Pass> {
  const { room, bar, start } = bench;
  const runPass = async (command: string | undefined): Promise<Pass> => {
    if (!keepsSetupOutput) await room?.hold(start.tree, []);
    const stamps = stampArtifacts(bar, session.venue.root);
    const build = command === undefined ? undefined : await session.run({ kind: "build", command, against: "sealed" });
    const artifacts = await artifactRungs(bench, { root: session.venue.root, stamps, changes: [] });
    const checks: Pass["checks"] = [];
    for (const { run } of checksOf(bar.contract, "command")) {
      checks.push(await session.run({ kind: "command", command: run, against: "sealed" }, { findReports: true }));
    }
    for (const { run } of checksOf(bar.contract, "smoke"))
      checks.push(await session.run({ kind: "smoke", command: run, against: "sealed" }));
    for (const metric of checksOf(bar.contract, "metric"))
      checks.push(await takeMeasurement(session, metric, "sealed"));
    return { build, artifacts, checks };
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
  const setbacks = (check: Execution) =>
    unloadedFiles(check) + (check.fault || foundNoTests(check) ? 1 : 0) + missingFileComplaints(check.lines).length;
  return checks.reduce((sum, check) => sum + testsRun(check) - setbacks(check), 0);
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

function standingCaveats({ contract, protection }: Bar): Caveat[] {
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
