import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Install } from "./recipe.ts";
import { loopbackOnly, SYSTEM_PATH } from "./sealed.ts";

const CACHE = join(tmpdir(), "twokey-agents");

/** Installs pinned packages once per machine, and returns the folders for PATH. */
export function installed({ packages, scripts = [], bin = [".bin"] }: Install): string[] {
  const key = createHash("sha256")
    .update(JSON.stringify([packages, scripts]))
    .digest("hex");
  const folder = join(CACHE, `${packages[0].replace(/[^\w.]+/g, "-").replace(/^-/, "")}-${key.slice(0, 8)}`);
  if (!existsSync(folder)) install(folder, packages, scripts);
  return bin.map((name) => join(folder, "node_modules", name));
}

function install(folder: string, packages: string[], scripts: string[]): void {
  mkdirSync(CACHE, { recursive: true });
  // Installed aside and then renamed, so that a test running at the same time never sees half of it.
  const staging = mkdtempSync(`${folder}-`);
  try {
    const flags = ["--prefix", staging, "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags, ...packages], { cwd: staging, stdio: "pipe" });
    for (const script of scripts) {
      const file = join(staging, "node_modules", script);
      const env = { PATH: SYSTEM_PATH, HOME: staging };
      execFileSync("/usr/bin/env", [...loopbackOnly(), process.execPath, file], {
        cwd: dirname(file),
        env,
        stdio: "pipe",
      });
    }
    renameSync(staging, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
