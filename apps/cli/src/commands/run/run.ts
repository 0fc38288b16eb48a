import path from "node:path";
import { type Settings, UsageError } from "@twokey/core";
import type { Project } from "@twokey/core/internal";
import { type Host, resumeRun, startRun } from "@twokey/engine";
import type { RunResult } from "@twokey/runs";
import { optionsFor, overlay } from "../../agents/layers.ts";
import { harnessFor } from "../../harnesses.ts";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { OPTION_NAMES, optionOf } from "../../options/table.ts";
import { describeAgents } from "../../terminal/agents.ts";
import { attend } from "../../terminal/attend.ts";
import { printLines } from "../../terminal/print.ts";
import { loadConfig } from "../../trust/load-config.ts";
import { requirePerson } from "../runs/person.ts";
import { scaleFrom, withoutDirective } from "../scale.ts";
import { deliveryIn, notifying } from "./deliver.ts";
import { dryRun } from "./dry-run.ts";
import { type NewRun, newRun, shownBy } from "./request.ts";
import { sandboxFrom } from "./sandbox.ts";
import { settingsFrom } from "./settings.ts";

export async function run(typed: Options, positional: string | undefined): Promise<number> {
  const cwd = process.cwd();
  const flags = withPathsFrom(cwd, typed);
  if (flags.resume !== undefined) return resume(flags.resume, flags, positional);
  if (flags.note !== undefined)
    throw new UsageError("--note goes with --resume; for a new run, put the advice in the goal");
  if (flags.waive !== undefined) throw new UsageError("--waive goes with --resume; a new run has no findings yet");
  if (flags.approve) throw new UsageError("--approve goes with --resume; a new run has changed no test yet");

  return launch(await newRun(flags, positional), flags);
}

export function launch(made: NewRun, flags: Options): Promise<number> {
  const { request, installed, shown } = made;
  if (flags["dry-run"]) return dryRun(request, flags);
  return attend({ json: flags.json, attended: flags.attended, installed, shown }, (terminal) => start(made, terminal));
}

export function start({ request, host }: NewRun, terminal: Omit<Host, "harness">): Promise<RunResult> {
  return notifying(terminal, (watching) => startRun({ ...request, onWorktreeEnv }, { ...watching, ...host }));
}

/** So that an active virtual environment, for one, is the worktree's own. */
function onWorktreeEnv(changes: Record<string, string | undefined>): void {
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
}

async function resume(id: string, flags: Options, positional: string | undefined): Promise<number> {
  const frozen = OPTION_NAMES.find(
    (name) =>
      flags[name] !== undefined && (optionOf(name).scope === "bar" || /^(?:goal|issue|from-run|recontract)/.test(name)),
  );
  if (frozen || positional !== undefined) {
    throw new UsageError(
      `${frozen ? `--${frozen}` : "a new goal"} would move the bar, which was frozen at Seal; drop it, advise the worker with --note, or start a new run`,
    );
  }
  if (flags["dry-run"])
    throw new UsageError(`--dry-run does not go with --resume; \`twokey runs show ${id}\` shows the run`);
  if (flags.waive) requirePerson("waive a finding");
  if (flags.approve) requirePerson("approve an amendment");
  const { waive, approve, worktree, "in-folder": inFolder } = flags;
  const { text: note, asked } = withoutDirective(flags.note ?? "", flags, "note");
  const adjust = async (stored: Settings, { root, folder }: Project) => {
    const options = overlay(optionsFor(stored), flags);
    const places = { cwd: path.join(root, folder), root };
    const harness = options.harness ?? stored.worker.harness;
    const scale = scaleFrom([{ ...flags, ...asked }], stored.mode);
    const settings = {
      ...stored,
      ...scale,
      ...(await settingsFrom({ ...options, harness }, { flags, places, stored })),
      sandbox: sandboxFrom([flags], { stored: stored.sandbox }),
    };
    const agents = describeAgents(settings);
    if (agents !== describeAgents(stored))
      printLines(process.stderr, [`The agents are now: ${agents}`, `Before: ${describeAgents(stored)}`]);
    return settings;
  };
  // The worker may have broken the file, which must not stop a resume.
  const config = await loadConfig(process.cwd(), { uses: [] }).catch(() => []);
  return attend({ ...flags, shown: shownBy([...config, flags]) }, (terminal) =>
    notifying(terminal, (host) =>
      resumeRun(
        {
          id,
          cwd: process.cwd(),
          adjust,
          note,
          waive,
          approve,
          worktree,
          inFolder,
          delivery: deliveryIn(flags),
          onWorktreeEnv,
        },
        { ...host, harness: harnessFor, logLevel: flags["log-level"] },
      ),
    ),
  );
}
