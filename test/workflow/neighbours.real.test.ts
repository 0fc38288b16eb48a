import { expect, test } from "vitest";
import { expectDone, Scenario } from "../support/scenario.ts";

test("a run points to a .goalyrc, and init converts it and says what it has left out", async () => {
  const goalyrc = {
    "verify-cmd": "sh check.sh",
    "budget-wall-ms": 90_000,
    "best-of": 2,
    mode: "hands-off",
    "judge-model": "m",
    "delta-verify": true,
  };
  const scenario = new Scenario({ files: { ".goalyrc": `\uFEFF${JSON.stringify(goalyrc)}` } });
  const dryRun = () => scenario.twokey("a goal", ...scenario.agentFlags, "--dry-run", "--json");
  expect((await dryRun()).stderr).toContain("`twokey init` converts it");
  expect(scenario.sh("twokey init")).toContain("without delta-verify");
  expect((await dryRun()).json.error.message).toContain("twokey trust");
  scenario.sh("twokey trust");
  expect((await dryRun()).json).toMatchObject({
    contract: { checks: [{ run: "sh check.sh" }] },
    settings: { budgetTimeMs: 90_000, candidates: 2, autonomous: true, roles: { judge: { model: "m" } } },
  });
});

test("a task with a handoff and no body is an agent's, and its artifact is put to the operator", async () => {
  const task =
    "---\noutputs: [data.json]\nhandoff:\n  artifact: report.html\n  generate: Sum it up in report.html.\n---\n";
  const files = { "book/playbook.yml": "name: book\n", "book/tasks/report/TASK.md": task };
  const scenario = new Scenario({ files, worker: "echo 1 > data.json; echo REPORT > report.html" });
  const { json } = await scenario.twokey("playbook", "run", "book", ...scenario.agentFlags, "-d", "--json");
  expect(scenario.prompts("worker")[0]).toContain("Sum it up");
  expect(json.reason.code).toBe("blocked");
  expect(scenario.read(/hands over (\S+)\. /.exec(json.reason.quote)[1])).toBe("REPORT\n");
  expect(expectDone(await scenario.resume("--note", "Approved.")).changes).toHaveLength(2);
});

test("init leaves the agent to the user's own config", async () => {
  const scenario = new Scenario({
    files: { "../bin/claude": "#!/bin/sh\necho 99.0.0\n", "../home/.config/twokey/twokey.yml": "harness: codex\n" },
  });
  await scenario.twokey("init");
  expect(scenario.read("twokey.yml")).not.toMatch(/^harness:/m);
});

test("doctor leads to the output of an install that failed", async () => {
  const scenario = new Scenario({
    files: {
      "package.json": '{ "devDependencies": { "absent": "1.0.0" } }',
      "package-lock.json": "{}",
      "../bin/npm": "#!/bin/sh\necho no such package; exit 1\n",
    },
  });
  const { json } = await scenario.twokey(
    "doctor",
    "--checks",
    "--verify-cmd",
    "true",
    ...scenario.agentFlags,
    "--json",
  );
  const [log] = /\/\S+\.log/.exec(json.checks.find(({ name }) => name === "setup").fix);
  expect(scenario.read(log)).toContain("no such package");
});
