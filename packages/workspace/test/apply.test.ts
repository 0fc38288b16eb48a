import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { applyTree, settleApply } from "../src/index.ts";
import { edited, filesOf, read, sealed, sh, write } from "./project.ts";

const GONE = undefined;

async function apply({ store, worktree, start }, edits) {
  return applyTree(worktree, { start, from: start.tree, to: await edited(store, start.tree, edits) });
}

test("only the differing paths are written, and the repository is not", async () => {
  const files = { same: "s", edit: "1", "deep/er/gone": "g", file: "f", "folder/in": "i" };
  const p = await sealed(files, { after: "chmod 600 edit; echo staged > staged; git add staged" });
  const [repository, same] = [read(path.join(p.root, ".git")), fs.statSync(path.join(p.root, "same")).ctimeMs];
  const edits = { edit: "2", "deep/er/gone": GONE, file: GONE, "file/in": "n", "folder/in": GONE, folder: "now" };

  expect(await apply(p, edits)).toEqual({ replaced: p.start.tree });
  expect(read(p.root)).toEqual({ same: "s", edit: "2", "file/in": "n", folder: "now", staged: "staged\n" });
  expect(fs.existsSync(path.join(p.root, "deep"))).toBe(false);
  expect(fs.statSync(path.join(p.root, "edit")).mode & 0o777).toBe(0o600);
  expect(fs.statSync(path.join(p.root, "same")).ctimeMs).toBe(same);
  expect(read(path.join(p.root, ".git"))).toEqual(repository);
});

test("what is in the way and in no snapshot is kept, and no link is followed", async () => {
  const ignored = { "a.log": "mine", "logs/deep/b": "mine too", blocker: "file" };
  const rules = "*.log\nlogs\nblocker\nlink\n";
  const after = "mkdir ../outside; echo safe > ../outside/x; ln -s ../outside link";
  const p = await sealed({ ".gitignore": rules, late: "1", ...ignored }, { after });
  write(p.root, { late: "edited after the snapshot" });
  const before = read(p.root);
  const edits = { "a.log": "1", logs: "2", "blocker/c": "3", "link/x": "4", late: "5" };

  const { replaced } = await apply(p, edits);
  expect(read(p.root)).toEqual({ ".gitignore": rules, ...edits });
  expect(await filesOf(p.store, replaced)).toEqual(before);
  expect(read(path.join(p.top, "outside"))).toEqual({ x: "safe\n" });
});

test("a repository in the way stops the apply before anything is written", async () => {
  const p = await sealed({ ".gitignore": "other\n", a: "1" }, { after: "git init -q other" });
  await expect(apply(p, { a: "2", other: "file" })).rejects.toThrow(/git repository in other/);
  expect(read(p.root)).toMatchObject({ a: "1", "other/.git/HEAD": expect.any(String) });
});

test("an apply that was cut short is finished, except where someone has edited since", async () => {
  const names = ["waiting", "missing", "done", "edited"];
  const p = await sealed({ ...Object.fromEntries(names.map((name) => [name, "old"])), gone: "g", revived: "r" });
  const wanted = Object.fromEntries(names.map((name) => [name, "new"]));
  const rename = fs.renameSync;
  const dying = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (String(to).startsWith(`${p.root}/`)) throw new Error("cut short");
    rename(from, to);
  });
  await expect(apply(p, { ...wanted, gone: GONE, revived: GONE, "dir/x": "x" })).rejects.toThrow("cut short");
  dying.mockRestore();
  sh(p.root, "rm -r missing dir");
  write(p.root, { done: "new", gone: "g", edited: "mine", revived: "mine", dir: "mine" });

  await settleApply(p.worktree);
  expect(read(p.root)).toEqual({ ...wanted, edited: "mine", revived: "mine", dir: "mine" });
  sh(p.root, "rm done");
  await settleApply(p.worktree);
  expect(read(p.root).done).toBeUndefined();
});

test("a disk that fills before every new file is written changes nothing, then or later", async () => {
  const p = await sealed({ edit: "1", gone: "g" });
  vi.spyOn(p.store, "write").mockRejectedValueOnce(new Error("No space left on device"));
  await expect(apply(p, { edit: "2", gone: GONE })).rejects.toThrow("No space left");
  await settleApply(p.worktree);
  expect(read(p.root)).toEqual({ edit: "1", gone: "g" });
});

test("kept paths join snapshots though ignored, but never through a link or from a .git", async () => {
  const p = await sealed({ ".gitignore": "out\nlink\n*.log\n" }, { plain: true });
  write(p.top, { "outside/secret": "s" });
  write(p.root, { "out/deep/a": "a", "out/.git/config": "c", "kept.log": "k", "other.log": "o" });
  sh(p.root, "ln -s ../outside link; ln -s ../../outside out/link");
  expect(await p.worktree.snapshot(p.start)).toBe(p.start.tree);

  p.worktree.keep(["out/", "./kept.log", "link/secret", "absent", "out/.git/config"]);
  const files = await filesOf(p.store, await p.worktree.snapshot(p.start));
  expect(Object.keys(files)).toEqual([".gitignore", "kept.log", "out/deep/a", "out/link"]);
  expect(() => p.worktree.keep(["../outside"])).toThrow(/inside the project/);
});
