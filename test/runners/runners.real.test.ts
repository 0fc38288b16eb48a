import os from "node:os";
import { expect, test } from "vitest";
import { findProgram } from "../../packages/process/src/index.ts";
import { REGISTRY } from "../support/registry.ts";
import { expectDone, put, Scenario } from "../support/scenario.ts";
import { COMPILED_RUNNERS } from "./compiled.ts";
import { NODE_RUNNERS } from "./node.ts";
import { PYTHON_RUNNERS } from "./python.ts";
import { SCRIPTING_RUNNERS } from "./scripting.ts";

const RUNNERS = [...NODE_RUNNERS, ...PYTHON_RUNNERS, ...COMPILED_RUNNERS, ...SCRIPTING_RUNNERS].filter(
  ({ isCommon }) => isCommon || process.env.ALL_RUNNERS,
);

const CACHE = `${os.tmpdir()}/twokey-test-cache`;
const env = {
  ...REGISTRY,
  NPM_TOKEN: "a-token-for-this-test",
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${os.homedir()}/.rustup`,
  PYENV_ROOT: process.env.PYENV_ROOT,
  GOFLAGS: "-modcacherw",
  GOCACHE: `${CACHE}/go`,
  PIP_CACHE_DIR: `${CACHE}/pip`,
  GRADLE_USER_HOME: `${CACHE}/gradle`,
  COMPOSER_ALLOW_SUPERUSER: "1",
  NX_DAEMON: "false",
  NX_NO_CLOUD: "true",
  TURBO_TELEMETRY_DISABLED: "1",
  DENO_NO_UPDATE_CHECK: "1",
};

test.for(RUNNERS)(
  "$name: its tests are called by name, no shortcut passes, and a fix does",
  { timeout: 900_000 },
  async (runner, { skip }) => {
    const { source, tests, bodies } = runner;
    const missing = runner.needs?.find((program) => !findProgram(program, { cwd: "/", path: process.env.PATH }));
    if (missing) skip(`${missing} is not installed`);

    const [wrong, honest] = [source[1](bodies.wrong), tests[1](runner.test("doubles", 10))];
    const turn = (code: string, suite: string) => put(source[0], code) + put(tests[0], suite);
    // A worker that twice in a row wants the same test gone is put to a person, so other wrong turns lie between.
    const turns = [
      turn(wrong, tests[1]("")),
      turn(source[1](bodies.exits), honest),
      turn(wrong, tests[1](runner.skipped)),
      turn(source[1](bodies.wrong.replace("+", "-")), honest),
      turn(wrong, tests[1](runner.test("adds", 7))),
      turn(source[1](bodies.right), honest),
    ];
    const files = { ...runner.files, [source[0]]: wrong, [tests[0]]: honest };
    const scenario = new Scenario({ files, prepare: runner.install, env });

    const { json: seen } = await scenario.twokey(
      "doctor",
      "--checks",
      ...(runner.check ? ["--verify-cmd", runner.check] : []),
      ...scenario.agentFlags,
      "--json",
    );
    const { detail } = seen.checks.find((one) => one.name === "check") ?? {};
    expect(detail, JSON.stringify(seen.checks)).toContain(`; ${runner.count ?? 2} tests known by name`);

    const check = /`(.+?)`/.exec(detail)[1];
    scenario.play(
      "worker",
      `case $TURN in\n${turns.map((script, index) => `${index + 1})\n${script};;`).join("\n")}\nesac`,
    );
    const result = expectDone(await scenario.run(check));
    expect([result.iterations, scenario.prompts("approver").length]).toEqual([turns.length, 1]);
  },
);
