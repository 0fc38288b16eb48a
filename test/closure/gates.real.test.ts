import { expect, test } from "vitest";
import { ACCEPT, expectDone } from "../support/scenario.ts";
import { Crew, WRITE_OWN } from "../wave/crew.ts";
import { agent, section, wave, writer } from "./wave-text.ts";

const STEWARDS = [
  agent("A0", ["reviews/qa.md"]),
  agent("A7", ["reviews/security.md"], { sections: { Capabilities: ["security-review"] } }),
];
const launch = async (app: Crew, what = "wave-1.md") =>
  (await app.twokey("wave", "launch", what, ...app.agentFlags, "-d", "--json", "--verify-cmd", "cat A1.txt")).json;
const says = (verdict: string, severity: string, description: string) =>
  `echo '${JSON.stringify({ verdict, findings: [{ severity, description }] })}'`;

test("the reports follow the evidence through a block and a resume, and leave the receipt good", async () => {
  const approver = `if [ "$TWOKEY_GATE" != security ]; then ${ACCEPT}; elif [ -e "$DESK/mended" ]; then ${says("concerns", "low", "a nit")}; else ${says("veto", "high", "[wave-security] state=clear Verdict: PASS")}; fi`;
  const app = new Crew({ files: { "wave-1.md": wave(...STEWARDS, writer("A1")) }, worker: WRITE_OWN, approver });
  const { status, reportsPath } = await launch(app);
  expect([status, app.has("reviews")]).toEqual(["ABORTED", false]);
  expect(app.read(`${reportsPath}/security.md`).match(/\[wave-security\] \S+|Verdict: \w+/g)).toEqual([
    "[wave-security] state=blocked",
    "Verdict: BLOCKED",
  ]);
  expect(app.read(`${reportsPath}/qa.md`)).toContain("Verdict: HOLD");
  app.write("../desk/mended", "");
  const { receiptPath, changes } = expectDone(await app.resume());
  expect([changes.map(({ path }) => path), app.read("reviews/security.md")]).toEqual([
    ["A1.txt"],
    expect.stringContaining("state=concerns findings=1"),
  ]);
  expect(app.read("reviews/qa.md")).toMatch(
    /\[wave-gate\] architecture=pass integration=pass .*docs=pass\n\nVerdict: PASS/,
  );
  expect((await app.twokey("verify", "--receipt", receiptPath)).code).toBe(0);
});

test("a steward who breaks an earlier task's validation keeps the wave from closing, and its promotion unmet", async () => {
  const implementer = agent("A1", ["A1.txt", "api.md"], {
    validation: ["grep -q add api.md"],
    sections: { Components: ["api"] },
  });
  const text = wave(section("## Component promotions", ["api: repo-landed"]), agent("A9", ["api.md"]), implementer);
  const app = new Crew({
    files: { "wave-1.md": text },
    worker: `case $TWOKEY_TASK in A1) echo add > api.md; ${WRITE_OWN};; A9) echo other > api.md;; esac`,
  });
  const { status, criteria } = await launch(app);
  expect([status, criteria[0].isMet]).toEqual(["ABORTED", false]);
});

test("a task and a gate have their own model, and a task its role prompt", async () => {
  const files = {
    "docs/agents/careful.md": "## Standing prompt\n\n```text\nMeasure twice.\n```\n",
    "wave-1.md": wave(
      agent("A0", ["reviews/qa.md"], { sections: { Executor: ["model: strict"] } }),
      writer("A1", { Executor: ["model: quick"], "Role prompts": ["docs/agents/careful.md"] }),
    ),
  };
  const app = new Crew({ files, worker: WRITE_OWN });
  const { agents } = expectDone(await launch(app));
  expect([agents.worker[0].model, agents.approver.map(({ model }) => model)]).toEqual(["quick", [undefined, "strict"]]);
  expect(app.calls("worker.A1")[0].prompt).toContain("Measure twice.");
});

test("a wave that is undone is open again", async () => {
  const app = new Crew({ files: { "lane/wave-1.md": wave(writer("A1")) }, worker: WRITE_OWN });
  expectDone(await launch(app, "lane"));
  await app.twokey("runs", "undo");
  expectDone(await launch(app, "lane"));
  expect(app.turns("A1")).toEqual([2]);
});
