import fs from "node:fs";
import type { Check, EventOf, RungResult } from "@twokey/core";
import { firstNotGreen, type Halting, required } from "@twokey/core/internal";
import type { Performer } from "../context/performer.ts";

const GIVE_UP = 2;

/** Runs a converger's halting commands on the merged tree, in a clean room and under protection, as any check is. */
export const judgeWave: Performer<"judge-wave"> = async (run, { task: id }, signal) => {
  const converger = run.task(id);
  const halting = required(converger.contract.job?.halting);
  const commands = [...halting.when, halting.check, halting.prints].filter((command) => command !== undefined);
  if (commands.length === 0) return { type: "wave.judged", task: id, verdict: "continue" };

  const checks = commands.map((command): Check => ({ kind: "command", run: command }));
  const task = { ...converger, contract: { ...converger.contract, checks } };
  const sealed = await run.withBar(task, (await run.trees.fork(task)).start);
  const isSettled = (found: readonly RungResult[]) => ruling(halting, found).verdict === "halt";
  const rungs = await run.ports.checks.halting(sealed, { timeoutMs: halting.timeoutMs, isSettled, signal });
  const broken = firstNotGreen({ rungs: rungs.filter(({ kind }) => kind === "setup") });
  if (broken?.fault)
    return {
      type: "task.failed",
      task: id,
      reason: { code: "setup-failed", command: broken.command, fault: broken.fault },
    };
  return { type: "wave.judged", task: id, ...ruling(halting, rungs) };
};

function ruling(halting: Halting, rungs: readonly RungResult[]): Pick<EventOf<"wave.judged">, "verdict" | "rung"> {
  const rungOf = (command: string | undefined) =>
    rungs.find((one) => one.kind === "command" && one.command === command);
  const [when, check, prints] = [halting.when.map(rungOf), rungOf(halting.check), rungOf(halting.prints)];
  const isGreen = (rung: RungResult | undefined) => rung?.status === "pass" && !rung.tests?.failed;
  if (when.length > 0 && when.every(isGreen)) return { verdict: "halt", rung: when.at(-1) };
  if (isGreen(check)) return { verdict: "halt", rung: check };
  if (check?.fault?.code === "exit" && check.fault.exitCode === GIVE_UP) return { verdict: "give-up", rung: check };
  if (isGreen(prints) && saysDone(prints?.logPath)) return { verdict: "halt", rung: prints };
  return { verdict: "continue", rung: firstNotGreen({ rungs }) };
}

/** The log holds both streams, so the word is looked for on a line of its own. */
function saysDone(logPath: string | undefined): boolean {
  const text = logPath !== undefined && fs.existsSync(logPath) ? fs.readFileSync(logPath, "utf8") : "";
  const words = text.split("\n").map((line) => line.trim().toLowerCase());
  return words.findLast((word) => word === "done" || word === "continue") === "done";
}
