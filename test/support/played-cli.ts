import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { type Harness, runTurn } from "../../packages/harness-kit/src/index.ts";

/** What a script prints: events as JSON Lines, and strings as they are. */
export function print(...events: (object | string)[]): string {
  const lines = events.map((event) => (typeof event === "string" ? event : JSON.stringify(event)));
  return `cat <<'END'\n${lines.join("\n")}\nEND\n`;
}

/** Reads the recordings in the `fixtures` folder beside a test. */
export function recordingsBeside(testUrl: string) {
  const text = (name: string) => fs.readFileSync(new URL(`fixtures/${name}.jsonl`, testUrl), "utf8");
  const events = (name: string) => JSON.parse(`[${text(name).trim().replaceAll("\n", ",")}]`);
  return { text, events, play: (name: string) => print(...events(name)) };
}

/** Puts a shell script on PATH in place of the harness's CLI. It notes how it was called, and then runs `script`. */
export function playedCli(harness: Harness, script: string) {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-played-")));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(cwd, { recursive: true });
  });
  const preamble = `#!/bin/sh\necho "$*" >> calls; env > env; cat > prompt\n`;
  fs.writeFileSync(path.join(cwd, harness.name), preamble + script, { mode: 0o755 });
  vi.stubEnv("PATH", `${cwd}:/usr/bin:/bin`);
  const file = (name: string) => path.join(cwd, name);
  const read = (name: string) => (fs.existsSync(file(name)) ? fs.readFileSync(file(name), "utf8") : "");
  const lines = (name: string) => read(name).split("\n").filter(Boolean);
  const usual = { prompt: "fix it", cwd, role: "worker", access: "write", signal: new AbortController().signal };
  const events = [];
  return {
    cwd,
    read,
    events,
    calls: () => lines("calls"),
    env: () => Object.fromEntries(lines("env").map((line) => line.split(/=(.*)/, 2))),
    turn: (request = {}) => runTurn(harness, { ...usual, ...request }, (event) => events.push(event)),
  };
}
