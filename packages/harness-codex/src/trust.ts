import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parse } from "smol-toml";
import * as z from "zod";

const Config = z.object({ projects: z.record(z.string(), z.object({ trust_level: z.string().optional() })) });

/** Codex loads a project's own `.codex` only if the user's config trusts its path. */
export function isTrusted(project: string): boolean {
  const file = path.join(process.env.CODEX_HOME || path.join(os.homedir(), ".codex"), "config.toml");
  try {
    return (
      Config.parse(parse(new TextDecoder().decode(fs.readFileSync(file)))).projects[project]?.trust_level === "trusted"
    );
  } catch {
    // Codex itself reports a config that cannot be read.
    return false;
  }
}

/** The setting that gives these folders a level of trust for one call. */
export function trustSetting(folders: Iterable<string>, level: "trusted" | "untrusted"): string {
  const entries = [...new Set(folders)].map((folder) => `${JSON.stringify(folder)}={trust_level="${level}"}`);
  return `projects={${entries.join(",")}}`;
}
