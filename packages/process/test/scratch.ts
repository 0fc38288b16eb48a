import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { runProcess } from "../src/index.ts";

export const onLinux = process.platform === "linux";

/** A folder for one test, with ways to run shell scripts in it and to follow the processes they start. */
export function scratch() {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "twokey-process-")));
  const path = (name) => join(cwd, name);
  const read = (name) => readFileSync(path(name), "utf8");
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  return {
    cwd,
    path,
    read,
    sh: (script, options = {}) =>
      runProcess({ command: "sh", args: ["-c", script], cwd, env: { PATH: process.env.PATH }, ...options }),
    /** The id of the `sleeper` with this name, once it runs. */
    pidOf: (name) => vi.waitUntil(() => existsSync(path(name)) && Number(read(name)), { timeout: 20_000 }),
  };
}

/** Shell text that starts a background process behind `prefix`, and waits until it has written its id to `name`. */
export function sleeper(name, prefix = "") {
  return `(${prefix} /bin/sh -c 'echo $$ > ${name}; exec sleep 30' &); until [ -s ${name} ]; do sleep 0.01; done;`;
}

export function isAlive(pid) {
  try {
    if (onLinux) return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).includes("Z");
  } catch {
    return false;
  }
}
