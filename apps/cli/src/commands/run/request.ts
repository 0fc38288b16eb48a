import { UsageError } from "@twokey/core";
import type { Host, RunRequest } from "@twokey/engine";
import { showRun } from "@twokey/runs";
import { optionsFor, overlay } from "../../agents/layers.ts";
import { DEFAULT_HARNESS, harnessFor, harnessOrAdvice, installedClis, usableClis } from "../../harnesses.ts";
import { foldersOfProject } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import type { Shown } from "../../terminal/progress.ts";
import { loadConfig } from "../../trust/load-config.ts";
import { planFrom, scaleFrom, withoutDirective } from "../scale.ts";
import { contractFrom } from "./bar.ts";
import { deliveryIn } from "./deliver.ts";
import { readGoal } from "./goal.ts";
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
  const own: Options[] = brought ? [{ phased: true }, brought.defaults] : [];
  const layers = [...(await loadConfig(cwd)), ...own, flags];
  const source = await contractFrom(layers, places.root);
  const isGoalGiven = positional !== undefined || flags.goal !== undefined || flags["goal-file"] !== undefined;
  const { text: goal, asked } =
    isGoalGiven || (brought?.goal ?? source.goal ?? recontract) === undefined
      ? withoutDirective(await readGoal(flags, positional), flags, "goal")
      : { text: brought?.goal ?? source.goal, asked: {} };
  const plan = await planFrom(layers);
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
      contract: { ...source, goal },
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
