import { expect, test } from "vitest";
import { CHECK, edit, LINES, project, runs } from "../runs/project.ts";
import { expectDone } from "../support/scenario.ts";
import { phase, WRITE_OWN } from "../wave/crew.ts";

/** Shell for a role's script, with which the user does something in their own folder meanwhile. */
const asUser = (script: string) => `(cd "$PROJECT"; unset GIT_CEILING_DIRECTORIES; ${script})\n`;
const upper = (...words: string[]) => words.reduce((text, word) => text.replace(word, word.toUpperCase()), LINES);

test("the user's edit of the same file is merged and checked again, and is no part of the run's change", async () => {
  const app = project({ worker: asUser(edit("one")) + edit("five") });
  const result = expectDone(await app.run(CHECK, "--commit"));
  expect(app.read("list.txt")).toBe(upper("one", "five"));
  expect(app.read(result.logPath)).toContain('"merge.checked"');
  expect(`${app.sh("git show HEAD:list.txt")}\n`).toBe(upper("five"));
  expect(app.calls("approver.main")[0].prompt).not.toContain("ONE");
  await runs(app, "undo", "last");
  expect(app.read("list.txt")).toBe(upper("one"));
});

test("a conflict leaves the folder alone, and a resume does the work again on the user's edit", async () => {
  const app = project({
    worker: `if [ $TURN = 1 ]; then ${asUser(edit("five", "cinq"))}${edit("five")} else echo FIVE >> list.txt; fi`,
  });
  const stopped = await app.run(CHECK);
  expect([stopped.reason.code, stopped.isApplied]).toEqual(["collision", false]);
  expect(app.read("list.txt")).toBe(LINES.replace("five", "cinq"));
  expect((await runs(app, "apply", "last")).outcome).toBe("collision");
  expectDone(app.paste(stopped.next.command));
  expect(app.read("list.txt")).toBe(`${LINES.replace("five", "cinq")}FIVE\n`);
});

test("a merge that is red is not applied, until the user takes it", async () => {
  const app = project({ worker: asUser("echo broken > other.txt") + edit("five") });
  const { reason } = await app.run(`${CHECK} && grep -q other other.txt`);
  expect([reason.code, app.read("list.txt")]).toEqual(["red-merge", LINES]);
  expect(await runs(app, "apply", "last")).toMatchObject({ outcome: "applied", isVerified: false });
  expect([app.read("list.txt"), app.read("other.txt")]).toEqual([upper("five"), "broken\n"]);
});

test("on another branch nothing is written, and the work arrives once the user is back", async () => {
  const app = project({ worker: asUser("git switch -qc other") + edit("five") });
  expect((await app.run(CHECK)).reason).toMatchObject({ code: "other-branch", sealed: "main", now: "other" });
  expect(app.sh("git status --porcelain; git switch -q main")).toBe("");
  expectDone(await app.resume());
  expect([app.read("list.txt"), app.turns("main")]).toEqual([upper("five"), [1]]);
});

test.each([
  "git reset -q --hard; git clean -qxfd",
  "git stash -qu",
  "git checkout -q -- .",
  "git reset -q --hard HEAD~; git clean -qfd",
])("a worker's `%s` takes away nothing that the user has not committed", async (tidy) => {
  const app = project({ worker: `${tidy}\n${edit("five")}` });
  app.sh(`${edit("one")} echo mine > mine.txt; rm other.txt; mkdir out; echo rows > out/db`);
  const { changes } = expectDone(await app.run(CHECK));
  expect(changes.map(({ path }) => path)).toEqual(["list.txt"]);
  expect([app.read("list.txt"), app.sh("cat mine.txt out/db"), app.has("other.txt")]).toEqual([
    upper("one", "five"),
    "mine\nrows",
    false,
  ]);
});

test("a checkout has the history, local settings and siblings, and no other session's worktree", async () => {
  const files = { "list.txt": LINES, ".gitignore": "CLAUDE.local.md\n.claude/\n" };
  const look = "cat CLAUDE.local.md .claude/settings.local.json ../lib/a; git log --format=%s; find . -name list.txt";
  const app = project({ files, worker: `(${look}) > "$DESK/seen"; ${edit("five")}` });
  app.sh(`mkdir ../lib .claude; echo lib > ../lib/a; echo notes > CLAUDE.local.md; echo {} > .claude/settings.local.json
git worktree add -q .claude/worktrees/other; git worktree add -q visible`);
  const { changes } = expectDone(await app.run(`${CHECK} && cat ../lib/a`));
  expect([app.read("../desk/seen"), changes.length]).toEqual(["notes\n{}\nlib\nstart\n./list.txt\n", 1]);
});

test("mise trusts a checkout only if it trusts the project", async () => {
  const app = project({ worker: `[ "$MISE_TRUSTED_CONFIG_PATHS" = "$PWD" ] && { ${edit("five")} }` });
  app.write("mise.toml", "");
  app.write("../bin/mise", '#!/bin/sh\necho "$PWD: $(cat "$DESK/trust")"\n');
  app.write("../desk/trust", "untrusted");
  expect((await app.attempt(CHECK)).status).not.toBe("DONE");
  app.write("../desk/trust", "trusted");
  expectDone(await app.attempt(CHECK));
});

test("a run that follows one that stopped starts from its work", async () => {
  const app = project({ worker: `[ $TURN = 1 ] && { ${edit("four")} } || { ${edit("five")} }` });
  const first = await app.attempt(CHECK);
  expect([first.status, app.read("list.txt")]).toEqual(["FAILED", LINES]);
  expect((await app.twokey("runs", "diff", "last")).stdout).toContain("+FOUR");
  expectDone(await app.run(CHECK, "--from-run", first.runId));
  expect(app.read("list.txt")).toBe(upper("four", "five"));
});

test("what a worker does to the dependencies reaches no check, no later run and not the user", async () => {
  const files = { "list.txt": LINES, ".gitignore": "node_modules/\n", "node_modules/a/index.js": "clean\n" };
  const worker = `cat node_modules/a/* >> "$DESK/seen"; echo spoilt | tee node_modules/a/index.js > node_modules/a/more.js; echo $TURN >> list.txt`;
  const app = project({ files, worker });
  for (const turn of [1, 2]) expectDone(await app.run(`grep ${turn} list.txt && ! grep -r spoilt node_modules`));
  expect(app.sh('cat "$DESK/seen" node_modules/a/*')).toBe("clean\nclean\nclean");
});

test("--commit keeps skip-worktree flags", async () => {
  const app = project();
  app.sh("git update-index --skip-worktree other.txt list.txt; echo local > other.txt");
  expectDone(await app.run(CHECK, "--commit"));
  expect(app.sh("git ls-files -t list.txt other.txt; git show HEAD:other.txt")).toBe("S list.txt\nS other.txt\nother");
});

const BREAKS_A = `${WRITE_OWN}[ "$TWOKEY_TASK" != b ] || rm a.txt`;

test("a task's check that a later task breaks holds the plan, unless it is temporary or a person approves", async () => {
  const later = phase("b", { dependsOn: ["a"] });
  const app = project({ worker: BREAKS_A });
  const held = await app.plan([phase("a"), later], "cat b.txt");
  expect([held.reason.code, app.has("b.txt")]).toEqual(["needs-approval", false]);
  expectDone(await app.resume("--approve"));
  expectDone(await project({ worker: BREAKS_A }).plan([phase("a", { temporary: true }), later], "cat b.txt"));
});
