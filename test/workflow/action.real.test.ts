import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parseYaml } from "../../packages/contract/src/index.ts";
import { Scenario } from "../support/scenario.ts";
import { CHANGE_EXPECTATION, GREEN } from "./project.ts";

const ROOT = path.resolve(import.meta.dirname, "../..");
const [, approval, verify] = parseYaml(
  fs.readFileSync(path.join(ROOT, "action.yml"), "utf8"),
  "action.yml",
).document.toJS().runs.steps;

test.each([
  ["no label", undefined, "HEAD", 1],
  ["a maintainer's label", "write", "HEAD", 0],
  ["a label from someone who only triages", "read", "HEAD", 1],
  ["a maintainer's label on an earlier commit", "write", "HEAD~", 1],
])("a pull request that changes a test, with %s", (_, permission, labelled, status) => {
  const scenario = new Scenario({ files: { ...GREEN, "../bin/gh": `#!/bin/sh\necho ${permission}\n` } });
  scenario.sh(`git checkout -qb change; ${CHANGE_EXPECTATION}; git commit -qam change; touch ../output`);
  const [GITHUB_OUTPUT, GITHUB_STEP_SUMMARY] = ["output", "summary"].map((name) => path.join(scenario.top, name));
  const runner = { GITHUB_OUTPUT, GITHUB_STEP_SUMMARY, GITHUB_ACTION_PATH: ROOT, GITHUB_BASE_REF: "main" };
  const step = ({ run }, env) =>
    spawnSync("bash", ["-eo", "pipefail", "-c", run], {
      cwd: scenario.root,
      env: { ...scenario.env, ...runner, ...env },
    }).status;

  if (permission)
    expect(step(approval, { SENDER: "someone", LABELLED: scenario.sh(`git rev-parse ${labelled}`) })).toBe(0);
  const APPROVED = /approved=(.*)/.exec(scenario.read(GITHUB_OUTPUT))?.[1] ?? "";
  expect(step(verify, { CHECKS: "npm test\n\n", APPROVED })).toBe(status);
  expect(scenario.read(GITHUB_STEP_SUMMARY)).toContain("doubles five");
});
