import { setTimeout as sleep } from "node:timers/promises";
import type { ObjectId, RungResult } from "@twokey/core";
import {
  checksOf,
  DEFAULT_PROBE_POLICY,
  describeProbe,
  firstNotGreen,
  type Inconclusive,
  type Probe,
} from "@twokey/core/internal";
import { type Execution, tally, toRung } from "../run/execute.ts";
import { JUNIT_FILES } from "../run/junit-files.ts";
import { signatureOf } from "../run/signature.ts";
import { build, type Climb, onStage } from "../run/stage.ts";
import { isUnbuilt } from "./probe/builds.ts";
import { mutate } from "./probe/mutant.ts";
import type { FinalInput, Rung } from "./rung.ts";

type Outcome = Pick<NonNullable<RungResult["mutant"]>, "outcome" | "why">;

/** A command's run on some tree. `execution` is absent if setup or the build failed, and `rung` is then that one. */
interface Trial {
  rung: RungResult;
  execution?: Execution;
}

/** Runs the contract's probes, and then those that agents appended, which give findings instead of a red. */
export const probeRung: Rung<FinalInput> = {
  async *judge({ climb, ladder, sealed, appended, findings }) {
    const passed = ladder.rungs.filter(
      ({ kind, against, fault }) =>
        (kind === "command" || kind === "smoke") && !fault && (sealed === climb.delivered || against === "delivered"),
    );
    const { contract } = climb.bar;
    const own = checksOf(contract, "probe");
    const isStrict = (contract.probePolicy ?? DEFAULT_PROBE_POLICY).inconclusive === "fail";
    const prober = new Prober(climb, new Set(passed.map(({ command }) => command)));
    try {
      for (const [index, probe] of [...own, ...appended].entries()) {
        const { file, before, after, run: command } = probe;
        const { trial, ...outcome } = await prober.outcomeOf(probe);
        const mutant = { file, before, after, ...outcome };
        const { durationMs = 0, logPath, output } = trial?.rung ?? {};
        const rung = { kind: "probe", command, against: "delivered", durationMs, logPath, mutant } as const;
        const survived = outcome.outcome === "survived";
        if (index < own.length && (survived || (outcome.why && isStrict))) {
          const fault = outcome.why
            ? ({ code: "probe-inconclusive", why: outcome.why } as const)
            : ({ code: "mutant-survived" } as const);
          // What the tests printed tells a worker who keeps adding to them from one who is stuck.
          const signature = signatureOf([command, mutant], trial?.execution?.lines ?? []);
          yield { ...rung, status: "fail", fault, output, signature };
          return;
        }
        yield { ...rung, status: "pass" };
        if (outcome.outcome !== "killed")
          findings.push({
            severity: survived ? "high" : "medium",
            description: describeProbe(command, mutant),
            path: file,
          });
      }
    } finally {
      await prober.tidy();
    }
  },
};

class Prober {
  readonly #climb: Climb;
  /** For each command that has run unmutated, the run if it was red. */
  readonly #unmutated: Map<string, Trial | undefined>;
  readonly #mutatedUnder = new Set<string>();

  constructor(climb: Climb, green: ReadonlySet<string>) {
    this.#climb = climb;
    this.#unmutated = new Map([...green].map((command) => [command, undefined]));
  }

  async outcomeOf(probe: Probe): Promise<Outcome & { trial?: Trial }> {
    const inconclusive = (why: Inconclusive, trial?: Trial) => ({ outcome: "inconclusive" as const, why, trial });
    const mutant = await mutate(this.#climb, probe);
    if (typeof mutant === "string") return inconclusive(mutant);
    if (!this.#unmutated.has(probe.run)) {
      const trial = await this.#run(probe.run, this.#climb.delivered);
      this.#unmutated.set(probe.run, isGreen(trial) ? undefined : trial);
    }
    const red = this.#unmutated.get(probe.run);
    if (red) return inconclusive("red-unmutated", red);

    this.#mutatedUnder.add(probe.run);
    const trial = await this.#run(probe.run, mutant.tree);
    if (isGreen(trial)) return { outcome: "survived", trial };
    if (trial.rung.fault?.code === "timeout") return inconclusive("timeout", trial);
    const isBuilt = trial.execution && !(await isUnbuilt(this.#climb, mutant, trial.execution));
    return isBuilt ? { outcome: "killed", trial } : inconclusive("does-not-build", trial);
  }

  /** In the user's folder, only running again replaces the output that was built from a mutant. */
  async tidy(): Promise<void> {
    const { room, delivered, changes, signal } = this.#climb;
    if (this.#mutatedUnder.size === 0) return;
    if (room) await room.visit(() => room.hold(delivered, changes));
    else if (!signal.aborted) for (const command of this.#mutatedUnder) await this.#run(command, delivered);
  }

  async #run(command: string, tree: ObjectId): Promise<Trial> {
    const { baseline, expectations, room, delivered } = this.#climb;
    // A room drops bytecode and build output with each tree. Elsewhere they go by a source's time, in whole seconds.
    const keepsCaches = tree !== delivered && (!room || process.env.PYTHONPYCACHEPREFIX);
    const findReports = expectations.rolls.flat().some(({ runner }) => runner === JUNIT_FILES);
    if (keepsCaches) await nextSecond();
    return onStage(this.#climb, { against: "delivered", tree }, async (stage) => {
      try {
        const broken = firstNotGreen({ rungs: await build(baseline.build, stage) });
        if (broken) return { rung: broken };
        const execution = await stage.session.run({ kind: "probe", command, against: "delivered" }, { findReports });
        return { rung: toRung(execution), execution };
      } finally {
        if (keepsCaches) await nextSecond();
      }
    });
  }
}

function isGreen({ execution }: Trial): boolean {
  return execution !== undefined && !execution.fault && !tally(execution.reports)?.failed;
}

function nextSecond(): Promise<void> {
  // The margin is for file times, which come from a coarser clock.
  return sleep(1020 - (Date.now() % 1000));
}
