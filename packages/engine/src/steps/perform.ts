import type { Command } from "@twokey/core";
import { openProposals, required, type Untimed } from "@twokey/core/internal";
import type { RunContext } from "../context/context.ts";
import type { Performer } from "../context/performer.ts";
import { script } from "../playbook/body.ts";
import { climbJob } from "../playbook/ladder.ts";
import { askApproval } from "./approval.ts";
import { arbitrate } from "./arbitrate.ts";
import { ask } from "./ask.ts";
import { draft, solve, tryDraft } from "./drafting.ts";
import { checkMerged, finish, syncFolder } from "./finish.ts";
import { judgeWave } from "./halting.ts";
import { landTasks } from "./land.ts";
import { accept, sync } from "./plan-folder.ts";
import { sealPlan, writePlan } from "./planning.ts";
import { review } from "./review.ts";
import { pick, startRound } from "./round.ts";
import { prepare, seal } from "./seal.ts";
import { work } from "./work.ts";

/** The event for a command that only needs to be logged. */
export function decisionOf(command: Command): Untimed | undefined {
  const { task } = command;
  if (command.type === "start") return { type: "task.started", task };
  if (command.type === "pause") return { type: "task.paused", task };
  if (command.type === "reopen") return { type: "task.reopened", task };
  if (command.type === "return-to-owners") return { type: "acceptance.returned", task };
  if (command.type === "fail") return { type: "task.failed", task, reason: command.reason };
  if (command.type === "return") return { type: "task.returned", task, setback: command.reason };
  return command.type === "stop" ? { type: "run.stopped", task, reason: command.reason } : undefined;
}

export function perform(run: RunContext, command: Command, signal: AbortSignal): Promise<Untimed> {
  switch (command.type) {
    case "draft":
      return draft(run, command, signal);
    case "try-draft":
      return tryDraft(run, command, signal);
    case "solve":
      return solve(run, command, signal);
    case "seal":
      return seal(run, command, signal);
    case "prepare":
      return prepare(run, command, signal);
    case "work":
      return work(run, command, signal);
    case "verify":
      return verify(run, command, signal);
    case "arbitrate":
      return arbitrate(run, command, signal);
    case "ask-approval":
      return askApproval(run, command, signal);
    case "review":
      return review(run, command, signal);
    case "check-merge":
      return checkMerged(run, command, signal);
    case "sync-folder":
      return syncFolder(run, command, signal);
    case "finish":
      return finish(run, command, signal);
    case "start-round":
      return startRound(run, command, signal);
    case "pick":
      return pick(run, command, signal);
    case "plan":
      return writePlan(run, command, signal);
    case "seal-plan":
      return sealPlan(run, command, signal);
    case "land":
      return landTasks(run, command, signal);
    case "run-script":
      return script(run, command, signal);
    case "judge-wave":
      return judgeWave(run, command, signal);
    case "sync":
      return sync(run, command, signal);
    case "accept":
      return accept(run, command, signal);
    case "ask":
      return ask(run, command, signal);
    case "start":
    case "pause":
    case "reopen":
    case "return-to-owners":
    case "fail":
    case "return":
    case "stop":
      return Promise.resolve(required(decisionOf(command)));
  }
}

const verify: Performer<"verify"> = async (run, { task, tree, candidate }, signal) => {
  const sealed = await run.sealed(task);
  const { child, contract, base, attempt } = sealed.task;
  const event = { type: "ladder.finished", task, candidate, tree } as const;
  const judged = candidate ? undefined : attempt?.ladder;
  if (judged?.mayBeFlaky && openProposals(judged).length > 0)
    return {
      ...event,
      batch: attempt?.batch,
      ladder: await run.ports.checks.rerun(sealed, tree, { ladder: judged, signal }),
    };
  if (child && contract.job) return { ...event, ...(await climbJob(run, sealed, tree, signal)) };
  if (!child && base) return { ...event, ladder: await run.ports.checks.acceptance(sealed, tree, signal) };
  return { ...event, ladder: await run.ports.checks.ladder(sealed, tree, { signal }) };
};
