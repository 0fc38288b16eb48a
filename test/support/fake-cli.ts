import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { runTurn } from "../../packages/harness-kit/src/index.ts";

/** Shell that prints these events. */
export const print = (...events) => `cat <<'END'\n${events.map((event) => JSON.stringify(event)).join("\n")}\nEND\n`;

/** What a real CLI printed, from the `fixtures` beside a test. */
export function recordingsIn(testFolder: string) {
  const fixture = (name) => join(testFolder, "fixtures", `${name}.jsonl`);
  const recorded = (name) => readFileSync(fixture(name), "utf8");
  return {
    recorded,
    play: (name) => `cat '${fixture(name)}';`,
    eventsOf: (name) => recorded(name).trim().split("\n").map(JSON.parse),
  };
}

/** Puts the harness's CLI on PATH as a script, which notes its arguments, environment and input, then runs `script`. */
export function fakeCli(harness, script: string, version = "99.0.0") {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "twokey-fake-cli-")));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(cwd, { recursive: true });
  });
  const preamble = `#!/bin/sh
[ "$1" = --version ] && exec echo '${version}'
cd '${cwd}'; printf '[%s]' "$@" >> calls; echo >> calls; env > env; cat > prompt
`;
  writeFileSync(join(cwd, harness.name), preamble + script, { mode: 0o755 });
  vi.stubEnv("PATH", `${cwd}:/usr/bin:/bin`);
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const defaults = { prompt: "fix it", cwd, role: "worker", access: "write", signal: new AbortController().signal };
  const turn = (request?, onEvent?) => runTurn(harness, { ...defaults, ...request }, onEvent);
  return {
    cwd,
    read,
    turn,
    calls: () => read("calls").trim().split("\n"),
    /** Those of these variables that reach the CLI when they are set. */
    async inherits(names: string[]) {
      for (const name of names) vi.stubEnv(name, "dummy");
      await turn();
      return names.filter((name) => read("env").split("\n").includes(`${name}=dummy`));
    },
  };
}
