import type { Command, RunEvent, RunState } from "@twokey/core";
import { firstNotGreen, MAIN_TASK, reviewStatus } from "@twokey/core/internal";
import type { Progress } from "@twokey/engine";
import { STOP_MEANS } from "./explain-stop.ts";

const STEP_MEANS: Partial<Record<Command["type"], string>> = {
  plan: "An agent splits the goal into smaller tasks. Each will have checks of its own.",
  "seal-plan": "The list of tasks is about to be locked, so that no agent can drop a hard one later.",
  draft: "An agent writes checks that will tell whether the goal is met. It is not the one that will do the work.",
  "try-draft": "The new checks are tried before any work. One that already passes would prove nothing.",
  solve: "An agent writes a throwaway solution, only to show that the checks can be passed.",
  seal: "What counts as done (the contract) is about to be locked (sealed), so that the agent cannot make its job easier later.",
  prepare: "The checks run once before any work, in a separate copy of the project, to see what fails at the start.",
  work: "The coding agent (the worker) now edits files. Its own word that it has finished will count for nothing.",
  verify:
    "The checks run on the agent's work in a separate, clean copy that has your original tests, so weakening a test gains it nothing.",
  arbitrate:
    "The work changes what some of your tests expect. An agent that sees only the goal and the old files (the arbiter) says whether the goal calls for that.",
  "ask-approval": "The work passes only if some of your tests give way, and only you can allow that.",
  "check-merge":
    "You have edited your folder meanwhile, so the checks run once more, on your edits and the work together.",
  "run-script": "This task is done by a script, with no agent.",
  land: "A finished task is merged with the others, and checked again, since parts that work alone can break together.",
  ask: "An agent has a question that only a person can answer, and waits for it.",
  accept: "Every task is finished. Their work is now checked and reviewed as a whole.",
};

const REVIEW_MEANS: Readonly<Record<Extract<Command, { type: "review" }>["role"], string>> = {
  approver:
    "Checks can pass for the wrong reasons, so a second agent, which did not do the work and cannot edit it, reads the change. It can block it (a veto).",
  judge: "A second agent holds the change to the written criteria, which no command can test.",
  refuter: "The checks pass, so another agent now tries to show that the work is wrong all the same.",
  critic: "Before any work, another agent looks for ways to pass the checks without meeting the goal.",
};

/** Narrates a run in plain words, from its progress alone. Each kind of step is explained the first time it comes. */
export class Explainer {
  readonly #said = new Set<string>();

  sentenceFor(progress: Progress): string | undefined {
    if (progress.type === "command") return this.#once(stepMeans(progress.command));
    if (progress.type !== "event") return undefined;
    const { event, state } = progress;
    if (state.status === "done")
      return this.#once("Done: the checks passed and a second agent found nothing to block, both on the same files.");
    const sentence = eventMeans(event, state);
    const isOneOfMany = "task" in event && event.task !== MAIN_TASK;
    return isOneOfMany && event.type !== "run.stopped" ? this.#once(sentence) : sentence;
  }

  #once(sentence: string | undefined): string | undefined {
    if (sentence === undefined || this.#said.has(sentence)) return undefined;
    this.#said.add(sentence);
    return sentence;
  }
}

function stepMeans(command: Command): string | undefined {
  return command.type === "review" ? REVIEW_MEANS[command.role] : STEP_MEANS[command.type];
}

function eventMeans(event: RunEvent, state: RunState): string | undefined {
  switch (event.type) {
    case "run.created":
      return "An agent will work on your goal until the checks pass and a second agent agrees, or until there is a reason to stop.";
    case "run.resumed":
      return "The run goes on from where it stopped, with the same checks. Finished steps are not repeated.";
    case "run.stopped":
      return `The run has stopped short of its goal. ${STOP_MEANS[event.reason.code]}`;
    case "task.failed":
      return `This task has stopped, and those that do not need it go on. ${STOP_MEANS[event.reason.code]}`;
    case "task.prepared":
      if (event.task !== MAIN_TASK || state.merge) return undefined;
      return firstNotGreen(event.baseline)
        ? "Not every check passes yet. That is expected, as the work is still to be done."
        : "The checks pass before any work, so they cannot show that the goal is met. More will rest on the review.";
    case "turn.finished":
      if (event.turn.status === "limited")
        return `The agent's provider is ${event.turn.isOutage ? "down" : "limiting its use"}. This uses up no try.`;
      return event.turn.status === "timed-out" ? "The agent took too long, or fell silent, and was ended." : undefined;
    case "ladder.finished": {
      const status = firstNotGreen(event.ladder)?.status;
      if (event.candidate || !status || event.ladder.proposals) return undefined;
      return status === "fail"
        ? "A check failed, so the work is not accepted yet. On its next try, if it has one, the agent is shown the failure."
        : "A check could not be run to its end. That never counts as a pass, and is not held against the agent.";
    }
    case "review.finished":
      if (event.review.status !== "answered")
        return "The reviewing agent gave no usable answer, which is not approval.";
      return reviewStatus(event.review) === "pass"
        ? undefined
        : "A reviewing agent objects. Unless others outvote it, its reasons have to be dealt with first.";
    case "round.started":
      return `${event.size} attempts (candidates) start at once, each in its own copy of the project. Only the best is kept.`;
    case "task.started":
      return "Each task works in its own copy of the project, and starts once the tasks that it needs are finished.";
    case "task.returned":
      return "This task's work does not fit with what the others did meanwhile, so it goes back to its agent.";
    case "tree.changed":
      return "Files changed after they were checked. That result no longer holds, so the checks run again.";
    default:
      return undefined;
  }
}
