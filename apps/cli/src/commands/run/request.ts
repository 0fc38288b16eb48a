import { UsageError } from "@twokey/core";
import type { Host, RunRequest } from "@twokey/engine";
import { showRun } from "@twokey/runs";
import { readIssue } from "@twokey/runs/internal";
import { optionsFor, overlay } from "../../agents/layers.ts";
import { DEFAULT_HARNESS, harnessFor, harnessOrAdvice, installedClis, usableClis } from "../../harnesses.ts";
import { foldersOfProject } from "../../options/config.ts";
import { goalyrcOf } from "../../options/goalyrc.ts";
import type { Options } from "../../options/parse.ts";
import { printLines } from "../../terminal/print.ts";
import type { Shown } from "../../terminal/progress.ts";
import { fromHome } from "../../terminal/text.ts";
import { loadConfig } from "../../trust/load-config.ts";
import { scaleFrom, tasksFrom, withoutDirective } from "../scale.ts";
import { contractFrom } from "./bar.ts";
import { deliveryIn } from "./deliver.ts";
import { readGoal } from "./goal.ts";
import { runOfList } from "./list.ts";
import { sandboxFrom } from "./sandbox.ts";
import { settingsFrom } from "./settings.ts";

export interface NewRun {
  request: RunRequest;
  host: Pick<Host, "harness" | "logLevel">;
  /** The agents that the worker was picked from, if the user named none. */
  installed?: string[];
  shown?: Shown;
}

/** What a file that brings its own tasks says about the run. Its options go over the config's, and under the flags. */
export interface Brought {
  goal: string;
  defaults: Options;
  /** False if the goal stands for several runs, each of one task. */
  hasTasks?: boolean;
}

/** A new run, as the config files and the flags describe it. */
export async function newRun(flags: Options, positional: string | undefined, brought?: Brought): Promise<NewRun> {
  const cwd = process.cwd();
  const places = { cwd, root: foldersOfProject(cwd).at(-1) ?? cwd };
  const before = flags["from-run"];
  if (flags.recontract && before === undefined)
    throw new UsageError("--recontract needs the run whose bar it replaces; write --from-run ID --recontract");
  const [recontract, follows] = flags.recontract ? [before] : [undefined, before];
  const followed = follows === undefined ? undefined : await showRun({ id: follows, cwd });
  const own: Options[] = brought ? [{ phased: brought.hasTasks ?? true }, brought.defaults] : [];
  const layers = [...(await loadConfig(cwd)), ...own, flags];
  pointToGoalyrc(cwd);
  const source = await contractFrom(layers, places.root);
  const tasks = await tasksFrom(layers);
  const list = tasks && "list" in tasks ? tasks : undefined;
  const isGoalGiven = positional !== undefined || flags.goal !== undefined || flags["goal-file"] !== undefined;
  if (flags.issue !== undefined && isGoalGiven)
    throw new UsageError("--issue gives the goal; drop it, or the other goal");
  // An issue's text is a stranger's, so no directive is read from it.
  const ready = flags.issue === undefined ? (brought?.goal ?? source.goal) : (await readIssue(cwd, flags.issue)).goal;
  const { text: goal, asked } =
    isGoalGiven || (ready ?? recontract ?? list) === undefined
      ? withoutDirective(await readGoal(flags, positional), flags, "goal")
      : { text: ready, asked: {} };
  const { plan, contract } = list
    ? runOfList(list.list, list.file, { ...source, goal })
    : { plan: tasks && "plan" in tasks ? tasks.plan : undefined, contract: { ...source, goal } };
  const given: Options = Object.assign({}, ...layers);

  const earlier = recontract === undefined ? undefined : (await showRun({ id: recontract, cwd })).settings;
  const configured = layers.reduce(overlay, {});
  // A follow-up keeps the agents of the run before it, unless others are named.
  const cast = earlier ?? (configured.harness === undefined ? followed?.settings : undefined);
  const chosen = cast ? overlay(optionsFor(cast), earlier ? flags : configured) : configured;
  const options = { ...chosen, plugin: layers.flatMap((layer) => layer.plugin ?? []) };
  const installed =
    options.harness === undefined ? await (flags["dry-run"] ? installedClis : usableClis)(cwd) : undefined;
  const harness = options.harness ?? installed?.[0] ?? DEFAULT_HARNESS;
  const settings = {
    // The earlier run's plan is not taken over.
    ...(earlier && { ...earlier, mode: undefined }),
    ...scaleFrom([...layers.slice(0, -1), { ...flags, ...asked }]),
    ...(await settingsFrom({ ...options, harness }, { flags, places, stored: cast ?? undefined })),
    sandbox: sandboxFrom(layers, {
      stored: (earlier ?? followed?.settings)?.sandbox,
      hasHeldOut: source.holdout !== undefined,
    }),
  };
  return {
    request: {
      cwd,
      contract,
      generate: options.generate,
      recontract,
      follows: followed?.runId,
      plan,
      settings,
      inFolder: given["in-folder"],
      delivery: deliveryIn(given),
      worktree: flags.worktree ?? followed?.worktree?.name,
    },
    host: { harness: installed?.length === 0 ? harnessOrAdvice : harnessFor, logLevel: options["log-level"] },
    installed,
    shown: shownBy(layers),
  };
}

export function shownBy(layers: readonly Options[]): Shown {
  const { stream, explain } = layers.reduce(overlay, {});
  return { stream, explain };
}

function pointToGoalyrc(cwd: string): void {
  const file = goalyrcOf(cwd);
  if (file) printLines(process.stderr, [`${fromHome(file)} is not read; \`twokey init\` converts it to a twokey.yml.`]);
}
