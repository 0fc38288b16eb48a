import { expect, test } from "vitest";
import { ACCEPT, expectDone, put } from "../support/scenario.ts";
import { Crew, phase, statuses, taskIn, WRITE_OWN } from "./crew.ts";

const reply = (value: object) => `cat <<'END'\n${JSON.stringify(value)}\nEND`;
const nodeTest = (name: string, body: string) => `require("node:test")("${name}", () => { ${body} });\n`;

test("by default tasks run one at a time, each is reviewed, and acceptance needs no worker", async () => {
  const app = new Crew({ worker: `mkdir "$DESK/busy" || exit 1; sleep .3; ${WRITE_OWN} rmdir "$DESK/busy"` });
  const result = expectDone(await app.plan([phase("a"), phase("b")], "cat a.txt b.txt"));
  expect([result.plan.mode, result.iterations, app.turns("a", "b", "main")]).toEqual(["delegated", 2, [1, 1, 0]]);
  expect(["a", "b", "main"].map((task) => app.calls(`approver.${task}`).length)).toEqual([1, 1, 1]);
  expect(app.calls("approver.b")[0].prompt).not.toContain("+++ b/a.txt");
  expect(JSON.parse(app.read(result.receiptPath)).predicate.plan.planHash).toBe(result.plan.planHash);
});

test("a planner's faulty plan is sent back, and a task with no check gets an authored contract", async () => {
  const app = new Crew({ worker: WRITE_OWN });
  app.play(
    "planner",
    `if [ $TURN = 1 ]; then ${reply({ phases: [phase("a", { dependsOn: ["nobody"] })] })}\nelse ${reply({ phases: [phase("a"), { id: "b", goal: "write b.txt" }] })}\nfi`,
  );
  app.play(
    "author",
    `test -f a.txt || exit 1\n${reply({ checks: ["sh b.sh"], files: [{ path: "b.sh", content: "test -s b.txt\n" }] })}`,
  );
  expectDone(await app.run("cat a.txt b.txt", "--phased"));
  expect(app.calls("planner.main")[1].prompt).toContain("nobody");
  expect([app.has("b.sh"), app.calls("author.b").length]).toEqual([true, 1]);
});

test("a planner that never gives a plan stops the run before any work", async () => {
  const app = new Crew({});
  app.play("planner", "echo no");
  expect((await app.run("false", "--phased")).reason.code).toBe("plan-unsound");
  expect(app.turns("main")).toEqual([0]);
});

test("acceptance that cannot start stops the run before any task does", async () => {
  const app = new Crew({ worker: WRITE_OWN });
  expect((await app.plan([phase("a")], "no-such-runner")).reason.code).toBe("unevaluable");
  expect(app.turns("a")).toEqual([0]);
});

test("the tests that come with acceptance do not turn a task's own suite red", async () => {
  const app = new Crew({ files: { "test/old.test.js": nodeTest("old", "") }, worker: WRITE_OWN });
  const whole = nodeTest("whole", 'require("fs").readFileSync("b.txt")');
  app.write(
    "../bar.json",
    JSON.stringify({ checks: ["node --test"], files: [{ path: "test/whole.test.js", content: whole }] }),
  );
  const phases = [phase("a", { verify: ["test -s a.txt", "node --test"] }), phase("b", { dependsOn: ["a"] })];
  expectDone(await app.plan(phases, "true", "--contract", "../bar.json"));
  expect([app.turns("a", "b", "main"), app.read("test/whole.test.js")]).toEqual([[1, 1, 0], whole]);
});

test.each([
  ["cannot lower a later task's check", {}, "ABORTED"],
  ["may change that check if the plan gives it the file", { owns: ["a.txt", "b.sh"] }, "DONE"],
])("a task %s", async (_rule, scope, status) => {
  const app = new Crew({
    files: { "b.sh": "test -s b.txt\n" },
    worker: `[ $TWOKEY_TASK = a ] && echo true > b.sh && echo a > a.txt`,
  });
  expect(
    (await app.plan([phase("a", scope), phase("b", { verify: "sh b.sh", dependsOn: ["a"] })], "test -s a.txt")).status,
  ).toBe(status);
});

test("a test that one task writes is frozen for the next", async () => {
  const worker = `if [ $TWOKEY_TASK = tests ]; then ${put("test/b.test.js", nodeTest("b", 'require("fs").readFileSync("b.txt")'))}else ${put("test/b.test.js", nodeTest("b", ""))}fi`;
  const app = new Crew({ worker });
  const phases = [
    phase("tests", { verify: "grep -q b.txt test/b.test.js" }),
    phase("b", { verify: "node --test", dependsOn: ["tests"] }),
  ];
  expect(statuses(await app.plan(phases, "true", "--max-iterations", "1"))).toEqual({
    tests: "DONE",
    b: "ABORTED",
    main: "PENDING",
  });
});

test("a forbidden path is red for its task, and for acceptance", async () => {
  const app = new Crew({
    files: { "keep.txt": "kept\n" },
    worker: `${WRITE_OWN} case $TWOKEY_TASK$TURN in a1|main*) rm keep.txt; echo > done.txt;; a2) git checkout keep.txt; rm done.txt;; esac`,
  });
  const result = await app.plan([phase("a", { forbids: ["keep.*"] })], "test -f done.txt", "--max-iterations", "2");
  expect(app.calls("worker.a")[1].prompt).toContain("keep.txt, which the plan forbids");
  expect([statuses(result).a, result.checks.at(-1).fault]).toEqual([
    "DONE",
    { code: "out-of-scope", unowned: [], forbidden: ["keep.txt"] },
  ]);
});

test("an ignored delivery reaches later tasks and the user, and an old copy does not count as one", async () => {
  const app = new Crew({
    files: { ".gitignore": "out/\n", "out/report.txt": "old\n" },
    worker: `[ $TWOKEY_TASK$TURN = a2 ] && echo new > out/report.txt; [ $TWOKEY_TASK = a ] || grep -q new out/report.txt || exit 1; ${WRITE_OWN}`,
  });
  expectDone(
    await app.plan(
      [phase("a", { delivers: ["out/report.txt"] }), phase("b", { dependsOn: ["a"] })],
      "grep -q new out/report.txt",
    ),
  );
  expect([app.turns("a", "b"), app.read("out/report.txt")]).toEqual([[2, 1], "new\n"]);
});

test("a dependency that one task adds is installed for the checks of the next", async () => {
  const app = new Crew({
    files: {
      ".gitignore": "node_modules\n",
      "package.json": "{}",
      "vendor/dep/package.json": '{"name":"dep","version":"1.0.0"}',
      "vendor/dep/index.js": "",
      "node_modules/other/index.js": "",
    },
    worker: `[ $TWOKEY_TASK = a ] && npm install --silent ./vendor/dep; ${WRITE_OWN}`,
  });
  const check = `test -s b.txt && node -e 'require("dep")'`;
  expectDone(await app.plan([phase("a"), phase("b", { verify: check, dependsOn: ["a"] })], check));
  expect(app.turns("a", "b", "main")).toEqual([1, 1, 0]);
});

test("a task can have a worker of its own", async () => {
  const app = new Crew({ worker: WRITE_OWN });
  const { agents } = expectDone(
    await app.plan([phase("a", { executor: ":small" }), phase("b")], "cat a.txt b.txt", "--model", "large"),
  );
  expect(agents.worker.map(({ model }) => model)).toEqual(["small", "large"]);
});

test("a finding against a task can be waived", async () => {
  const veto = reply({ verdict: "veto", findings: [{ severity: "high", description: "too short" }] });
  const app = new Crew({ worker: WRITE_OWN, approver: `if [ $TWOKEY_TASK = a ]; then ${veto}\nelse ${ACCEPT}; fi` });
  expect((await app.plan([phase("a")], "cat a.txt", "--max-iterations", "1")).review.findings).toMatchObject([
    { id: "F1" },
  ]);
  expect(taskIn(expectDone(await app.resume("--waive", "F1")), "a").caveats).toContainEqual(
    expect.objectContaining({ code: "finding-waived" }),
  );
});

test("a resume can change the mode, and a run with no plan then gets one", async () => {
  const app = new Crew({ worker: `[ $TWOKEY_TASK = main ] && echo "BLOCKED: too much" && exit; ${WRITE_OWN}` });
  app.play("critic", ACCEPT);
  app.play("planner", reply({ phases: [phase("a"), phase("b")] }));
  const { runId } = await app.run("cat a.txt b.txt");
  expect(expectDone(await app.resume("--mode", "batch"))).toMatchObject({
    runId,
    modeChanges: [{ from: "single", to: "batch" }],
  });
});

test.each([
  [["--mode", "single"], "set the plan aside"],
  [["--verify-in-place"], "cannot be verified in place"],
  [["--concurrency", "2"], "add --mode batch"],
  [["--mode", "delegated", "--parallel-phases"], "drop one"],
  [["--candidates", "17"], "1 to 16"],
])("a plan with %j is refused", async (flags, cause) => {
  expect((await new Crew({}).plan([phase("a")], "true", ...flags)).error).toEqual({
    code: "usage",
    message: expect.stringContaining(cause),
  });
});

test("a dry run gives the schedule, owners and checks", async () => {
  const app = new Crew({});
  const phases = [
    phase("late", { dependsOn: ["a"] }),
    phase("a", { owns: ["src"] }),
    phase("b", { owns: ["src/b"] }),
    phase("c"),
  ];
  const { tasks, waves } = await app.batch(phases, "true", "--dry-run");
  expect(waves).toEqual([
    ["a", "c"],
    ["late", "b"],
  ]);
  expect(tasks[1]).toMatchObject({ id: "a", owns: ["src"], dependsOn: [], verify: ["test -s a.txt"] });
  expect(app.has("../state")).toBe(false);
});

const ADD = {
  "package.json": JSON.stringify({ scripts: { lint: "test -s b.txt" } }),
  "src/b.test.js": nodeTest("b", 'require("fs").readFileSync("b.txt")'),
};

test.each([
  ["a test below a glob that it owns", ["a.txt", "src/**"], ": > src/b.test.js", "node --test src/b.test.js"],
  [
    "a script of a manifest that it owns",
    ["a.txt", "package.json"],
    put("package.json", '{"scripts":{"lint":"true"}}'),
    "npm run lint",
  ],
])("a task cannot lower a later one's bar through %s", async (_what, owns, edit, verify) => {
  const app = new Crew({ files: ADD, worker: `if [ $TWOKEY_TASK = a ]; then echo a > a.txt\n${edit}\nfi` });
  const result = await app.plan([phase("a", { owns }), phase("b", { verify, dependsOn: ["a"] })], "test -s a.txt");
  expect(statuses(result)).toEqual({ a: "DONE", b: "ABORTED", main: "PENDING" });
});

const WRITE_TEST = put("test/b.test.js", nodeTest("b", 'require("fs").readFileSync("b.txt")'));
const GUT_TEST = put("test/b.test.js", nodeTest("b", ""));
const TESTS_FIRST = phase("tests", { verify: "test -s test/b.test.js" });

test.each([
  ["gutting it is red", GUT_TEST, "FAILED"],
  ["meeting it is DONE", "echo b > b.txt\n", "DONE"],
])("a test that a task has added binds acceptance: %s", async (_what, work, status) => {
  const worker = `if [ $TWOKEY_TASK = tests ]; then ${WRITE_TEST}else ${work}fi`;
  const app = new Crew({ files: { "test/old.test.js": nodeTest("old", "") }, worker });
  const result = await app.plan([TESTS_FIRST], "node --test", "--max-iterations", "1");
  expect([statuses(result).tests, result.status === "DONE"]).toEqual(["DONE", status === "DONE"]);
});

test("a task in between cannot gut a test that an earlier one has added", async () => {
  const worker = `case $TWOKEY_TASK in tests) ${WRITE_TEST};; a) ${WRITE_OWN}${GUT_TEST};; esac`;
  const phases = [
    TESTS_FIRST,
    phase("a", { dependsOn: ["tests"] }),
    phase("b", { verify: "node --test", dependsOn: ["a"] }),
  ];
  expect(statuses(await new Crew({ worker }).plan(phases, "true"))).toMatchObject({ a: "DONE", b: "ABORTED" });
});

test("an ignored delivery has a receipt that verifies, and does not stop the next run", async () => {
  const app = new Crew({ files: { ".gitignore": "out/\n" }, worker: 'echo "turn $TURN" > out/r.md' });
  const phases = [phase("a", { verify: "test -s out/r.md", delivers: ["out/r.md"] })];
  const { receiptPath } = expectDone(await app.plan(phases, "cat out/r.md"));
  expect((await app.twokey("verify", "--receipt", receiptPath)).code).toBe(0);
  expectDone(await app.plan(phases, "cat out/r.md"));
  expectDone(await app.plan(phases, "cat out/r.md", "--worktree", "apart"));
  expect(app.sh("git show twokey/apart:out/r.md")).toBe("turn 3");
});

test("an ignored file that has to make way is named, and can be got back", async () => {
  const files = { ".gitignore": "*.local\n", "conf/a": "a\n", "conf/key.local": "mine\n" };
  const app = new Crew({ files, worker: `rm -r conf; echo flat > conf; ${WRITE_OWN}` });
  const { overwritten, snapshots } = expectDone(await app.plan([phase("a")], "test -f conf"));
  expect(overwritten.map(({ path }) => path)).toEqual(["conf/key.local"]);
  expect(app.sh(`git --git-dir ${snapshots.gitDir} show ${overwritten[0].tree}:conf/key.local`)).toBe("mine");
});

test("a task has the dependencies that an earlier one added, and the user is told to install them", async () => {
  const files = {
    ".gitignore": "node_modules/\n",
    "package.json": "{}",
    "vendor/d/package.json": '{"name":"d","version":"1.0.0"}',
    "vendor/d/index.js": "",
  };
  const worker = `if [ $TWOKEY_TASK = a ]; then npm install ./vendor/d; else node -e 'require("d")' || exit 1; fi; ${WRITE_OWN}`;
  const result = expectDone(
    await new Crew({ files, worker }).plan([phase("a"), phase("b", { dependsOn: ["a"] })], "cat b.txt"),
  );
  expect(result.next.advice).toMatch(/changes the dependencies, so run `npm /);
});

test("a run that is out of iterations can be resumed into a plan", async () => {
  const app = new Crew({ worker: `echo $TURN > notes.txt; ${WRITE_OWN}` });
  app.play("planner", reply({ phases: [phase("a")] }));
  expect((await app.attempt("test -s a.txt")).reason.code).toBe("max-iterations");
  expectDone(await app.resume("--mode", "batch"));
});
