import path from "node:path";
import { MAIN_TASK, type Project, type Settings, UsageError } from "@twokey/core";
import { type Host, previewRun, type RunRequest, resumeRun, startRun } from "@twokey/engine";
import { optionsFor, overlay } from "../../agents/layers.ts";
import { DEFAULT_HARNESS, harnessFor, harnessOrAdvice, installedClis } from "../../harnesses.ts";
import { foldersOfProject, loadConfig, withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { OPTION_NAMES, optionOf } from "../../options/table.ts";
import { describeAgents } from "../../terminal/agents.ts";
import { attend } from "../../terminal/attend.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { sealLines } from "../../terminal/seal.ts";
import { paletteFor } from "../../terminal/text.ts";
import { readGoal } from "./goal.ts";
import { settingsFrom } from "./settings.ts";

export async function run(typed: Options, positional: string | undefined): Promise<number> {
  const cwd = process.cwd();
  const flags = withPathsFrom(cwd, typed);
  if (flags.resume !== undefined) return resume(flags.resume, flags, positional);
  if (flags.note !== undefined)
    throw new UsageError("--note goes with --resume; for a new run, put the advice in the goal");

  const goal = await readGoal(flags, positional);
  const layers = [...(await loadConfig(cwd)), flags];
  const options = { ...layers.reduce(overlay, {}), plugin: layers.flatMap((layer) => layer.plugin ?? []) };
  const checks = options["verify-cmd"] ?? [];
  if (checks.length === 0)
    throw new UsageError('there is no check to show that the goal is met; add one, such as --verify-cmd "npm test"');
  const installed = options.harness === undefined ? installedClis(cwd) : undefined;
  const harness = options.harness ?? installed?.[0] ?? DEFAULT_HARNESS;
  const places = { cwd, root: foldersOfProject(cwd).at(-1) ?? cwd };
  const request: RunRequest = {
    cwd,
    contract: {
      goal,
      checks,
      setup: options["setup-cmd"],
      build: options["build-cmd"],
      protect: layers.flatMap((layer) => layer.protect ?? []),
      unprotect: layers.flatMap((layer) => layer.unprotect ?? []),
      env: layers.flatMap((layer) => layer["pass-env"] ?? []),
      inPlace: options["verify-in-place"],
    },
    settings: await settingsFrom({ ...options, harness }, { flags, places }),
  };
  if (flags["dry-run"]) return dryRun(request, flags);
  return attend({ json: flags.json, installed }, (host) =>
    startRun(request, { ...hostFor(host, options), ...(installed?.length === 0 && { harness: harnessOrAdvice }) }),
  );
}

function resume(id: string, flags: Options, positional: string | undefined): Promise<number> {
  const frozen = OPTION_NAMES.find(
    (name) => flags[name] !== undefined && (optionOf(name).scope === "bar" || name.startsWith("goal")),
  );
  if (frozen || positional !== undefined) {
    throw new UsageError(
      `${frozen ? `--${frozen}` : "a new goal"} would move the bar, which was frozen at Seal; drop it, advise the worker with --note, or start a new run`,
    );
  }
  if (flags["dry-run"])
    throw new UsageError(`--dry-run does not go with --resume; \`twokey runs show ${id}\` shows the run`);
  const adjust = async (stored: Settings, { root, folder }: Project) => {
    const options = overlay(optionsFor(stored), flags);
    const places = { cwd: path.join(root, folder), root };
    const harness = options.harness ?? stored.worker.harness;
    const settings = { ...stored, ...(await settingsFrom({ ...options, harness }, { flags, places, stored })) };
    const agents = describeAgents(settings);
    if (agents !== describeAgents(stored))
      printLines(process.stderr, [`The agents are now: ${agents}`, `Before: ${describeAgents(stored)}`]);
    return settings;
  };
  return attend(flags, (host) => resumeRun({ id, cwd: process.cwd(), adjust, note: flags.note }, hostFor(host, flags)));
}

async function dryRun(request: RunRequest, { json }: Options): Promise<number> {
  const { settings, ...preview } = await previewRun(request, { harness: harnessFor });
  const { contract, contractHash, ...bar } = preview;
  const tasks = [{ id: MAIN_TASK, owns: [], dependsOn: [] }];
  if (json)
    printJson({
      goal: contract.goal,
      candidates: 1,
      tasks,
      gates: contract.gates,
      contractHash,
      contract,
      settings,
      bar,
    });
  else
    printLines(process.stdout, [
      ...sealLines(preview, settings, paletteFor(process.stdout)),
      "",
      "This was a dry run: nothing ran.",
    ]);
  return 0;
}

function hostFor(terminal: Omit<Host, "harness">, options: Options): Host {
  return { ...terminal, harness: harnessFor, logLevel: options["log-level"] };
}
