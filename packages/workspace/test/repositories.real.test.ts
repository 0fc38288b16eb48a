import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Store, settleApply, Worktree } from "../src/index.ts";
import { edited, filesOf, read, sealed, sh, write } from "./project.ts";

const hasLfs = spawnSync("git", ["lfs", "version"]).status === 0;

test("twenty holders at once each get a folder, and a snapshot, of their own", async () => {
  const p = await sealed({ a: "a", "node_modules/x/y": "y", ".gitignore": "node_modules\n" });
  const pool = p.newPool();
  const work = async (_, at) => {
    const { root, snapshot } = await pool.open(`api#${at}`, p.atStart);
    write(root, { a: `by ${at}`, "shared/file": "the same for all" });
    const [tree, again] = await Promise.all([snapshot(), snapshot()]);
    expect(again).toBe(tree);
    expect((await filesOf(p.store, tree)).a).toBe(`by ${at}`);
    expect(sh(root, "git status -s")).toBe("M a\n?? shared/");
    return root;
  };
  expect(new Set(await Promise.all(Array.from({ length: 20 }, work))).size).toBe(20);
});

test("a submodule's files are there, uncommitted edits included", async () => {
  const after = `git init -q ../library; (cd ../library; printf 1 > lib.js; git add -A; git commit -qm lib)
    git -c protocol.file.allow=always submodule -q add ../library lib; git commit -qm submodule; printf 2 > lib/lib.js`;
  const p = await sealed({ a: "a" }, { after });
  const { root, snapshot } = await p.newPool().open("one", p.atStart);
  expect(sh(root, "git status -s; git stash -q; git clean -qffdx; cat lib/lib.js")).toBe("2");
  expect(await snapshot()).toBe(p.start.tree);
  write(root, { "lib/lib.js": "3" });
  expect((await filesOf(p.store, await snapshot()))["lib/lib.js"]).toBe("3");
});

test.skipIf(!hasLfs)("an LFS file has its content, also after the agent restores it", async () => {
  const after = `git lfs install --local; git lfs track '*.bin'; printf content > big.bin; git add -A; git commit -qm lfs`;
  const p = await sealed({ a: "a" }, { after });
  const { root, snapshot } = await p.newPool().open("one", p.atStart);
  expect(sh(root, "git show HEAD:big.bin")).toMatch(/^version /);
  expect(sh(root, "cat big.bin; git status -s")).toBe("content");
  expect(sh(root, "rm -r .git/lfs; echo other > big.bin; git stash -q; cat big.bin")).toBe("content");
  expect(await snapshot()).toBe(p.start.tree);
});

test.for([
  ["a detached HEAD", "git init -q; git add -A; git commit -qm one; git checkout -q --detach"],
  ["no commit yet", "git init -qb trunk"],
  ["SHA-256", "git init -q --object-format=sha256; git add -A; git commit -qm one"],
  [
    "a shallow clone",
    `git init -q ../from; git -C ../from commit -qm 1 --allow-empty; git -C ../from commit -qm 2 --allow-empty
    git clone -q --depth 1 "file://$PWD/../from" ../to; mv ../to/.git .; git remote remove origin`,
  ],
  [
    "a linked worktree",
    `git init -q ../main; git -C ../main commit -qm 1 --allow-empty; rm a
    git -C ../main worktree add -qb side "$PWD"; echo a > a`,
  ],
])("git says the same in a checkout as in a repository with %s", async ([, after]) => {
  const p = await sealed({ a: "a" }, { plain: true, after: `${after}; git config user.name 'A "B" \\C'` });
  const { root } = await p.newPool().open("one", p.atStart);
  const look =
    "git branch --show-current; git log --oneline --all --invert-grep --grep='not committed yet'; git config user.name";
  expect([sh(root, look), sh(root, "git status -s; git show HEAD:a")]).toEqual([sh(p.root, look), "a"]);
  expect(sh(root, "git commit -qm work --allow-empty; git log -1 --format=%s")).toBe("work");
});

test("a checkout follows the user's HEAD from one run to the next", async () => {
  const p = await sealed({ a: "a" }, { after: "echo b > b" });
  const pool = p.newPool();
  expect(sh((await pool.open("one", p.atStart)).root, "git log --format=%s")).toBe(
    "Work that was not committed yet\nfirst",
  );
  await pool.release();
  sh(p.root, "git add b; git commit -qm b");
  expect(sh((await p.newPool("run00002").open("one", p.atStart)).root, "git log --format=%s")).toBe("b\nfirst");
});

test("an apply that is killed half way is finished by the next process", async () => {
  const many = (text) => Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`d/${1000 + at}`, `${text}`]));
  const p = await sealed(many("old"), { plain: true });
  const trees = { start: p.start, from: p.start.tree, to: await edited(p.store, p.start.tree, many("new")) };
  const script = `import { applyTree, Store, Worktree } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    await applyTree(new Worktree(${JSON.stringify(p.project)}, await Store.create(${JSON.stringify(p.store.dir)})), ${JSON.stringify(trees)});`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], { stdio: "inherit" });
  const watcher = fs.watch(path.join(p.root, "d"), () => child.kill("SIGKILL"));
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
  watcher.close();
  // The git that it started outlives it for a moment.
  await new Promise((resolve) => setTimeout(resolve, 1500));

  await settleApply(new Worktree(p.project, await Store.create(p.store.dir)));
  expect(read(p.root)).toEqual(many("new"));
});
