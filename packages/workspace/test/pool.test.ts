import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { edited, filesOf, read, sealed, sh, write } from "./project.ts";

const TRACKED = { ".gitignore": ".env\nnode_modules/\ndist/\ndata/\n*.log\n", "src/a.js": "a", "src/b.js": "b" };
const IGNORED = {
  ".env": "KEY=1",
  "node_modules/one/index.js": "1",
  "node_modules/two/index.js": "2",
  "node_modules/three/lib/index.js": "3",
  "node_modules/four/lib/index.js": "4",
  "node_modules/same/index.js": "5",
  "data/set": "seal",
};
const FILES = { ...TRACKED, ...IGNORED };

test("a checkout has uncommitted work, dependencies and a repository of its own", async () => {
  const p = await sealed({ ...FILES, "dist/out.js": "stale" }, { after: "printf edited > src/a.js; git tag v1" });
  const repository = read(path.join(p.root, ".git"));
  const { root, snapshot } = await p.newPool().open("api", p.atStart);

  expect(read(root)).toEqual({ ...FILES, "src/a.js": "edited" });
  expect(sh(root, "git status -sb; git diff --name-only v1")).toBe("## main\nsrc/a.js");
  expect(await snapshot()).toBe(p.start.tree);
  sh(
    root,
    "printf n > new; git add -A; git commit -qm work; echo x > src/b.js; git stash -q; git clean -qfdx; : > x.log",
  );
  expect(await filesOf(p.store, await snapshot())).toEqual({ ...TRACKED, "src/a.js": "edited", new: "n" });
  expect(read(path.join(p.root, ".git"))).toEqual(repository);
});

test("nothing that one holder did reaches the next, and untouched dependencies are not copied again", async () => {
  const p = await sealed(FILES);
  const pool = p.newPool();
  const first = await pool.open("first", p.atStart);
  const same = () => fs.statSync(path.join(first.root, "node_modules/same/index.js")).ctimeMs;
  const copiedAt = same();
  sh(
    first.root,
    `
    echo x > node_modules/one/index.js; touch -t 200001010000 node_modules/one/index.js
    rm node_modules/two/index.js .env src/b.js; mkdir node_modules/new; echo x > node_modules/new/x
    mv node_modules/three t; mv node_modules/four node_modules/three; mv t node_modules/four
    echo x > src/a.js; echo x > new; echo x > x.log; git branch stray; git init -q src
    rm -r data; ln -s ${p.root}/data data`,
  );
  pool.close("first");

  const second = await pool.open("second", p.atStart);
  expect(second.root).toBe(first.root);
  expect(read(second.root)).toEqual(FILES);
  expect(sh(second.root, "git branch")).toBe("* main");
  expect(same()).toBe(copiedAt);
  expect(read(p.root)).toEqual(FILES);
  await expect(first.snapshot()).rejects.toThrow(/no longer open/);
});

test("ignored files last between a holder's turns, until it is given another tree", async () => {
  const p = await sealed(FILES, { plain: true });
  const pool = p.newPool();
  const { root, snapshot } = await pool.open("a/b", p.atStart);
  write(root, { "src/a.js": "turn 1", "dist/x": "built" });
  const tree = await snapshot();
  await pool.open("a/b", { ...p.atStart, tree });
  expect(read(root)).toEqual({ ...FILES, "src/a.js": "turn 1", "dist/x": "built" });

  const other = await edited(p.store, p.start.tree, { "src/a.js": undefined, "src/b.js": undefined, src: "file" });
  const again = await pool.open("a/b", { ...p.atStart, tree: other });
  expect(read(root)).toEqual({ ...IGNORED, ".gitignore": TRACKED[".gitignore"], src: "file" });
  expect(await again.snapshot()).toBe(other);
});

test("a later process salvages open checkouts, and releases them all", async () => {
  const p = await sealed(FILES);
  const killed = p.newPool();
  const [{ root }] = await Promise.all([killed.open("busy", p.atStart), killed.open("done", p.atStart)]);
  killed.close("done");
  const stop = new AbortController();
  const cutShort = killed.open("half", p.atStart, stop.signal);
  stop.abort();
  await expect(cutShort).rejects.toThrow();
  write(root, { "src/a.js": "unsaved", "x.log": "log" });

  const pool = p.newPool();
  const tree = await pool.salvage("busy", p.atStart);
  expect(await filesOf(p.store, tree)).toEqual({ ...TRACKED, "src/a.js": "unsaved" });
  for (const holder of ["done", "half", "nobody"]) expect(await pool.salvage(holder, p.atStart)).toBeUndefined();
  await pool.release();
  expect([".env", "node_modules/one"].map((entry) => fs.existsSync(path.join(root, entry)))).toEqual([false, true]);
  expect(read((await p.newPool("run00002").open("next", p.atStart)).root)).toEqual(FILES);
  expect(fs.existsSync(path.join(root, ".env"))).toBe(true);
});

test("a holder that comes back gets its old folder, without what was left there meanwhile", async () => {
  const p = await sealed(TRACKED);
  const pool = p.newPool();
  const [one, two] = await Promise.all(["one", "two"].map((holder) => pool.open(holder, p.atStart)));
  for (const { root } of [one, two]) sh(root, "git init -q src; echo x > src/a.js; echo x > src/new");
  await pool.release();
  await new Promise((resolve) => setTimeout(resolve, 20));
  write(two.root, { "src/stray": "s" });

  const later = p.newPool();
  expect((await later.open("two", p.atStart)).root).toBe(two.root);
  expect((await later.open("three", p.atStart)).root).toBe(one.root);
  expect([read(one.root), read(two.root)]).toEqual([TRACKED, TRACKED]);
});

test("nothing leads back to the user's folder, and no snapshot shows it", async () => {
  const after = `ln -s "$PWD/src/a.js" absolute; ln -s ../beside outward; ln -s "$PWD/src" node_modules/own
    mkdir node_modules/.bin; echo "#!$PWD/run" > node_modules/.bin/tool; echo "DIR=$PWD" > .env`;
  const p = await sealed(FILES, { after });
  vi.stubEnv("VIRTUAL_ENV", `${p.root}/.venv`);
  onTestFinished(() => vi.unstubAllEnvs());
  const pool = p.newPool();
  const { root, env, snapshot } = await pool.open("one", p.atStart);

  expect(env).toEqual({ VIRTUAL_ENV: `${root}/.venv`, GIT_CEILING_DIRECTORIES: path.dirname(root) });
  expect(read(root)).toMatchObject({
    absolute: `-> ${root}/src/a.js`,
    outward: `-> ${p.top}/beside`,
    "node_modules/own": `-> ${root}/src`,
    "node_modules/.bin/tool": `#!${root}/run\n`,
    ".env": `DIR=${root}\n`,
  });
  expect(await snapshot()).toBe(p.start.tree);
  sh(root, "mv absolute moved");
  expect((await filesOf(p.store, await snapshot())).moved).toBe(`-> ${p.root}/src/a.js`);

  const keeping = await pool.open("two", { ...p.atStart, keep: [".env"] });
  expect((await filesOf(p.store, await keeping.snapshot()))[".env"]).toBe(`DIR=${p.root}\n`);
});

test("a delivered file inside a cloned folder is held, and does not linger", async () => {
  const p = await sealed(FILES);
  const pool = p.newPool();
  const first = await pool.open("one", { ...p.atStart, keep: ["data/set", "data/new/x", "dist/deep/y"] });
  sh(first.root, "printf work > data/set; printf x > data/new/x; printf y > dist/deep/y; printf z > dist/z");
  const tree = await first.snapshot();
  const delivered = { "data/set": "work", "data/new/x": "x", "dist/deep/y": "y" };
  expect(await filesOf(p.store, tree)).toEqual({ ...TRACKED, ...delivered });
  pool.close("one");

  const second = await pool.open("two", { base: tree, tree, keep: [] });
  expect(read(second.root)).toEqual({ ...FILES, ...delivered });
  expect(await second.snapshot()).toBe(tree);
  pool.close("two");
  expect(read((await pool.open("three", p.atStart)).root)).toEqual(FILES);
});

test(".worktreeinclude brings the ignored files that it matches", async () => {
  const included = {
    ".worktreeinclude": "\uFEFFdist/*\r\n!dist/big\r\nkeep.log\r\n",
    "dist/a/b": "b",
    "keep.log": "k",
  };
  const p = await sealed({ ...TRACKED, ...included, "dist/big": "big", "other.log": "o" });
  const { root, snapshot } = await p.newPool().open("one", p.atStart);
  expect(read(root)).toEqual({ ...TRACKED, ...included });
  expect(await snapshot()).toBe(p.start.tree);
});
