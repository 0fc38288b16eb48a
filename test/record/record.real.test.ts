import fs from "node:fs";
import { expect, test } from "vitest";
import { chained, eventsIn, textOf } from "../../packages/engine/test/stored-logs.ts";
import { add, Book, script } from "../spawn/book.ts";
import { FIX, NODE_PROJECT, PRELUDE, SCRIPT_PROJECT } from "../support/node-project.ts";
import { ACCEPT, expectDone, put, Scenario } from "../support/scenario.ts";
import { Crew, phase, WRITE_OWN } from "../wave/crew.ts";

const veto = (finding: object) => `echo '${JSON.stringify({ verdict: "veto", findings: [finding] })}'`;

/** The pages of the last run's record, once its log has been seen to replay. */
async function recordOf(app: Scenario) {
  const replay = await app.twokey("runs", "replay", "--json");
  expect([replay.json.differences, replay.code]).toEqual([[], 0]);
  const { json } = await app.twokey("runs", "report", "--out", "../record", "--json");
  const [goal, plan, tasks, decisions, summary, findings, handoff] = json.files.map((file) => app.read(file));
  return { goal, plan, tasks, decisions, summary, findings, handoff };
}

test("a batch with a conflict, a question and a finding for an owner is recorded, and edits to its log are found", async () => {
  const question = JSON.stringify({ kind: "question", to: "operator", text: "which port?" });
  const worker = `case $TWOKEY_TASK$TURN in
a1) await b-began; echo a > both.txt;; b1) signal b-began; landed a; echo b > both.txt;;
c1) echo '${question}' >> "$TWOKEY_OUTBOX";; c3) echo more > c2.txt;; esac\n${WRITE_OWN}`;
  const finding = { severity: "high", description: "too terse", path: "c.txt" };
  const approver = `if [ $TWOKEY_TASK$TURN = main1 ]; then ${veto(finding)}; else ${ACCEPT}; fi`;
  const app = new Crew({ worker, approver });
  const phases = [phase("a"), phase("b"), phase("c", { owns: ["c*.txt"], dependsOn: ["a", "b"] })];
  await app.batch(phases, "cat a.txt b.txt c.txt");
  const stopped = await recordOf(app);
  expect(stopped.handoff).toMatch(/which port[\s\S]*final-status = blocked/);

  const { logPath, receiptPath } = expectDone(await app.resume("--note", "8123", "--mode", "delegated"));
  const { goal, decisions, summary, findings, handoff } = await recordOf(app);
  expect(goal).toContain("mode = delegated");
  expect(decisions).toContain(stopped.decisions.match(/(?:^\| D-.*\n)+/m)[0]);
  for (const row of [
    /Do `b` again/,
    /to `delegated`.*D-001 \|/,
    /which port.*Answer: 8123 \| operator/,
    /finding to `c`/,
  ])
    expect(decisions).toMatch(row);
  expect(summary).toMatch(/## Integration[\s\S]*1 \| `a`[\s\S]*2 \| `b`[\s\S]*in both.txt[\s\S]*Acceptance passed/);
  expect(summary).toContain("| `c2.txt` | added | +1 -0 |");
  expect(findings).toMatch(/too terse.*Sent to `c`. Cleared/);
  expect(handoff).toContain("final-status = accepted -->");

  const log = fs.readFileSync(logPath);
  const replayWith = async (edit) => {
    const events = eventsIn(logPath);
    edit(events, (type) => events.find((event) => event.type === type));
    fs.writeFileSync(logPath, textOf(chained(events)));
    const { code, stdout } = await app.twokey("runs", "replay");
    fs.writeFileSync(logPath, log);
    expect(code).toBe(1);
    return stdout;
  };
  expect(await replayWith(([{ plan }]) => plan.tasks[0].verify.pop())).toMatch(/line \d+: the plan is sealed as/);
  expect(
    await replayWith((_, first) => first("plan.sealed").tasks[0].contract.checks.fill({ kind: "command", run: ":" })),
  ).toMatch(/the plan gives a the check/);
  expect(await replayWith(([{ settings }]) => Object.assign(settings, { concurrency: 1 }))).toMatch(
    /task.started of b/,
  );
  expect(
    await replayWith((_, first) => Object.assign(first("task.failed"), { reason: { code: "interrupted" } })),
  ).toMatch(/has task.failed of c.*asks for fail of c/);
  expect(await replayWith((events) => events.pop())).toMatch(/status is DONE in the receipt, and INTERRUPTED/);
  app.write(receiptPath, app.read(receiptPath).replace(/"final": "\w+"/, `"final": "${"0".repeat(40)}"`));
  expect(await replayWith(() => {})).toMatch(/final tree is 0{40} in the receipt/);
});

test("criteria, probes and a waiver are recorded, and held-out tests are not", async () => {
  const approver = veto({ severity: "high", description: "no docs" });
  const app = new Scenario({ files: NODE_PROJECT, worker: FIX, approver });
  const contract = {
    criteria: [
      { id: "twice", text: "It doubles." },
      { id: "fast", text: "It is fast." },
    ],
    checks: [
      { run: "node --test", covers: "twice" },
      { kind: "probe", file: "src/double.js", before: "n * 2", after: "n * 3" },
    ],
    holdout: { path: "test/sesame.test.js", content: `${PRELUDE}test("sesame", () => assert.equal(double(9), 18));` },
    review: "rigorous",
  };
  app.write("../bar.json", JSON.stringify(contract));
  await app.attempt("node --test", "--contract", "../bar.json");
  const held = await recordOf(app);
  expect(held.decisions).toContain("choice = merge_hold");
  expect(held.findings).toMatch(/no docs \| fix[\s\S]*method-applied\[1\] = rigorous[\s\S]*= fix_required/);

  expectDone(await app.resume("--waive", "F1:docs come later"));
  const record = await recordOf(app);
  for (const row of [
    /`twice`.*\| met/,
    /`fast`.*no check covers it/,
    /`n \* 3`.*killed \| met/,
    /held-out tests passed/,
  ])
    expect(record.summary).toMatch(row);
  expect(record.handoff).toMatch(/no docs \| high \| docs come later \| operator \(D-005\)[\s\S]*accepted_with_notes/);
  expect(JSON.stringify([held, record])).not.toContain("sesame");
});

test("best-of-N records its winner", async () => {
  const app = new Crew({ files: SCRIPT_PROJECT, worker: `if [ $TWOKEY_CANDIDATE = 2 ]; then ${FIX}\nfi` });
  expectDone(await app.run("sh verify.sh", "--candidates", "3"));
  expect((await recordOf(app)).decisions).toMatch(/Best of 3.*Keep candidate 2/);
});

test("a fallback is a decision and an escalation", async () => {
  const app = new Scenario({ files: SCRIPT_PROJECT, worker: `[ $TURN -gt 2 ] || exit 1\n${FIX}` });
  expectDone(await app.run("sh verify.sh", "--harness", "command", "--fallback", "command:big"));
  expect((await recordOf(app)).decisions).toMatch(/tier_escalation[\s\S]*Fall back to `command:big` as the worker/);
});

test("a playbook's record has the tasks that were spawned", async () => {
  const app = new Book({ tasks: { fan: script({ mode: "spawner", checks: [{ id: "a", cmd: "ls out" }] }, add("a")) } });
  expectDone(await app.go("--mode", "batch"));
  const { plan, tasks } = await recordOf(app);
  expect(plan + tasks).toMatch(/the playbook `sample`[\s\S]*## fan\/a[\s\S]*Spawned by: `fan`/);
});

test("a wave's record has its file and its gates", async () => {
  const agent = (id: string) =>
    `## Agent ${id}: Write\n\n### Prompt\n\n\`\`\`text\nWrite a file.\n\nFile ownership (only touch these paths):\n- ${id}.txt\n\`\`\`\n\n`;
  const app = new Crew({
    files: { "wave-1.md": `# Wave 1 - Files\n\n${agent("A1")}${agent("A2")}` },
    worker: WRITE_OWN,
  });
  const flags = ["--verify-cmd", "cat A1.txt A2.txt", ...app.agentFlags, "-d", "--json"];
  expectDone((await app.twokey("wave", "launch", "wave-1.md", ...flags)).json);
  const { plan, summary, findings } = await recordOf(app);
  expect(plan + summary + findings).toMatch(
    /the wave file `wave-1.md`[\s\S]*## Integration[\s\S]*A2[\s\S]*`qa` accepted/,
  );
});

test("a batch that a signal or the clock cuts short replays", async () => {
  const app = new Crew({ worker: "signal ready; await never" });
  await app.cutShort("SIGINT", app.planArgs([phase("a"), phase("b")], "true", "--mode", "batch"));
  expect((await recordOf(app)).summary).toMatch(/INTERRUPTED[\s\S]*No task has landed/);
  const { elapsedMs } = (await app.twokey("runs", "show", "--json")).json;
  await app.resume("--budget-time", `${Math.ceil(elapsedMs / 1000) + 2}s`);
  expect((await recordOf(app)).handoff).toContain("time budget");
});

test("a verification set is the bar of a run and of verify, and a script that it names in a folder is protected", async () => {
  const set = {
    format: "orchestrator-workflow-verification-set/v1",
    preflight: { kind: "preflight", name: "total", cwd: "my app", argv: ["sh", "total.sh", "4 2"] },
  };
  const files = {
    "verify.json": JSON.stringify(set),
    "my app/total.sh": 'grep -x "$1" total\n',
    "my app/total": "1\n",
  };
  const worker = `if [ $TURN = 1 ]; then ${put("my app/total.sh", "true")}\nelse git checkout .; echo 4 2 > 'my app/total'; fi`;
  const app = new Scenario({ files, worker });
  const verify = async () => (await app.twokey("verify", "--contract", "verify.json")).code;
  expect(await verify()).toBe(1);
  const { json } = await app.twokey("mend it", "--contract", "verify.json", ...app.agentFlags, "-d", "--json");
  expect([expectDone(json).iterations, await verify()]).toEqual([2, 0]);
});
