import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { phase } from "../wave/crew.ts";
import { CHECK, edit, LINES, project, runs } from "./project.ts";

const GIT_STATE = "git rev-parse HEAD; git ls-files -s; git stash list; git for-each-ref";

test("an undo spares earlier and later edits in the same file, is done once, and can be taken back", async () => {
  const app = project({
    worker: `${edit("five")} printf 'a\\0\\377' > new.bin; printf '\\351\\n' > latin.txt; rm other.txt`,
  });
  app.sh(`echo x >> other.txt; git stash -q; ${edit("one")} git add list.txt`);
  expectDone(await app.run(CHECK));
  app.sh(edit("nine"));
  const [git, done] = [app.sh(GIT_STATE), app.read("list.txt")];
  const { patch, encoding } = await runs(app, "diff");
  app.write("../run.patch", Buffer.from(patch, encoding));

  expect((await runs(app, "undo", "--dry-run")).changes).toHaveLength(4);
  expect(app.read("list.txt")).toBe(done);
  expect((await app.twokey("runs", "undo")).stdout).toContain("--redo");
  expect(app.read("list.txt")).toBe(LINES.replace("one", "ONE").replace("nine", "NINE"));
  expect([app.has("new.bin"), app.has("other.txt"), app.sh(GIT_STATE)]).toEqual([false, true, git]);
  expect((await runs(app, "undo")).outcome).toBe("nothing-to-do");

  app.sh("git apply ../run.patch");
  expect([app.read("list.txt"), app.sh("od -An -tx1 new.bin latin.txt")]).toEqual([done, "61 00 ff e9 0a"]);
  expect((await runs(app, "undo")).outcome).toBe("undone");
  expect((await runs(app, "undo", "--redo")).outcome).toBe("redone");
  expect([app.read("list.txt"), app.has("new.bin")]).toEqual([done, true]);
});

test("a collision changes nothing and is named, in a plain folder and after a stop too", async () => {
  const app = project({ git: false, worker: `${edit("five", "cinq")} echo new > new.txt` });
  expect((await app.attempt(CHECK)).status).toBe("FAILED");
  await runs(app, "apply");
  app.sh(edit("cinq", "mine"));
  const { code, stderr } = await app.twokey("runs", "undo");
  expect([code, stderr, app.has("new.txt")]).toEqual([1, expect.stringContaining("list.txt"), true]);
  app.sh(edit("mine", "cinq"));
  expect((await runs(app, "undo")).outcome).toBe("undone");
  expect([app.read("list.txt"), app.has("new.txt")]).toEqual([LINES, false]);
});

test("what the user edits between a stop and its resume is no part of the run's change", async () => {
  const app = project({ worker: `if [ $TURN = 1 ]; then echo new > new.txt; else ${edit("five")} fi` });
  await app.attempt(CHECK);
  app.sh(`${edit("one")} echo mine > mine.txt`);
  expectDone(await app.resume("--max-iterations", "2"));
  expect((await runs(app, "diff", "--stat")).changes.map(({ path }) => path)).toEqual(["list.txt", "new.txt"]);
  await runs(app, "undo");
  expect([app.sh("git status --porcelain"), app.read("list.txt")]).toEqual([
    "M list.txt\n?? mine.txt",
    LINES.replace("one", "ONE"),
  ]);
});

test("the landed part of a plan is undone, with its ignored deliverable, and not an edit made meanwhile", async () => {
  const app = project({ worker: '[ $TWOKEY_TASK = b ] || { echo a > out/a.txt; echo mine > "$PROJECT/mine.txt"; }' });
  const phases = [
    phase("a", { verify: "test -s out/a.txt", delivers: ["out/a.txt"] }),
    phase("b", { dependsOn: ["a"] }),
  ];
  expect((await app.plan(phases, "cat b.txt", "--max-iterations", "1")).status).not.toBe("DONE");
  await runs(app, "apply");
  expect((await runs(app, "undo")).changes).toMatchObject([{ path: "out/a.txt", change: "deleted" }]);
  expect([app.has("out/a.txt"), app.has("mine.txt")]).toEqual([false, true]);
});

test("a run in a named worktree is undone there, and its commit stays", async () => {
  const app = project();
  const { worktree } = expectDone(await app.run(CHECK, "--worktree", "w"));
  expect(await runs(app, "undo")).toMatchObject({ outcome: "undone", root: worktree.path, commit: worktree.commit });
  expect([app.read(`${worktree.path}/list.txt`), app.sh("git rev-parse twokey/w")]).toEqual([LINES, worktree.commit]);
});

test("nor is an edit during the checks, and an undone run says that it is undone", async () => {
  const app = project({ worker: `if [ $TURN = 1 ]; then echo new > new.txt; else ${edit("five")} fi` });
  app.sh('ln -s "$PWD" "$DESK/editor"');
  const check = `[ -e new.txt ] && echo mine > "$DESK/editor/mine.txt" && sleep 0.6; ${CHECK}`;
  const { changes, next } = expectDone(await app.run(check));
  expect([changes.map(({ path }) => path), next.command]).toEqual([
    ["list.txt", "new.txt"],
    expect.stringContaining("runs diff"),
  ]);
  await runs(app, "undo");
  expect(app.sh("git status --porcelain")).toBe("?? mine.txt");
  expect((await runs(app, "show")).next.command).toMatch(/undo \w+ --redo$/);
});
