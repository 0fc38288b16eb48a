import fs from "node:fs";
import { UsageError } from "@twokey/core";
import { ingestSpawnDir } from "@twokey/spawn";
import type { Options } from "../../options/parse.ts";
import { printJson } from "../../terminal/print.ts";

export async function ingest(options: Options, spawnDir = process.env.TWOKEY_SPAWN_DIR): Promise<number> {
  const templatesDir = options.templates ?? process.env.TWOKEY_TEMPLATES;
  if (!spawnDir || !templatesDir)
    throw new UsageError("`twokey spawn ingest` needs both folders: twokey spawn ingest DIR --templates DIR");
  const running = isRunningIn(spawnDir) ? { vars: taskVars() } : undefined;
  const { status, ...result } = await ingestSpawnDir({ spawnDir, templatesDir, dryRun: options["dry-run"], running });
  if (options.json) printJson(result);
  else process.stdout.write(status);
  return result.rejected > 0 ? 1 : 0;
}

/** A person may set TWOKEY_SPAWN_DIR for `spawn add`, so that alone does not show a run. */
function isRunningIn(spawnDir: string): boolean {
  const { TWOKEY_SPAWN_DIR: own, TWOKEY_TASK, TWOKEY_TASK_FILE } = process.env;
  if (!own || !(TWOKEY_TASK || TWOKEY_TASK_FILE) || ![own, spawnDir].every(fs.existsSync)) return false;
  return fs.realpathSync(own) === fs.realpathSync(spawnDir);
}

function taskVars(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value = ""]) =>
      name.startsWith("TWOKEY_VAR_") ? [[name.slice("TWOKEY_VAR_".length), value]] : [],
    ),
  );
}
