import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { expectDone, Scenario } from "../support/scenario.ts";

const FILES = { "value.txt": "wrong\n", "notes.txt": "one\n", ".gitignore": ".env\nnode_modules\n" };
const CHECK = "grep -q right value.txt";
const FIX = "echo right > value.txt";
const USER_STATE = "git status --porcelain; git rev-parse HEAD; git ls-files -s; git stash list; git diff";

const project = (setting = {}) => new Scenario({ files: FILES, worker: FIX, ...setting });
const inWorktree = (scenario, name = "fix", ...flags) => scenario.attempt(CHECK, "--worktree", name, ...flags);
const changedBy = (scenario, commit) => scenario.sh(`git show --name-status --format= ${commit}`);
const statusIn = (scenario, { worktree }) => scenario.sh(`git -C '${worktree.path}' status --porcelain`);
const listed = async (scenario) => (await scenario.twokey("worktree", "list", "--json")).json;

test("uncommitted work gets a commit of its own, and the user's folder is untouched until they take the change", async () => {
  const scenario = project({ worker: `test -f .env && test -f node_modules/a/i.js && test -f new.txt && ${FIX}` });
  scenario.sh(`echo stashed > notes.txt; git stash -q; echo two >> notes.txt; git add notes.txt; echo mine > value.txt
    echo new > new.txt; echo KEY=1 > .env; mkdir -p node_modules/a; echo 1 > node_modules/a/i.js
    ln -s "$PWD/value.txt" node_modules/link`);
  const before = scenario.sh(USER_STATE);
  const result = expectDone(await inWorktree(scenario));
  expect(scenario.sh(USER_STATE)).toBe(before);
  expect(changedBy(scenario, "twokey/fix")).toBe("M\tvalue.txt");
  expect(changedBy(scenario, "twokey/fix^")).toBe("A\tnew.txt\nM\tnotes.txt\nM\tvalue.txt");
  expect(scenario.sh("git log -1 --format=%B twokey/fix")).toBe(
    `make double right\n\nTwokey-Contract: ${result.contractHash}\nTwokey-Run: ${result.runId}`,
  );
  expect(statusIn(scenario, result)).toBe("");
  expect(scenario.read(path.join(result.worktree.path, "node_modules/link"))).toBe("right\n");
  scenario.sh(result.next.command);
  expect([scenario.read("value.txt"), scenario.read("notes.txt")]).toEqual(["right\n", "one\ntwo\n"]);
  expect((await scenario.resume()).next.command).toBeUndefined();
});

test("it commits with no identity, hook or signature, through filters and line-end rules", async () => {
  const scenario = project({
    files: { ...FILES, ".gitattributes": "*.txt text eol=crlf\n*.up filter=up\n", "up.sh": "tr a-z A-Z\n" },
    prepare: "git config filter.up.clean 'sh up.sh'",
    worker: "printf 'right\\r\\n' > value.txt; echo quiet > a.up",
  });
  scenario.sh("rm notes.txt; git checkout -q notes.txt; git config commit.gpgSign true; rm ../home/.gitconfig");
  for (const hook of ["post-checkout", "pre-commit", "reference-transaction", "post-index-change"])
    scenario.write(`.git/hooks/${hook}`, '#!/bin/sh\ntouch "$DESK/hooked"; exit 1\n');
  const result = expectDone(await inWorktree(scenario));
  expect(scenario.has("../desk/hooked")).toBe(false);
  expect(scenario.sh("git log --format=%an main..twokey/fix")).toBe("twokey");
  expect(scenario.sh("git show twokey/fix:value.txt twokey/fix:a.up")).toBe("right\nQUIET");
  expect(statusIn(scenario, result)).toBe("");
});

test("a worker's commits and branch become one commit, without the secret that it added", async () => {
  const scenario = project({
    worker: `git add -f .env; git commit -qm secret; git switch -qc side; ${FIX}; git commit -qam fix; git rm -q notes.txt`,
  });
  scenario.write(".env", "KEY=1\n");
  const result = expectDone(await inWorktree(scenario));
  expect(scenario.sh("git rev-list main..twokey/fix")).toBe(result.worktree.commit);
  expect(changedBy(scenario, "twokey/fix")).toBe("D\tnotes.txt\nM\tvalue.txt");
  expect(scenario.sh(`git -C '${result.worktree.path}' status -sb`)).toBe("## twokey/fix");
  scenario.sh(result.next.command);
  expect(scenario.sh("git rev-parse HEAD")).toBe(result.worktree.commit);
});

test("a run that stops commits nothing, and is resumed from the main folder in the same subfolder", async () => {
  const scenario = project({ files: { "app/value.txt": "wrong\n" }, worker: "echo half > value.txt" });
  scenario.cwd = path.join(scenario.root, "app");
  const stopped = await inWorktree(scenario);
  expect([stopped.worktree.commit, statusIn(scenario, stopped)]).toEqual([null, ""]);
  expect((await scenario.twokey("runs", "show", "--json")).json.runId).toBe(stopped.runId);
  expect((await scenario.resume("--worktree", "other")).error.message).toContain("works in the worktree fix");
  scenario.play("worker", FIX);
  expectDone(await scenario.resume("--worktree", "fix", "--max-iterations", "3"));
  expect(scenario.sh("git log --format= --name-status main..twokey/fix")).toBe("M\tapp/value.txt");
});

test("a commit that fails is reported, and a resume makes it exactly once", async () => {
  const scenario = project({ worker: `${FIX}; touch "$DESK/../project/.git/refs/heads/twokey/fix.lock"` });
  const failed = expectDone(await inWorktree(scenario));
  expect(failed.worktree).toMatchObject({ commit: null, error: expect.stringContaining("lock") });
  scenario.sh("rm .git/refs/heads/twokey/fix.lock");
  const uncommitted = scenario.read(failed.logPath);
  const { worktree } = scenario.paste(failed.next.command);
  // As after a crash between moving the branch and noting it down.
  scenario.write(failed.logPath, uncommitted);
  expect((await scenario.resume()).worktree).toEqual(worktree);
  expect(scenario.sh("git rev-list main..twokey/fix")).toBe(worktree.commit);
  expect(statusIn(scenario, failed)).toBe("");
});

test("a name goes on from its branch, and an older run that ends later keeps the newer one's commit", async () => {
  const scenario = project({ worker: "echo half > value.txt" });
  const older = await inWorktree(scenario);
  scenario.play("worker", "touch second");
  const newer = expectDone(await scenario.attempt("test -f second", "--worktree", "fix"));
  scenario.play("worker", FIX);
  const resumed = await scenario.twokey("--resume", older.runId, "--max-iterations", "3", "--json");
  expect(scenario.sh("git rev-parse twokey/fix^")).toBe(newer.worktree.commit);
  expect((await scenario.twokey("worktree", "remove", "fix")).code).toBe(0);
  expect(fs.existsSync(path.join(older.logPath, "../../../rooms"))).toBe(false);
  scenario.sh("echo secret > local.cfg; echo local.cfg >> .gitignore; echo KEY=1 > .env");
  scenario.play("worker", "test -f .env && touch third");
  expectDone(await scenario.attempt("test -f third", "--worktree", "fix"));
  expect(scenario.sh("git rev-parse twokey/fix^")).toBe(resumed.json.worktree.commit);
  expect(changedBy(scenario, "twokey/fix")).toBe("A\tthird");
});

test("eight worktrees and the main folder run at once", async () => {
  const scenario = project();
  const names = [..."abcdefgh"];
  const results = await Promise.all(
    names.map((name) => inWorktree(scenario, name)).concat(scenario.attempt("test -f value.txt")),
  );
  for (const result of results) expectDone(result);
  expect(results.at(-1).worktree).toBeNull();
  for (const name of names) expect(scenario.sh(`git show twokey/${name}:value.txt`)).toBe("right");
  expect((await listed(scenario)).map(({ name }) => name)).toEqual(names);
});

test("candidates work inside a worktree", async () => {
  const scenario = project();
  const result = expectDone(await inWorktree(scenario, "fix", "--candidates", "2"));
  expect([changedBy(scenario, "twokey/fix"), statusIn(scenario, result)]).toEqual(["M\tvalue.txt", ""]);
  expect(scenario.read("value.txt")).toBe("wrong\n");
});

test("a tool on PATH that is in the user's folder is the worktree's own", async () => {
  const scenario = project({ files: { ...FILES, "tools/value": '#!/bin/sh\ncat "$(dirname "$0")/../value.txt"\n' } });
  scenario.env.PATH = `${scenario.root}/tools:${scenario.env.PATH}`;
  expectDone(await scenario.attempt("value | grep -q right", "--worktree", "fix"));
});

test("submodules come along, a hidden edit is not committed, and work in a submodule is not lost", async () => {
  const scenario = project({
    prepare: `git init -q ../lib; echo lib > ../lib/lib.txt; git -C ../lib add .; git -C ../lib commit -qm lib
      git -c protocol.file.allow=always submodule -q add ../lib lib; rm -rf ../lib`,
    worker: `test -f lib/lib.txt && ${FIX}`,
  });
  scenario.sh("git update-index --skip-worktree notes.txt; echo private > notes.txt");
  const result = expectDone(await inWorktree(scenario));
  expect(scenario.sh("git diff --name-only main twokey/fix")).toBe("value.txt");
  expect(statusIn(scenario, result)).toBe("");
  expect((await scenario.twokey("worktree", "remove", "fix")).code).toBe(0);
  scenario.play("worker", "echo edited >> lib/lib.txt");
  const inside = expectDone(await scenario.attempt("grep -q edited lib/lib.txt", "--worktree", "fix"));
  expect(inside.worktree.error).toContain("lib/lib.txt is in a submodule");
  const { kept } = (await scenario.twokey("worktree", "remove", "fix", "--force", "--json")).json;
  expect(scenario.read(path.join(kept.folders[0], "lib.txt"))).toBe("lib\nedited\n");
});

test("a usage error or a dry run leaves no worktree and no branch", async () => {
  const scenario = project();
  const refusal = async (place, ...flags) => (await place.twokey(...place.runArgs(CHECK, ...flags))).json.error.message;
  for (const name of ["a/b", "a..b", "a.lock", ".a", "a".repeat(65)])
    expect(await refusal(scenario, "--worktree", name)).toContain("cannot name a worktree");
  expect(await refusal(scenario, "--worktree", "x", "--smoke", `cd ${scenario.root}`)).toContain("a relative one");
  const unattended = await scenario.twokey("a goal", "--verify-cmd", CHECK, ...scenario.agentFlags, "--worktree", "x");
  expect(unattended.stderr).toContain("no terminal");
  const dry = await scenario.twokey(...scenario.runArgs(CHECK, "--worktree", "x", "--dry-run"));
  expect(dry.json.worktree).toMatchObject({ branch: "twokey/x", found: "nothing" });
  expect([scenario.sh("git branch"), scenario.has("../state")]).toEqual(["* main", false]);

  scenario.sh("git worktree add -q -b twokey/taken ../taken");
  expect(await refusal(scenario, "--worktree", "taken")).toContain("is checked out in");
  expect(await listed(scenario)).toEqual([]);
  expect((await scenario.twokey("worktree", "remove", "taken", "--force")).code).toBe(2);
  expect(await refusal(project({ git: false }), "--worktree", "x")).toContain("need a git repository");
  expect(await refusal(project({ git: false, prepare: "git init -q" }), "--worktree", "x")).toContain("commit first");
  expect(scenario.prompts("worker")).toEqual([]);
});

test("remove refuses a live run always, and unsaved work unless forced, which keeps it", async () => {
  const scenario = project({ worker: 'echo half > value.txt; echo new > new.txt; touch "$DESK/busy"; sleep 100' });
  const { child, ended } = scenario.start(scenario.runArgs(CHECK, "--worktree", "fix", "--in-folder"));
  await scenario.signalled("busy");
  expect(await listed(scenario)).toMatchObject([{ name: "fix", liveRun: expect.any(String), unsaved: true, ahead: 0 }]);
  expect((await scenario.twokey("worktree", "remove", "fix", "--force")).stderr).toContain("is working in");
  child.kill("SIGINT");
  const { json: stopped } = await ended;
  expect((await scenario.twokey("worktree", "remove", "fix")).stderr).toContain("uncommitted work");
  expect((await scenario.twokey("worktree", "remove", "fxi")).stderr).toContain("did you mean fix?");
  const { kept } = (await scenario.twokey("worktree", "remove", "fix", "--force", "--json")).json;
  expect([scenario.has(stopped.worktree.path), scenario.has(stopped.logPath)]).toEqual([false, true]);
  scenario.sh(kept.command);
  expect(scenario.sh("cat ../fix-recovered/value.txt ../fix-recovered/new.txt")).toBe("half\nnew");
});

test("commits on a detached HEAD count as unsaved, also once the folder is deleted by hand", async () => {
  const scenario = project();
  const { worktree } = expectDone(await inWorktree(scenario));
  const loose = scenario.sh(
    `cd '${worktree.path}'; git switch -qd; git commit -qm loose --allow-empty; git rev-parse HEAD`,
  );
  fs.rmSync(worktree.path, { recursive: true });
  expect(await listed(scenario)).toMatchObject([{ missing: true, unsaved: true, ahead: 1 }]);
  expect((await scenario.twokey("worktree", "remove", "fix")).stderr).toContain("on no branch");
  expect((await scenario.twokey(...scenario.runArgs(CHECK, "--worktree", "fix"))).stderr).toContain("on no branch");
  const { kept } = (await scenario.twokey("worktree", "remove", "fix", "--force", "--json")).json;
  expect(scenario.sh(`git rev-parse ${kept.ref} twokey/fix`)).toBe(`${loose}\n${worktree.commit}`);
  expect(await listed(scenario)).toEqual([]);
});
