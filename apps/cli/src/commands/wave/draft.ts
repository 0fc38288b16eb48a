import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { shellWord } from "@twokey/core/internal";
import { oneLine } from "@twokey/runs/internal";
import { compileWave, readWave, renderSpec, wavesIn } from "@twokey/wave";
import { draftWave } from "@twokey/wave/internal";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { INTERRUPTED, onInterrupt } from "../../terminal/interrupt.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { readGoal } from "../run/goal.ts";
import { newRun } from "../run/request.ts";
import { agentsOf, waveProject } from "./project.ts";

interface Destination {
  markdown: string;
  spec: string;
  wave?: number;
}

const USUAL_FOLDER = "docs/plans/waves";

/** Has the planner write a wave, as a JSON spec and its markdown. Nothing runs, and no file is replaced. */
export async function draftCommand(typed: Options, positional: string | undefined): Promise<number> {
  const project = waveProject();
  const flags = withPathsFrom(project.cwd, typed);
  const goal = await readGoal(flags, positional);
  const { markdown, spec, wave } = destinationOf(flags.out ?? USUAL_FOLDER, project.cwd);
  const made = await newRun({ ...flags, goal: undefined, "goal-file": undefined }, undefined, { goal, defaults: {} });

  const accept = async (written: Record<string, unknown>) => {
    const text = `${JSON.stringify({ schemaVersion: 1, ...written, wave: wave ?? written.wave }, null, 2)}\n`;
    const { plan } = await compileWave(readWave(text, spec), { ...project, ...agentsOf(made), isDryRun: true });
    return { text, tasks: plan.tasks.map(({ id }) => id) };
  };
  const say = (lines: string[]) => printLines(process.stderr, lines);
  const signal = onInterrupt(say);
  say(["The planner is drafting the wave."]);
  const outcome = await draftWave(
    { cwd: project.cwd, goal, settings: made.request.settings, accept },
    { ...made.host, signal },
  );
  if ("problem" in outcome) {
    say([`twokey: ${oneLine(outcome.problem)}`]);
    if (flags.json) printJson({ error: { code: "no-draft", message: outcome.problem } });
    return signal.aborted ? INTERRUPTED : 1;
  }

  const { text, tasks } = outcome.draft;
  create(spec, text);
  create(markdown, renderSpec(text, spec));
  if (flags.json) printJson({ spec, markdown, tasks });
  else {
    printLines(process.stdout, [
      oneLine(`Wrote ${markdown} and ${spec}, with the tasks ${tasks.join(", ")}.`),
      oneLine(`Read it, and then see what it would run: twokey wave launch ${shellWord(markdown)} --dry-run`),
    ]);
  }
  return 0;
}

/** In a folder, the wave gets the next number. */
function destinationOf(out: string, cwd: string): Destination {
  const [, stem] = /^(.+)\.(?:md|json)$/i.exec(out) ?? [];
  let folder = stem === undefined ? out : path.dirname(out);
  while (!fs.existsSync(folder)) folder = path.dirname(folder);
  if (!fs.statSync(folder).isDirectory()) throw new UsageError(`${folder} is not a folder; give --out another place`);
  const next = () => (wavesIn(out, cwd).at(-1)?.number ?? 0) + 1;
  const number = stem === undefined ? next() : /wave-(\d+)$/i.exec(stem)?.[1];
  const wave = number === undefined ? undefined : Number(number);
  const [markdown, spec] =
    stem === undefined
      ? [path.join(out, `wave-${wave}.md`), path.join(out, "specs", `wave-${wave}.json`)]
      : [`${stem}.md`, `${stem}.json`];
  const taken = [markdown, spec].find((file) => fs.existsSync(file));
  if (taken) throw new UsageError(`${taken} exists, and is never replaced; remove it, or give --out another name`);
  return { markdown, spec, wave };
}

function create(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text, { flag: "wx" });
}
