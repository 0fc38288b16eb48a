import path from "node:path";
import { UsageError } from "@twokey/core";
import { listOf } from "@twokey/core/internal";
import { findProgram } from "@twokey/process";
import { oneLine } from "@twokey/runs/internal";
import { configFiles, foldersOfProject } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { fromHome } from "../../terminal/text.ts";
import { guardedKeys } from "../../trust/guarded-keys.ts";
import { grantTrust } from "../../trust/record.ts";
import { HOOK_HOSTS } from "../hook/hosts.ts";
import { requirePerson } from "../runs/person.ts";
import { writeFirstConfig } from "./first-config.ts";
import { settleHooks } from "./hooks.ts";
import { type Outcome, settleSkills } from "./install.ts";
import { harnessesIn, KIT } from "./kit.ts";

export async function init(options: Options): Promise<number> {
  const { skills, hooks, remove = false, force = false, harness, json, "dry-run": dryRun = false } = options;
  if ((remove && !skills && !hooks) || (force && !skills))
    throw new UsageError(
      `--${force ? "force goes with --skills" : "remove goes with --skills or --hooks"}; twokey never replaces or removes a config`,
    );
  const cwd = process.cwd();
  const root = skills || hooks ? (foldersOfProject(cwd).at(-1) ?? cwd) : cwd;
  const harnesses = skills ? harnessesIn(harness) : [];
  const files = [
    ...(hooks ? await initHooks(root, options) : []),
    ...(skills ? settleSkills(root, KIT, { harnesses, remove, force, dryRun }) : []),
    ...(skills || hooks ? [] : [await writeFirstConfig(cwd, { harness, dryRun })]),
  ];
  if (json) printJson({ root, dryRun, files });
  else {
    printLines(process.stdout, [
      `${dryRun ? "A dry run, so nothing is written in" : "In"} ${fromHome(root)}:`,
      ...files.map(({ action, path, note }) => `  ${action.padEnd(10)}${oneLine(note ? `${path} (${note})` : path)}`),
      ...(files.length === 0 ? ["  nothing of twokey's is installed"] : []),
    ]);
  }
  return 0;
}

/** The hooks run the checks of the project's config, so that is written if need be, and trusted. */
async function initHooks(
  root: string,
  { harness, remove = false, "dry-run": dryRun = false }: Options,
): Promise<Outcome[]> {
  requirePerson("install hooks");
  const known = Object.keys(HOOK_HOSTS);
  const names = harness?.toLowerCase().match(/[^\s,]+/g) ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown)
    throw new UsageError(`${unknown} has no hook that can send it back; give --harness any of ${known.join(",")}`);
  const files = settleHooks(root, names, { remove, dryRun });
  if (remove) return files;

  const cwd = process.cwd();
  const written = await writeFirstConfig(cwd, { dryRun });
  const config = (await configFiles(cwd)).find(({ isProjects }) => isProjects);
  if (!config || dryRun) return [...files, written];
  const keys = await guardedKeys(config);
  grantTrust(config.file, keys);
  const { "verify-cmd": checks, contract = "" } = config.options;
  const notes = [
    `now trusted${keys.length > 0 ? `, with its ${listOf(keys.map(({ name }) => name))}` : ""}`,
    checks || contract
      ? `the hooks check: ${checks?.join(", ") ?? contract}`
      : "give it a verify-cmd, or the hooks have nothing to check",
    ...(findProgram("twokey", { cwd, path: process.env.PATH })
      ? []
      : ["put twokey on PATH, where the agents look for it"]),
  ];
  return [...files, { ...written, path: path.relative(root, config.file), note: notes.join("; ") }];
}
