import { isDeepStrictEqual } from "node:util";
import { type Command, commandsFor, type EventOf, type RunEvent, type RunState, type StopReason } from "@twokey/core";
import { ADJUDICATION } from "@twokey/core/internal";

/** Whether a command is one that can end in the event. */
type Cause = (command: Command) => boolean;

/** These are logged the moment that they are asked for. Any other takes time, in which other tasks log events. */
const AT_ONCE: readonly Command["type"][] = ["start", "fail", "return", "pause", "reopen", "return-to-owners"];
const IN_TIME: readonly Command["type"][] = [
  "stop",
  "try-draft",
  "seal",
  "seal-plan",
  "work",
  "run-script",
  "start-round",
  "pick",
  "land",
  "judge-wave",
  "accept",
  "ask",
  "finish",
];

const LONGEST_DETAIL = 200;

/** Holds each decision of a log to what the reducer asks for. It is shown every event, in order. */
export class Audit {
  decisions = 0;
  /** Asked for since the run began or was resumed, and not yet answered by an event. */
  readonly #underWay = new Map<string, Command>();

  faultsOf(event: RunEvent, before: RunState): string[] {
    const asked = commandsFor(before);
    for (const command of [...asked, ...stopsInDoubt(asked, before)])
      if (IN_TIME.includes(command.type)) this.#underWay.set(JSON.stringify(command), command);
    if (event.type === "run.resumed") this.#underWay.clear();
    if (event.type === "run.stopped" && isFromOutside(event, before)) return [];
    const isCause = causeOf(event, before);
    if (!isCause) return [];

    this.decisions += 1;
    const answered = [...this.#underWay].filter(([, command]) => isCause(command));
    for (const [key] of answered) this.#underWay.delete(key);
    if (answered.length > 0 || asked.some((command) => AT_ONCE.includes(command.type) && isCause(command))) return [];
    const instead = asked.slice(0, 5).map(describe).join("; ") || "nothing";
    return [`the log has ${describe(event)}, where the reducer asks for ${instead}`];
  }
}

/** Undefined for an event that is a fact or a person's act, and no decision of the reducer's. */
function causeOf(event: RunEvent, before: RunState): Cause | undefined {
  const own =
    (isCause: Cause): Cause =>
    (command) =>
      "task" in event && command.task === event.task && isCause(command);
  const isOneOf = (...types: Command["type"][]) => own(({ type }) => types.includes(type));
  // A question that nobody answers ends as the stop that an autonomous run would have had.
  const endsIn = (type: "stop" | "fail", reason: StopReason) =>
    own((command) =>
      command.type === "ask"
        ? isSame({ code: "blocked", quote: before.board[command.note - 1]?.text, note: command.note }, reason)
        : command.type === type && isSame(command.reason, reason),
    );
  const lands =
    (...ids: string[]): Cause =>
    (command) =>
      command.type === "land" && ids.every((id) => command.tasks.includes(id));

  switch (event.type) {
    case "run.stopped":
      if (event.reason.code === "collision")
        return own(
          (command) =>
            command.type === "accept" ||
            (command.type === "pick" && !command.mayDrop) ||
            endsIn("stop", event.reason)(command),
        );
      if (event.reason.code === "other-branch") return isOneOf("finish");
      if (event.reason.code === "seal-rejected")
        return before.settings.autonomous ? () => false : isOneOf("seal", "seal-plan", "try-draft");
      return endsIn("stop", event.reason);
    case "task.failed": {
      const { reason, task } = event;
      if (reason.code === "missing-input") return isOneOf("work", "run-script");
      const isAsked = endsIn("fail", reason);
      const isMachine = reason.code === "unevaluable" && reason.fault.code === "machine-changed";
      const isMet = reason.code === "setup-failed" ? isOneOf("judge-wave") : isMachine ? lands(task) : undefined;
      return (command) => isAsked(command) || isMet?.(command) === true;
    }
    case "task.returned":
      if (event.setback.code === "conflict" || event.setback.code === "red-after-merge") return lands(event.task);
      return own((command) => command.type === "return" && isSame(command.reason, event.setback));
    case "task.started":
      return isOneOf("start");
    case "task.paused":
      return isOneOf("pause");
    case "task.reopened":
      return isOneOf("reopen");
    case "acceptance.returned":
      return isOneOf("return-to-owners");
    case "turn.started":
      return own(
        (command) =>
          command.type === "run-script" || (command.type === "work" && command.candidate === event.candidate),
      );
    case "round.started":
      return own((command) => command.type === "start-round" && command.size === event.size);
    case "round.finished":
    case "round.dropped":
      return own((command) => command.type === "pick" && command.winner === event.winner);
    case "merge.landed":
      return lands(...event.tasks);
    case "wave.judged":
      return isOneOf("judge-wave");
    case "folder.moved":
      return isOneOf("finish");
    case "acceptance.opened":
      return isOneOf("accept");
    case "task.finished":
      return own((command) => command.type === "finish" && command.tree === event.tree);
    default:
      return undefined;
  }
}

/** An adjudicator is only ever asked on the way to a stop, and early releases stopped without asking one. */
function stopsInDoubt(asked: readonly Command[], run: RunState): Command[] {
  const doubted = asked.find((command) => command.type === "review" && command.gate === ADJUDICATION.name);
  if (!doubted) return [];
  const ruling = { isSound: true, findings: [] };
  const tasks = run.tasks.map((task) =>
    task.id === doubted.task && task.attempt ? { ...task, attempt: { ...task.attempt, ruling } } : task,
  );
  return commandsFor({ ...run, tasks }).filter(({ type }) => type === "stop");
}

/** A signal or a fault can come at any time, and the clock once the log's own times have used up the budget. */
function isFromOutside({ reason, at }: EventOf<"run.stopped">, { settings, elapsedMs, updatedAt }: RunState): boolean {
  if (reason.code === "interrupted" || reason.code === "internal-error") return true;
  // The first release decided this one, by a step that no longer exists.
  if (reason.code === "only-green-in-place") return true;
  if (reason.code !== "budget" || reason.of !== "time") return false;
  return reason.limit === settings.budgetTimeMs && elapsedMs + at - updatedAt >= reason.limit;
}

/** A field that is undefined is absent from a log. */
function isSame(asked: object, logged: object): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(asked)), logged);
}

function describe(one: RunEvent | Command): string {
  const who = "tasks" in one && one.type !== "run.created" ? one.tasks.join(", ") : "task" in one && one.task;
  const detail =
    "reason" in one ? one.reason : "setback" in one ? one.setback : "winner" in one && { winner: one.winner };
  return [one.type, who && `of ${who}`, detail && JSON.stringify(detail).slice(0, LONGEST_DETAIL)]
    .filter(Boolean)
    .join(" ");
}
