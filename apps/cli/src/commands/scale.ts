import { readTasks } from "@twokey/contract";
import { type Settings, UsageError } from "@twokey/core";
import { counted, type RunMode } from "@twokey/core/internal";
import { oneLine } from "@twokey/runs/internal";
import { readDelegation } from "@twokey/wave";
import type { Options } from "../options/parse.ts";
import { readTextFile } from "../options/text-file.ts";
import { printLines } from "../terminal/print.ts";

export type GivenTasks = { file: string } & ReturnType<typeof readTasks>;
type Scale = Pick<Settings, "mode" | "concurrency" | "candidates">;

/** How many agents these layers of options ask for, the later over the earlier. `before` is a resumed run's mode. */
export function scaleFrom(layers: readonly Options[], before?: RunMode): Scale {
  const { concurrency, candidates }: Options = Object.assign({}, ...layers);
  const scale = { mode: layers.reduce(modeAfter, before), concurrency, candidates };
  const typed = layers.at(-1)?.concurrency;
  if (typed !== undefined && typed > 1 && scale.mode !== "batch")
    throw new UsageError("--concurrency is for tasks that run at the same time; add --mode batch, or drop it");
  return Object.fromEntries(Object.entries(scale).filter(([, value]) => value !== undefined));
}

export async function tasksFrom(layers: readonly Options[]): Promise<GivenTasks | undefined> {
  const layer = layers.findLast((one) => one["plan-file"] !== undefined || one.phased || one.mode === "single");
  const file = layer?.["plan-file"];
  return file === undefined ? undefined : { file, ...readTasks(await readTextFile(file), file) };
}

/** A goal or a note without its request for subagents, and that request as an option. It is announced. */
export function withoutDirective(
  text: string,
  flags: Options,
  what: "goal" | "note",
): { text: string; asked: Options } {
  const found = readDelegation(text);
  if (!found) return { text, asked: {} };
  if (found.text === "" && what === "goal")
    throw new UsageError(`"${oneLine(text)}" says how to work, and not on what; add the goal to it`);
  const reading =
    flags.candidates === undefined || flags.candidates === found.candidates
      ? `as --candidates ${found.candidates}`
      : `as ${counted(found.candidates, "candidate")}, over which --candidates ${flags.candidates} wins`;
  printLines(process.stderr, [`Read "${oneLine(found.clause)}" ${reading}, and took it out of the ${what}.`]);
  return { text: found.text, asked: { candidates: flags.candidates ?? found.candidates } };
}

function modeAfter(before: RunMode | undefined, layer: Options): RunMode | undefined {
  const { mode, phased, "parallel-phases": isParallel, "plan-file": file } = layer;
  if (isParallel && mode && mode !== "batch")
    throw new UsageError(`--parallel-phases means --mode batch, and not --mode ${mode}; drop one of them`);
  if (phased && mode === "single")
    throw new UsageError("--phased asks for a plan, and --mode single for none; drop one of them");
  if (mode || isParallel) return mode ?? "batch";
  if (phased || file !== undefined) return before === "batch" && isParallel !== false ? before : "delegated";
  if (phased === false) return before && "single";
  return isParallel === false && before === "batch" ? "delegated" : before;
}
