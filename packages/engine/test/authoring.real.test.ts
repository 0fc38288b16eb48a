import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { startRun } from "../src/index.ts";
import { ACCEPT, FIX, fakeAgent, replies, runs, setsTotal, vetoes } from "./fake-agent.ts";
import { afterEvent, GOAL, interrupting, project } from "./project.ts";

const wants = (total, file = "test/total.sh") => ({
  checks: `sh ${file}`,
  files: [
    {
      path: file,
      content: `echo 1..1; grep -qx ${total} total.txt && echo ok 1 - total || { echo not ok 1 - total; exit 1; }\n`,
    },
  ],
});
const RED = 'require("node:test")("is red", () => { throw new Error("red"); });';
const drafts = (contract) => replies(`Here it is:\n\`\`\`json\n${JSON.stringify(contract)}\n\`\`\``);

/** A project with a fake agent for each role, whose runs have no check but the author's. */
function authored({ author = [drafts(wants(42))], critic = [ACCEPT], reference = [FIX], ...acts } = {}) {
  const app = project(acts);
  const cast = { author: fakeAgent(author), critic: fakeAgent(critic), reference: fakeAgent(reference) };
  const roles = Object.fromEntries(Object.keys(cast).map((role) => [role, { harness: role }]));
  const harness = (spec) => cast[spec.harness] ?? app[spec.harness];
  const settings = { worker: { harness: "worker" }, reviewer: { harness: "reviewer" }, roles, autonomous: true };
  return {
    ...app,
    ...cast,
    harness,
    has: (file) => fs.existsSync(path.join(app.cwd, file)),
    run: ({ contract, host, autonomous = true, ...request } = {}) =>
      startRun(
        {
          cwd: app.cwd,
          contract: { goal: GOAL, checks: [], ...contract },
          settings: { ...settings, autonomous },
          ...request,
        },
        { home: app.home, harness, ...host },
      ),
  };
}

test("a goal alone takes three calls and one baseline, and the author's files are delivered", async () => {
  const draft = {
    ...wants(42),
    criteria: ["is 42", "is pretty"],
    checks: { run: "sh test/total.sh", covers: "C1" },
    rubric: "No magic.",
    unprotect: "**",
    waive: "ends-process",
  };
  const app = authored({ author: [drafts(draft)] });
  const result = await app.run();
  expect(result).toMatchObject({ status: "DONE", spend: { calls: 3 }, contract: { unprotect: [] } });
  expect([result.contract.waive, result.changes.map((change) => change.path)]).toEqual([
    undefined,
    ["test/total.sh", "total.txt"],
  ]);
  expect(result.criteria.map(({ coveredBy }) => coveredBy)).toEqual([["sh test/total.sh"], []]);
  expect(
    fs.readdirSync(path.join(result.logPath, "../output")).filter((name) => /draft|baseline/.test(name)),
  ).toHaveLength(1);
  expect(app.reviewer.calls[0].prompt).toContain("No magic.");
  expect(app.author.calls[0]).toMatchObject({ access: "read", cwd: expect.not.stringContaining(app.cwd) });
});

test.for([
  ["is already green", drafts(wants(0)), "pass before any work"],
  ["cannot start", drafts({ checks: "no-such-runner" }), "no-such-runner was not found"],
  [
    "cannot be parsed",
    drafts({ checks: "node test/a.js", files: { path: "test/a.js", content: "let (;" } }),
    "SyntaxError",
  ],
  ["fetches", drafts({ checks: "cd . && npx -y some-runner" }), "`npx -y some-runner` would fetch"],
  ["replaces a file", drafts(wants(42, "check.sh")), "in the way: check.sh"],
  ["goes through a link", drafts(wants(42, "link/a.sh")), "in the way: link/a.sh"],
  ["leaves the project", drafts(wants(42, "../a.sh")), "not a path inside"],
  [
    "holds the solution",
    drafts({ checks: "false", files: { path: "src/total.js", content: "" } }),
    "are source, not checks",
  ],
  [
    "holds a stub of the module under test",
    drafts({ checks: "node test/a.js", files: { "test/a.js": 'require("../total.js")', "total.js": "" } }),
    "part of the solution: total.js",
  ],
  ["names a test that it does not bring", drafts({ checks: "node --test test/a.test.js" }), "write its own test"],
  [
    "holds out what no check runs",
    drafts({
      checks: "node --test test/a.test.js",
      files: { "test/a.test.js": RED },
      holdout: { "test/b.test.js": RED },
    }),
    "no check runs the held-out files",
  ],
  ["names a script that it does not bring", drafts({ checks: "sh verify.sh" }), "write its own test"],
  ["runs a manifest that is not there", drafts({ checks: "npm test" }), "cannot run as it is written"],
  ["is broken JSON", replies('{"checks": ["false"],}'), "as JSON it fails with"],
  ["echoes its prompt", ({ prompt }) => replies(prompt)(), "is not one valid JSON object"],
])("a draft that %s goes back with the evidence, and leaves nothing behind", async ([, first, evidence]) => {
  const app = authored({ author: [first, drafts(wants(42, "test/second.sh"))] });
  fs.symlinkSync(app.scratch, path.join(app.cwd, "link"));
  const before = fs.readdirSync(app.cwd);
  await app.run({ autonomous: false, host: { approve: async () => false } });
  expect(app.author.calls.map(({ prompt }) => prompt.includes(evidence))).toEqual([false, true]);
  expect([fs.readdirSync(app.cwd), app.worker.calls]).toEqual([before, []]);
});

test("a draft is read through a wrapper, remarks, nulls and JSON in the prose after it", async () => {
  const { checks, files } = wants(42);
  const contract = {
    checks: [{ id: "a", description: "the total", run: checks, covers: null }],
    files: { [files[0].path]: files[0].content },
    setup: [],
    rubric: null,
  };
  const app = authored({ author: [replies(`${JSON.stringify({ contract })} You may want {"files": ["src"]}.`)] });
  expect(await app.run()).toMatchObject({ status: "DONE", spend: { calls: 3 }, contract: { files } });
});

test.for(["Add a rename command", "fix the total, and keep other behaviour unchanged"])(
  "a goal that asks for something new may not have a green bar: %s",
  async (goal) => {
    const { reason } = await authored({ author: [drafts(wants(0))] }).run({ contract: { goal } });
    expect(reason.objections).toEqual([{ code: "already-green" }]);
  },
);

test("a goal that is to preserve behaviour may have a green bar", async () => {
  const app = authored({ author: [drafts(wants(0))], worker: [runs("touch tidy.txt")] });
  expect((await app.run({ contract: { goal: "Refactor the total without changing behaviour" } })).status).toBe("DONE");
});

test("the user's checks stay beside the author's, and a resume does not draft again", async () => {
  const app = authored();
  await app.run({
    generate: true,
    contract: { checks: "sh check.sh" },
    host: interrupting(afterEvent("contract.sealed")),
  });
  expect(app.has("test/total.sh")).toBe(false);
  const { status, checks } = await app.resume({ host: { harness: app.harness } });
  expect([status, checks.map(({ command }) => command), app.author.calls.length]).toEqual([
    "DONE",
    ["sh check.sh", "sh test/total.sh"],
    1,
  ]);
});

test("at Seal, feedback reaches the author, and an edit is frozen under a new hash", async () => {
  const app = authored({ author: [drafts(wants(7)), drafts(wants(8))] });
  const [answers, hashes] = [[{ feedback: "be kinder" }, { edited: wants(42) }, true], []];
  const approve = async ({ contractHash }) => answers[hashes.push(contractHash) - 1];
  const result = await app.run({ autonomous: false, host: { approve } });
  expect([result.status, new Set(hashes).size, result.contractHash]).toEqual(["DONE", 3, hashes[2]]);
  expect(app.author.calls[1].prompt).toContain("be kinder");
});

test("a contract's files never replace the user's, but may already be there", async () => {
  const app = authored();
  app.write("mine.sh", "# mine\n");
  await expect(app.run({ contract: wants(42, "mine.sh") })).rejects.toThrow("would replace yours: mine.sh");
  app.write("mine.sh", wants(42).files[0].content);
  expect((await app.run({ contract: wants(42, "mine.sh") })).status).toBe("DONE");
});

test("under attack, an unsolvable draft goes back without the solution's output, and no trial solution is delivered", async () => {
  const app = authored({
    author: [drafts(wants(7)), drafts(wants(42))],
    reference: [runs("echo 42 > total.txt; touch stray.txt")],
  });
  const result = await app.run({ contract: { adversarial: true } });
  expect([result.status, app.has("stray.txt"), app.critic.calls.length]).toEqual(["DONE", false, 6]);
  expect(app.author.calls[1].prompt).toMatch(/trial solution did not get past `sh test\/total.sh`[^\n]*\n\w+>>>/);
  expect(app.reviewer.calls.map(({ role }) => role)).toEqual(["refuter", "refuter", "refuter", "approver"]);
});

describe("a wrong bar", () => {
  const unsound = async (...later) => {
    const app = authored({
      author: [drafts(wants(41, "test/old.sh")), ...later],
      worker: [setsTotal(42, { reply: "BLOCKED: the check wants 41" }), replies("Nothing is left to do.")],
      critic: [vetoes("41 is not 42")],
    });
    return { app, first: await app.run() };
  };

  test("keeps the work, and its successor judges all of that work under a new hash", async () => {
    const { app, first } = await unsound(drafts(wants(42)));
    expect([first.reason.code, app.read("total.txt")]).toEqual(["contract-unsound", "0\n"]);
    const second = await app.run({ recontract: first.runId, contract: { goal: undefined } });
    expect(second).toMatchObject({
      status: "DONE",
      goal: GOAL,
      predecessor: { runId: first.runId, contractHash: first.contractHash },
    });
    expect([second.changes.map((change) => change.path), app.has("test/old.sh")]).toEqual([
      ["test/total.sh", "total.txt"],
      false,
    ]);
    expect(app.author.calls[1].prompt).toContain("41 is not 42");
    expect(app.reviewer.calls[0].prompt).toContain("+42");
  });

  test("can be replaced through a successor that was refused", async () => {
    const { app, first } = await unsound(drafts(wants(42)));
    const refused = await app.run({ recontract: first.runId, contract: { checks: "true" } });
    const third = await app.run({ recontract: refused.runId });
    expect([refused.status, third.status, third.predecessor.runId]).toEqual(["ABORTED", "DONE", first.runId]);
  });

  test("cannot be replaced by one that the original tree passes, even by the user", async () => {
    const { app, first } = await unsound();
    const { reason } = await app.run({ recontract: first.runId, contract: { checks: "test -s total.txt" } });
    expect([reason.objections, app.worker.calls.length, app.read("total.txt")]).toEqual([
      [{ code: "already-green" }],
      1,
      "0\n",
    ]);
  });
});

test.for([
  ["passes already", "test/new.test.js", "", 2],
  ["is never run", "tests/new.js", "throw 1;", 2],
  ["fails too", "test/new.test.js", "throw 1;", 1],
])(
  "beside a red test of the user's, an authored test goes back unless it fails too: one that %s",
  async ([, file, body, calls]) => {
    const testOf = (title, code) => `require("node:test")("${title}", () => { ${code} });\n`;
    const drafted = (name, code) =>
      drafts({ checks: "node --test", files: { path: name, content: testOf("is new", code) } });
    const app = authored({ author: [drafted(file, body), drafted("test/new.test.js", "throw 1;")] });
    app.write("old.test.js", testOf("was red before", "throw 1;"));
    await app.run({ autonomous: false, host: { approve: async () => false } });
    expect(app.author.calls).toHaveLength(calls);
  },
);

test("where Seal is a prompt, a command that the author made up runs only after a person has seen it", async () => {
  const draft = (app) => drafts({ ...wants(42), setup: `touch ${app.scratch}/ran` })();
  const app = authored({ author: [() => draft(app)] });
  const shown = [];
  const runWith = (answer) =>
    app.run({
      autonomous: false,
      host: { approve: async () => true, approveCommands: async ({ commands }) => shown.push(commands) && answer },
    });
  expect([(await runWith(false)).reason.code, app.has("../ran")]).toEqual(["seal-rejected", false]);
  expect([(await runWith(true)).status, app.has("../ran")]).toEqual(["DONE", true]);
  expect(shown[0]).toEqual([`touch ${app.scratch}/ran`, "sh test/total.sh"]);
});
