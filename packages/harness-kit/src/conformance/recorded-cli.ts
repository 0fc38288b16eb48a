import fs from "node:fs";
import path from "node:path";
import type { Usage } from "@twokey/core";
import type { Harness } from "../harness.ts";
import type { ConformanceSubject, Scene } from "./subject.ts";

/** What a real CLI printed in one call. */
export interface Recording {
  stdout: string;
  stderr?: string;
  exitCode?: number;
}

export interface RecordedCli {
  harness: Harness;
  /** The program that the harness looks for on PATH. */
  command: string;
  /** A turn that succeeded. Its `reply` must stand in `stdout` in one piece. */
  success: Recording & { reply: string; usage?: Usage };
  rejectedKey?: Recording;
  rateLimit?: Recording;
}

const NOISE = [
  '{"type":"from-a-later-version"}',
  '{"type":',
  "Update available!",
  "{}",
  "[1]",
  '{"type":null}',
  "",
].join("\n");

/** Stands in for a CLI with a script that prints what the real one printed. */
export function recordedCli(cli: RecordedCli): ConformanceSubject {
  return {
    without: [...(cli.rejectedKey ? [] : ["reject-key" as const]), ...(cli.rateLimit ? [] : ["limit" as const])],
    stage(scene, folder) {
      const own = (name: string) => path.join(folder, name);
      const read = (name: string) => (fs.existsSync(own(name)) ? fs.readFileSync(own(name), "utf8") : "");
      const { stdout, stderr = "", exitCode = 0 } = recordingOf(scene, cli);
      const ending = scene.act === "hang" ? "exec sleep 600" : `cat stdout; cat stderr >&2; exit ${exitCode}`;
      fs.writeFileSync(own("stdout"), stdout);
      fs.writeFileSync(own("stderr"), stderr);
      fs.writeFileSync(own(cli.command), `#!/bin/sh\ncd "\${0%/*}"; echo $$ > pid; cat > heard\n${ending}\n`, {
        mode: 0o755,
      });
      return {
        harness: cli.harness,
        request: { env: { PATH: `${folder}:/usr/bin:/bin` } },
        usage: cli.success.usage,
        heard: () => read("heard"),
        isBusy: () => isAlive(Number(read("pid"))),
      };
    },
  };
}

function recordingOf(scene: Scene, { success, rejectedKey, rateLimit }: RecordedCli): Recording {
  const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
  switch (scene.act) {
    case "reply": {
      const stdout = success.stdout.replaceAll(inJson(success.reply), inJson(scene.text));
      return { ...success, stdout: scene.noisy ? `${NOISE}${stdout.replaceAll("\n", `\r\n${NOISE}`)}` : stdout };
    }
    case "garble":
      return { stdout: `${NOISE}${success.stdout.replaceAll('"', "'")}` };
    case "break-off":
      return { stdout: success.stdout.slice(0, success.stdout.indexOf(inJson(success.reply)) + 1) };
    case "reject-key":
      return rejectedKey ?? success;
    case "limit":
      return rateLimit ?? success;
    case "crash":
    case "hang":
      return { stdout: "", stderr: "out of memory\n", exitCode: 1 };
  }
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
