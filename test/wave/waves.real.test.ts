import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { Crew, phase, statuses, taskIn, WRITE_OWN } from "./crew.ts";

const BOTH = "cat a.txt b.txt";
/** Both tasks have forked before either ends, and `b` ends after `a` has landed. */
const A_THEN_B = "case $TWOKEY_TASK in a) await b;; b) signal b; landed a;; esac\n";

test("edits to one file merge, with no git identity, and move no HEAD, index or stash", async () => {
  const app = new Crew({
    files: { "list.txt": "a\n1\n2\n3\nb\n", "mine.txt": "" },
    worker: `${A_THEN_B} sed "s/^$TWOKEY_TASK$/& done/" list.txt > new; mv new list.txt; ${WRITE_OWN}`,
  });
  app.sh(
    "echo stashed > mine.txt; git stash -q; echo staged > mine.txt; git add mine.txt; echo more >> mine.txt; rm ~/.gitconfig",
  );
  const repository = () => app.sh("git for-each-ref; git stash list; git ls-files --stage; cat mine.txt");
  const before = repository();
  const result = expectDone(await app.batch([phase("a"), phase("b")], BOTH));
  expect([app.read("list.txt"), repository()]).toEqual(["a done\n1\n2\n3\nb done\n", before]);
  expect([app.turns("a", "b"), taskIn(result, "b").rechecked]).toEqual([
    [1, 1],
    ["b", "a"],
  ]);
});

test("a conflict is told, and is redone with fresh iterations and the earlier diff", async () => {
  const app = new Crew({
    files: { "list.txt": "start\n" },
    worker: `${A_THEN_B} echo "from $TWOKEY_TASK" >> list.txt; ${WRITE_OWN}`,
  });
  const result = expectDone(await app.batch([phase("a"), phase("b")], BOTH, "--max-iterations", "1"));
  expect(app.read("list.txt")).toBe("start\nfrom a\nfrom b\n");
  expect(app.calls("worker.b")[1].prompt).toMatch(/conflicts with other work in list\.txt[\s\S]*\+from b/);
  expect([result.stderr, taskIn(result, "b").setbacks[0].code]).toEqual([
    expect.stringContaining("list.txt"),
    "conflict",
  ]);
});

test("a task that is redone is still held to the sibling that it broke", async () => {
  const app = new Crew({
    files: { "shared.txt": "text\n" },
    worker: `${A_THEN_B} ${WRITE_OWN} [ $TWOKEY_TASK = a ] || if [ $TURN -lt 3 ]; then rm shared.txt; else git checkout shared.txt; fi`,
  });
  expectDone(await app.batch([phase("a", { verify: "cat a.txt shared.txt" }), phase("b")], BOTH));
  expect([app.turns("a", "b"), app.has("shared.txt")]).toEqual([[1, 3], true]);
  expect(app.calls("worker.b")[2].prompt).toContain("a check of the task a");
});

test("a check that a later task has ended does not count against a slow sibling", async () => {
  const app = new Crew({ worker: `case $TWOKEY_TASK in slow) landed final;; final) rm shim.txt;; esac; ${WRITE_OWN}` });
  expectDone(
    await app.batch([phase("slow"), phase("shim"), phase("final", { dependsOn: ["shim"] })], "cat slow.txt final.txt"),
  );
  expect(app.turns("slow")).toEqual([1]);
});

test("checks that need one port get no worker blamed", async () => {
  const app = new Crew({ worker: WRITE_OWN });
  const ids = ["a", "b", "c"];
  const check = (id: string) => `test -s ${id}.txt && mkdir "$DESK/port" && sleep .5 && rmdir "$DESK/port"`;
  expectDone(
    await app.batch(
      ids.map((id) => phase(id, { verify: check(id) })),
      BOTH,
    ),
  );
  expect(app.turns(...ids)).toEqual([1, 1, 1]);
});

test("tasks that own the same paths take turns, and the others do not wait for them", async () => {
  const app = new Crew({
    worker: `case $TWOKEY_TASK in a) await c;; b) test -f a.txt || exit 1;; c) signal c;; esac; ${WRITE_OWN}`,
  });
  expectDone(
    await app.batch(
      [
        phase("a", { owns: ["a.txt", "src/**"] }),
        phase("b", { owns: ["b.txt", "src/b"] }),
        phase("c", { owns: ["c.txt"] }),
      ],
      BOTH,
    ),
  );
  expect(app.turns("a", "b", "c")).toEqual([1, 1, 1]);
});

test("a task that fails twice applies nothing, holds up only its dependents, and goes on with what the user adds", async () => {
  const app = new Crew({
    worker: `if [ $TWOKEY_TASK = b ] && [ ! -f key.txt ]; then echo $TURN >> tries.txt; else ${WRITE_OWN} fi`,
  });
  const stopped = await app.batch(
    [phase("a"), phase("b"), phase("c", { dependsOn: ["b"] })],
    BOTH,
    "--max-iterations",
    "1",
  );
  expect(statuses(stopped)).toEqual({ a: "DONE", b: "FAILED", c: "PENDING", main: "PENDING" });
  expect([stopped.reason.task, app.sh("git status --porcelain"), app.turns("b")]).toEqual(["b", "", [2]]);
  app.write("key.txt", "mine");
  expectDone(app.paste(stopped.next.command));
  expect([app.turns("a", "b", "c"), app.read("tries.txt")]).toEqual([[1, 3, 1], "2\n"]);
});

test.each(["SIGINT", "SIGKILL"] as const)("after %s, no finished task repeats and no edit is lost", async (signal) => {
  const app = new Crew({
    worker: `case $TWOKEY_TASK$TURN in b1) echo half > half.txt; landed a; signal ready; sleep 60;; b2) test -f half.txt || exit 1;; esac; ${WRITE_OWN}`,
  });
  const result = await app.cutShort(signal, app.planArgs([phase("a"), phase("b")], BOTH, "--parallel-phases"));
  if (signal === "SIGINT") expect([result.status, app.sh("git status --porcelain")]).toEqual(["INTERRUPTED", ""]);
  expect(expectDone(await app.resume("--mode", "delegated")).modeChanges).toMatchObject([
    { from: "batch", to: "delegated" },
  ]);
  expect([app.turns("a", "b"), app.calls("approver.a").length]).toEqual([[1, 2], 1]);
  expect(app.sh('find "$TWOKEY_HOME" -name owner')).toBe("");
});

test("one time budget ends every task", async () => {
  const app = new Crew({ worker: "sleep 60" });
  expect((await app.batch([phase("a"), phase("b")], BOTH, "--budget-time", "4s")).reason).toMatchObject({
    code: "budget",
    of: "time",
  });
});

test("an edit of the user's that collides is kept, and only the task that it hits is done again", async () => {
  const app = new Crew({
    files: { "list.txt": "start\n" },
    worker: `[ $TWOKEY_TASK = a ] && echo "from a" >> list.txt; [ $TWOKEY_TASK$TURN = a1 ] && echo mine >> "$PROJECT/list.txt"; ${WRITE_OWN}`,
  });
  const stopped = await app.batch([phase("a", { delivers: ["a.txt"] }), phase("b")], BOTH, "--in-folder");
  expect([stopped.reason.code, stopped.plan.isApplied, app.sh("git status --porcelain")]).toEqual([
    "collision",
    false,
    "M list.txt",
  ]);
  expectDone(app.paste(stopped.next.command));
  expect([app.read("list.txt"), app.turns("a", "b")]).toEqual(["start\nmine\nfrom a\n", [2, 1]]);
});

test("a plan works in a subfolder of a repository, and in a plain folder", async () => {
  for (const git of [true, false]) {
    const app = new Crew({ files: { "app/keep.txt": "" }, worker: WRITE_OWN, git });
    const args = app.planArgs(
      [phase("a", { owns: ["a.txt"] }), phase("b", { delivers: ["b.txt"] })],
      BOTH,
      "--mode",
      "batch",
    );
    app.cwd = `${app.root}/app`;
    expectDone((await app.twokey(...args.map((word) => word.replace("../plan", "../../plan")))).json);
    expect(app.has("app/a.txt")).toBe(true);
  }
});

test("a task that built on one that collides is done again too", async () => {
  const app = new Crew({
    files: { "list.txt": "start\n" },
    worker: `[ $TWOKEY_TASK = a ] && echo "from a" >> list.txt; [ $TWOKEY_TASK$TURN = a1 ] && echo mine >> "$PROJECT/list.txt"; ${WRITE_OWN}`,
  });
  expect((await app.batch([phase("a"), phase("b", { dependsOn: ["a"] })], BOTH, "--in-folder")).reason.code).toBe(
    "collision",
  );
  expectDone(await app.resume());
  expect(app.turns("a", "b")).toEqual([2, 2]);
});

test("a check that finds its port taken by another task's worker waits for that worker", async () => {
  const worker = `if [ $TWOKEY_TASK = b ]; then signal port; await refused; sleep .5; rm "$DESK/port"; else await port; fi; ${WRITE_OWN}`;
  const verify = 'test -s a.txt || exit 1; [ ! -e "$DESK/port" ] || { : > "$DESK/refused"; echo EADDRINUSE; exit 1; }';
  const app = new Crew({ worker });
  expectDone(await app.batch([phase("a", { verify }), phase("b")], BOTH));
  expect(app.turns("a", "b")).toEqual([1, 1]);
});
