import { type EventOf, type Finding, type RunEvent, type RungResult, type RunState, reviewStatus } from "@twokey/core";
import { describeCaveat, describeFailedCall, describeRung, listOf } from "@twokey/verify";
import { clip, field, fromHome, oneLine, type Palette, plain } from "./text.ts";

const FAILING_SHOWN = 3;
const OUTPUT_LINES = 3;

/** The lines that stay on screen for an event. */
export function eventLines(event: RunEvent, state: RunState, palette: Palette): string[] {
  const task = state.tasks.find(({ id }) => "task" in event && id === event.task);
  const row = (label: string, lines: readonly string[]) => field(label, lines, palette);
  switch (event.type) {
    case "run.created":
    case "run.resumed":
      return row(event.type === "run.created" ? "Run" : "Resumed", [
        `${palette.bold(state.runId)} in ${fromHome(state.project.root)}`,
      ]);
    case "contract.sealed":
      return [...row("Sealed", [`contract ${event.contractHash.slice(0, 12)}`]), ""];
    case "task.prepared": {
      const announced = event.baseline.caveats.filter(({ code }) =>
        /already-green|setup-failed|secrets|left-out/.test(code),
      );
      const notes = announced.map((caveat) => palette.yellow(`! ${oneLine(describeCaveat(caveat))}`));
      return row("Baseline", [...event.baseline.rungs.flatMap((rung) => rungLines(rung, palette)), ...notes]);
    }
    case "turn.started":
      return ["", palette.bold(`Iteration ${(task?.iterations ?? 0) + 1}`)];
    case "turn.finished":
      return row("Worker", [turnLine(event, task?.attempt?.idle === true, palette)]);
    case "ladder.finished": {
      const { rungs, protectedEdits } = event.ladder;
      const undone =
        protectedEdits.length > 0
          ? [palette.yellow(`! run without the worker's edits to ${oneLine(listOf(protectedEdits, 3))}`)]
          : [];
      return row("Checks", [...undone, ...rungs.flatMap((rung) => rungLines(rung, palette))]);
    }
    case "review.finished": {
      const { review } = event;
      if (review.status !== "answered")
        return row("Review", [palette.yellow(`! no verdict: ${clip(oneLine(describeFailedCall(review)), 200)}`)]);
      return row("Review", reviewLines(reviewStatus(review) === "pass", review.findings, palette));
    }
    case "tree.changed":
      return row("Changed", [palette.yellow("! the folder changed after the worker's turn, so it is judged again")]);
    case "call.metered":
    case "run.ticked":
    case "trial.finished":
    case "task.finished":
    case "run.stopped":
      return [];
  }
}

/** A rung's result and, when it is not green, the failing tests or the end of its output. */
export function rungLines(rung: RungResult, palette: Palette): string[] {
  const mark = { pass: palette.green("✓"), fail: palette.red("✗"), error: palette.yellow("!") }[rung.status];
  const failing = rung.tests?.failing ?? [];
  const more = failing.length > FAILING_SHOWN ? ["…"] : [];
  const said = plain(`${rung.output?.stdout ?? ""}\n${rung.output?.stderr ?? ""}`)
    .split("\n")
    .filter((line) => line.trim() !== "");
  const detail =
    failing.length > 0
      ? [...failing.slice(0, FAILING_SHOWN), ...more]
      : rung.fault?.code === "roll-call"
        ? []
        : said.slice(-OUTPUT_LINES);
  return [
    `${mark} ${clip(oneLine(describeRung(rung)), 400)}`,
    ...detail.map((line) => palette.dim(`  ${clip(oneLine(line), 160)}`)),
  ];
}

export function reviewLines(isAccepted: boolean, findings: readonly Finding[], palette: Palette): string[] {
  const rows = findings.map(
    ({ severity, path, description }) =>
      `  ${clip(oneLine(`${severity}${path ? `, ${path}` : ""}: ${description}`), 400)}`,
  );
  return [isAccepted ? `${palette.green("✓")} no veto` : `${palette.red("✗")} veto`, ...rows.map(palette.dim)];
}

function turnLine({ turn }: EventOf<"turn.finished">, isIdle: boolean, palette: Palette): string {
  if (turn.status === "completed") return isIdle ? palette.yellow("! changed nothing") : "finished its turn";
  if (turn.status === "blocked") return palette.yellow("! says that it is blocked");
  const what = turn.status === "limited" ? "met a rate limit, which costs no iteration" : "did not finish";
  return palette.yellow(`! ${what}: ${clip(oneLine(describeFailedCall(turn)), 200)}`);
}
