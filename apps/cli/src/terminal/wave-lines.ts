import type { EventOf, RunEvent, RunState, StopReason, TaskState } from "@twokey/core";
import {
  clip,
  counted,
  describeFailedCall,
  describeRetry,
  iterationsOf,
  listOf,
  stopMessage,
} from "@twokey/core/internal";
import { oneLine } from "@twokey/runs/internal";
import { field, type Palette, wrapped } from "./text.ts";

export type WaveEvent =
  | Exclude<
      Extract<RunEvent, { type: `${"plan" | "merge" | "round" | "acceptance" | "wave" | "batch"}.${string}` }>,
      EventOf<"merge.checked">
    >
  | EventOf<
      "task.started" | "task.failed" | "task.returned" | "task.paused" | "task.reopened" | "note.answered" | "run.noted"
    >;

/** What many agents have in common: the plan, the rounds of best-of-N, and each task's way to the merged tree. */
export function waveLines(event: WaveEvent, state: RunState, task: TaskState | undefined, palette: Palette): string[] {
  const row = (label: string, ...lines: string[]) => field(label, lines, palette);
  const warn = (text: string) => palette.yellow(`! ${clip(oneLine(text), 600)}`);
  const say = (reason: StopReason) => stopMessage(reason, "the log");
  const own = (...lines: string[]) => (task?.child ? taskField(task.id, lines, palette) : row("Round", ...lines));
  switch (event.type) {
    case "plan.written": {
      const { draft } = event;
      if (draft.status === "drafted") return [...row("Planner", "wrote a plan"), ""];
      return row("Planner", warn(draft.status === "refused" ? draft.detail : describeFailedCall(draft)));
    }
    case "plan.returned":
    case "plan.edited":
      return [""];
    case "plan.sealed":
      return [...row("Sealed", `plan ${event.planHash.slice(0, 12)}`), ""];
    case "round.started": {
      const title = `Iteration ${(task?.iterations ?? 0) + 1}, best of ${event.size}`;
      return task?.child ? own(title.toLowerCase()) : ["", palette.bold(title)];
    }
    case "round.finished":
      return task?.attempt?.tree === event.tree && task.winner === event.winner
        ? own(`candidate ${event.winner} is kept`)
        : own(warn("no candidate finished its turn"));
    case "round.dropped":
      return own(warn(`your edits to ${listOf(event.paths)} are kept, and the work is done again on top of them`));
    case "task.started":
      if (task?.phase === "done") return own(`${palette.green("✓")} done`);
      if (task?.parent && task.parent.stage !== "body") return [];
      return own(palette.dim(task?.child?.isAlone ? "started, alone" : "started"));
    case "wave.judged": {
      const wave = task?.parent?.wave ?? 1;
      if (event.verdict !== "halt") return task?.phase === "halting" ? [] : own(palette.dim(`wave ${wave}`));
      return own(`${palette.green("✓")} ${task?.phase === "done" ? "done" : "halts"} after ${counted(wave, "wave")}`);
    }
    case "batch.revised": {
      const { children, withdrawn } = event.batch;
      return own(`you edited its batch: ${children.length} added or replaced, ${withdrawn.length} withdrawn`);
    }
    case "task.paused":
      return own(palette.dim("waits until its note is dealt with"));
    case "task.reopened":
      return own(palette.dim("opened again, for its inbox"));
    case "run.noted":
      return row(
        "Note",
        ...(event.note ? [clip(oneLine(event.note), 600)] : []),
        ...(event.candidates ? [`now ${counted(event.candidates, "candidate")}`] : []),
      );
    case "note.answered":
      return [""];
    case "acceptance.returned":
      return [...row("Returned", "to the tasks that own the work"), ""];
    case "task.failed":
      return own(`${palette.red("✗")} ${clip(oneLine(say(event.reason)), 600)}`);
    case "task.returned":
      return own(
        warn(describeRetry(event.setback, say)),
        palette.dim(
          `  Nothing of it is merged. ${task?.phase === "waiting" ? "It will be done again, alone." : "Its worker is told."}`,
        ),
      );
    case "merge.landed":
      return state.tasks
        .filter(({ id }) => event.tasks.includes(id))
        .flatMap((one) => {
          if (one.phase !== "done") return [];
          const checked = event.rechecked.length > 0 ? `; checked again on the merge: ${listOf(event.rechecked)}` : "";
          const detail = palette.dim(`(${counted(iterationsOf(one), "iteration")}${checked})`);
          return taskField(one.id, [`${palette.green("✓")} landed ${detail}`], palette);
        });
    case "merge.synced":
      return event.returned.flatMap(({ task: id, paths }) =>
        taskField(id, [warn(`your edits to ${listOf(paths)} are kept, and it is done again on top of them`)], palette),
      );
    case "acceptance.opened":
      return ["", palette.bold("Acceptance")];
  }
}

/** Lines about one of several things that run at once, under its name. A long name gets the start of the line. */
export function taskField(name: string, [first, ...rest]: readonly string[], palette: Palette): string[] {
  if (first === undefined) return [];
  return name.length < 12
    ? field(name, [first, ...rest], palette)
    : [...wrapped(`${palette.dim(name)} ${first}`, palette), ...field("", rest, palette)];
}
