import type { EventOf, Finding, RunEvent, RungResult, RunState, TaskState } from "@twokey/core";
import {
  awayOf,
  clip,
  counted,
  describeCaveat,
  describeFailedCall,
  describeFinding,
  describeObjection,
  describeRung,
  firstNotGreen,
  listOf,
  MAIN_TASK,
  notableEdits,
  type Objection,
  openProposals,
  reviewStatus,
} from "@twokey/core/internal";
import { oneLine, plain } from "@twokey/runs/internal";
import { field, fromHome, type Palette } from "./text.ts";
import { taskField, waveLines } from "./wave-lines.ts";

const FAILING_SHOWN = 3;
const OUTPUT_LINES = 3;

/** The lines that stay on screen for an event. */
export function eventLines(event: RunEvent, state: RunState, palette: Palette): string[] {
  const { notes = [], faults = [] } = (event.type === "turn.finished" && !event.candidate && event.mail) || {};
  const mail = [
    ...notes.map(
      ({ kind, addressee, text }) => `${kind} to ${addressee.replace("@", "")}: ${clip(oneLine(text), 300)}`,
    ),
    ...faults.map((fault) => palette.yellow(`! a note is sent back. ${clip(oneLine(fault), 300)}`)),
  ];
  const writer = "task" in event && event.task !== MAIN_TASK ? event.task : undefined;
  const denials = (event.type === "turn.finished" && event.denials) || [];
  const refused = denials.map((call) => palette.yellow(`! was denied: ${oneLine(call)}`));
  return [
    ...taskField(writer ?? "Worker", refused, palette),
    ...ownLines(event, state, palette),
    ...taskField(writer ?? "Note", mail, palette),
  ];
}

function ownLines(event: RunEvent, state: RunState, palette: Palette): string[] {
  const task = state.tasks.find(({ id }) => "task" in event && id === event.task);
  const candidate = "candidate" in event ? event.candidate : undefined;
  const name = task && (task.child || candidate) ? nameOf(task, candidate) : undefined;
  const row = (label: string, lines: readonly string[]) =>
    name ? taskField(name, lines, palette) : field(label, lines, palette);
  switch (event.type) {
    case "run.created":
    case "run.resumed": {
      const change = state.modeChanges.find(({ at }) => at === event.at);
      return [
        ...row(event.type === "run.created" ? "Run" : "Resumed", [
          `${palette.bold(state.runId)} in ${fromHome(state.project.root)}`,
        ]),
        ...row("Mode", change ? [`now ${change.to}; it was ${change.from}`] : []),
      ];
    }
    case "contract.sealed":
      if (event.by === "plan") return [];
      return [...row("Sealed", [`contract ${event.contractHash.slice(0, 12)}`]), ""];
    case "task.prepared": {
      const announced = event.baseline.caveats.filter(({ code }) =>
        /already-green|setup-failed|secrets|left-out|idle-known/.test(code),
      );
      const notes = announced.map((caveat) => palette.yellow(`! ${oneLine(describeCaveat(caveat))}`));
      // A closing's checks are meant to be green from the start.
      if (name) return row("Baseline", task?.parent ? [] : notes);
      return row("Baseline", [...event.baseline.rungs.flatMap((rung) => rungLines(rung, palette)), ...notes]);
    }
    case "turn.started":
      if (name) return [];
      return ["", palette.bold(`Iteration ${(task?.iterations ?? 0) + 1}`)];
    case "turn.finished":
      // Among many agents, a turn that simply ended is told by its checks, and one that was cut short by the cause.
      if (event.script) return event.script.status === "pass" ? [] : row("Script", rungLines(event.script, palette));
      if (name && event.turn.status === "cancelled") return [];
      if (name && event.turn.status === "completed" && (candidate || !task?.attempt?.idle)) return [];
      return row("Worker", [turnLine(event, task?.attempt?.idle === true, palette)]);
    case "ladder.finished": {
      const { rungs, findings = [], flaky } = event.ladder;
      const protectedEdits = notableEdits(event.ladder);
      const remarks = [
        ...findings.map(describeFinding),
        ...(flaky ? [describeCaveat({ code: "flaky-tests", tests: flaky })] : []),
      ];
      const flags = remarks.map((remark) => palette.yellow(`! ${clip(oneLine(remark), 400)}`));
      const undone =
        protectedEdits.length > 0
          ? [
              palette.yellow(
                `! the worker edited ${oneLine(listOf(protectedEdits, 3))}, so the checks run with and without that`,
              ),
            ]
          : [];
      const told = firstNotGreen(event.ladder) ?? rungs.find(({ kind }) => kind === "batch");
      if (name)
        return row("Checks", [
          ...undone,
          ...(told ? rungLines(told, palette) : [`${palette.green("✓")} the checks pass`]),
          ...flags,
        ]);
      return row("Checks", [...undone, ...ladderLines(rungs, palette), ...flags]);
    }
    case "review.finished": {
      const { review, gate } = event;
      const isOneOfMany = event.seat || event.pending;
      const who = [gate !== "review" && gate, isOneOfMany && `seat ${(event.seat ?? 0) + 1}`]
        .filter(Boolean)
        .join(", ");
      const [first, ...rest] =
        review.status === "answered"
          ? reviewLines(reviewStatus(review) === "pass", review.findings, palette)
          : [palette.yellow(`! no verdict: ${clip(oneLine(describeFailedCall(review)), 200)}`)];
      return row("Review", [`${first}${who && palette.dim(` (${oneLine(who)})`)}`, ...rest]);
    }
    case "arbiter.answered": {
      const ladder = state.tasks.find(({ id }) => id === event.task)?.attempt?.ladder;
      const runsAgain = event.ruling.status === "answered" && ladder?.mayBeFlaky && openProposals(ladder).length > 0;
      const again = runsAgain ? [palette.dim("the checks run again, in case that failure was flaky")] : [];
      return row("Arbiter", [...rulingLines(event, palette), ...again]);
    }
    case "amendments.approved":
      return row("Approved", ["by a person"]);
    case "draft.written": {
      const { draft } = event;
      if (draft.status === "drafted") return row("Author", ["drafted a contract"]);
      return row(
        "Author",
        draft.status === "refused"
          ? objectionLines(draft.objections, palette)
          : [turnLine({ turn: draft }, false, palette)],
      );
    }
    case "draft.tried":
      return row(
        "Draft",
        task?.drafting.isAuthors || event.objections.length === 0
          ? objectionLines(event.objections, palette, "was tried on your tree")
          : [],
      );
    case "draft.solved":
      return row(
        "Reference",
        event.objections
          ? objectionLines(event.objections, palette, "a throwaway solution passes the checks")
          : [turnLine(event, false, palette)],
      );
    case "draft.returned":
    case "draft.edited":
      return [""];
    case "finding.waived":
      return row("Waived", [clip(oneLine(describeFinding(event.finding)), 400)]);
    case "tree.changed":
      return row("Changed", [palette.yellow("! the folder changed after the worker's turn, so it is judged again")]);
    case "folder.moved":
      return event.conflicts.length > 0
        ? []
        : row("Merge", ["you have edited your folder, so the checks run again with your edits"]);
    case "merge.checked":
      return row("Checks", ladderLines(event.rungs, palette));
    case "folder.synced":
      if (event.conflicts.length === 0) return [];
      return row("Merge", [
        palette.yellow(
          `! your edits to ${oneLine(listOf(event.conflicts))} are kept, and the work is done again on top of them`,
        ),
      ]);
    case "step.placed": {
      const step = awayOf(state, event.task, event.candidate)?.step;
      return step === "work" || step === "run-script"
        ? row("Worker", [palette.dim(`on ${oneLine(event.machine)}`)])
        : [];
    }
    case "step.sent":
    case "call.metered":
    case "run.ticked":
    case "trial.finished":
    case "task.finished":
    case "run.stopped":
    case "folder.writing":
    case "folder.written":
    case "delivery.asked":
    case "delivery.failed":
    case "commit.made":
    case "pull-request.opened":
      return [];
    default:
      return waveLines(event, state, task, palette);
  }
}

export function nameOf({ id, child }: TaskState, candidate?: number): string {
  if (!candidate) return id;
  return child ? `${id} #${candidate}` : `#${candidate}`;
}

/** A playbook may have thousands of outputs, so those that are green share a line. */
export function ladderLines(rungs: readonly RungResult[], palette: Palette): string[] {
  const rest = rungs.filter(({ kind, status }) => kind !== "output" || status !== "pass");
  const outputs = rungs.length - rest.length;
  return [
    ...(outputs > 0 ? [`${palette.green("✓")} ${counted(outputs, "output")} as declared`] : []),
    ...rest.flatMap((rung) => rungLines(rung, palette)),
  ];
}

/** A rung's result and, when it is not green, the failing tests or the end of its output. */
export function rungLines(rung: RungResult, palette: Palette): string[] {
  const mark = { pass: palette.green("✓"), fail: palette.red("✗"), error: palette.yellow("!") }[rung.status];
  const failing = rung.isExcused ? [] : (rung.tests?.failing ?? []);
  const more = failing.length > FAILING_SHOWN ? ["…"] : [];
  const said = plain(`${rung.output?.stdout ?? ""}\n${rung.output?.stderr ?? ""}`)
    .split("\n")
    .filter((line) => line.trim() !== "");
  const detail =
    failing.length > 0
      ? [...failing.slice(0, FAILING_SHOWN), ...more]
      : rung.fault?.code === "roll-call" || rung.kind === "batch"
        ? []
        : said.slice(-OUTPUT_LINES);
  return [
    `${mark} ${clip(oneLine(describeRung(rung)), 400)}`,
    ...detail.map((line) => palette.dim(`  ${clip(oneLine(line), 160)}`)),
  ];
}

export function reviewLines(
  isAccepted: boolean,
  findings: readonly (Finding & { id?: string })[],
  palette: Palette,
  isWaived = false,
): string[] {
  const rows = findings.map(
    (finding) => `  ${finding.id ? `${finding.id} ` : ""}${clip(oneLine(describeFinding(finding)), 400)}`,
  );
  return [
    isAccepted ? `${palette.green("✓")} ${isWaived ? "waived" : "no veto"}` : `${palette.red("✗")} veto`,
    ...rows.map(palette.dim),
  ];
}

function rulingLines({ ruling }: EventOf<"arbiter.answered">, palette: Palette): string[] {
  if (ruling.status !== "answered")
    return [palette.yellow(`! no answer: ${clip(oneLine(describeFailedCall(ruling)), 200)}`)];
  const { asked, allowed } = ruling;
  const quotes = [...new Set(allowed.map(({ because }) => `"${clip(oneLine(because), 100)}"`))];
  const refused = asked.length - allowed.length;
  return [
    ...(allowed.length > 0
      ? [`${palette.green("✓")} the goal calls for ${counted(allowed.length, "test change")}: ${listOf(quotes, 3)}`]
      : []),
    ...(refused > 0 ? [`${palette.red("✗")} the goal does not call for ${counted(refused, "test change")}`] : []),
  ];
}

function objectionLines(objections: readonly Objection[], palette: Palette, otherwise = ""): string[] {
  if (objections.length === 0) return [`${palette.green("✓")} ${otherwise}`];
  return objections.map((objection) => `${palette.red("✗")} ${clip(oneLine(describeObjection(objection)), 400)}`);
}

function turnLine({ turn }: Pick<EventOf<"turn.finished">, "turn">, isIdle: boolean, palette: Palette): string {
  if (turn.status === "completed") return isIdle ? palette.yellow("! changed nothing") : "finished its turn";
  if (turn.status === "blocked") return palette.yellow("! says that it is blocked");
  const what =
    turn.status === "limited"
      ? `met ${turn.isOutage ? "an outage" : "a rate limit"}, which costs no iteration`
      : "did not finish";
  return palette.yellow(`! ${what}: ${clip(oneLine(describeFailedCall(turn)), 200)}`);
}
