import fs from "node:fs";
import { expect, test } from "vitest";
import { checkNode, checkProcesses } from "../../apps/cli/src/commands/doctor/machine.ts";
import { bare } from "./bare.ts";

function install(scenario, name, version, status = "exit 9") {
  const script = `echo "${name} $*" >> "$DESK/calls"\n[ "$1" = --version ] && echo ${version} && exit\n${status}`;
  scenario.write(`../bin/${name}`, `#!/bin/sh\n${script}\n`);
}

async function doctor(scenario) {
  const { code, json, stdout } = await scenario.twokey("doctor", "--json");
  return { code, stdout, ...Object.fromEntries(json.checks.map((check) => [check.name, check])) };
}

test("faults that would not stop a run are warnings, and no secret or account is shown", async () => {
  const scenario = bare({ env: { GEMINI_API_KEY: "short" } });
  install(scenario, "claude", "9.0.0", `echo '{"loggedIn": true, "email": "me@example.com"}'`);
  install(scenario, "codex", "9.0.0", "echo 'Not logged in' >&2; exit 1");
  install(scenario, "gemini", "9.0.0");
  install(scenario, "bwrap", "0.8.0", "echo 'no user namespaces' >&2; exit 1");
  const found = await doctor(scenario);
  expect(found).toMatchObject({
    code: 0,
    claude: { status: "ok", detail: "9.0.0, logged in" },
    codex: { status: "warn", fix: expect.stringContaining("codex login") },
    gemini: { status: "ok", detail: expect.stringContaining("GEMINI_API_KEY is set") },
    sandbox: { status: "warn", detail: expect.stringContaining("no user namespaces") },
  });
  expect(found.stdout).not.toMatch(/short|example\.com/);
  expect(scenario.has("../state")).toBe(false);

  scenario.write("twokey.yml", "harness: codex\n");
  expect(await doctor(scenario)).toMatchObject({ code: 1, codex: { status: "fail" }, config: { status: "ok" } });
});

test("a CLI too old to have a status command is not given those words as a prompt", async () => {
  const scenario = bare();
  install(scenario, "claude", "1.0.0");
  expect(await doctor(scenario)).toMatchObject({ code: 1, claude: { fix: expect.stringContaining("upgrade") } });
  expect(scenario.read("../desk/calls")).not.toContain("auth");
});

test("with no agent, no git and no place for state, each is named with its fix", async () => {
  const scenario = bare();
  fs.rmSync(`${scenario.top}/bin/git`);
  scenario.write("../state", "a file");
  const failed = { status: "fail", fix: expect.stringMatching(/install|TWOKEY_HOME/) };
  expect(await doctor(scenario)).toMatchObject({ code: 1, agent: failed, git: failed, state: failed });
});

test("a wrong config key is named with its line", async () => {
  const { code, stdout } = await bare({ files: { "twokey.yml": "stream: true\nexplian: true\n" } }).twokey("doctor");
  expect([code, stdout]).toEqual([1, expect.stringMatching(/twokey\.yml:2.*\n.*Fix: did you mean "explain"/)]);
});

test("an old Node fails, and macOS is told what is best effort", () => {
  expect(["20.9.0", "20.19.0", "100.0.0"].map((version) => checkNode(version).status)).toEqual(["fail", "ok", "ok"]);
  expect(checkProcesses("darwin")).toMatchObject([{ status: "info", detail: expect.stringContaining("best effort") }]);
});
