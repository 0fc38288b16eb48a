import { UsageError } from "@twokey/core";
import { oneLine } from "@twokey/runs/internal";
import { foldersOfProject } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { fromHome } from "../../terminal/text.ts";
import { writeFirstConfig } from "./first-config.ts";
import { settleSkills } from "./install.ts";
import { harnessesIn, KIT } from "./kit.ts";

export function init(options: Options): number {
  const { skills, remove = false, force = false, harness, json, "dry-run": dryRun = false } = options;
  if (!skills && (remove || force))
    throw new UsageError(
      `--${remove ? "remove" : "force"} goes with --skills; twokey never replaces or removes a config`,
    );
  const cwd = process.cwd();
  const root = skills ? (foldersOfProject(cwd).at(-1) ?? cwd) : cwd;
  const files = skills
    ? settleSkills(root, KIT, { harnesses: harnessesIn(harness), remove, force, dryRun })
    : [writeFirstConfig(cwd, { harness, dryRun })];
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
