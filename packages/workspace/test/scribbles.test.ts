import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitNul } from "../src/git/path-list.ts";
import { Store, Worktree } from "../src/index.ts";
import { TrackedFiles } from "../src/pool/tracked-files.ts";
import { IgnoreRules } from "../src/worktree/ignore-rules.ts";
import { IndexFile } from "../src/worktree/index-file.ts";
import { read, sealed, sh } from "./project.ts";

const FILES = {
  ".gitignore": "*.log\nout/\n",
  "a.js": "1",
  "a/b.js": "2",
  "a/b/c.js": "3",
  "a-b/é.js": "4",
  "z/x": "5",
};
const SEEDS = process.env.SEEDS ? [...Array(Number(process.env.SEEDS)).keys()] : [2, 4];

const place = fc
  .array(fc.constantFrom("a", "b", "a.js", "b.js", "a-b", "z", "x", "out", "n.log", "é.js"), {
    minLength: 1,
    maxLength: 3,
  })
  .map((parts) => parts.join("/"));
const change = fc.tuple(
  place,
  fc.constantFrom(
    'echo "$N" > "$P"',
    'printf "$N" > "$P"',
    'rm -rf "$P"; printf "$N" > "$P"',
    'rm -rf "$P"',
    'rm -rf "$P"; mkdir "$P"',
    'rm -rf "$P"; ln -s nowhere "$P"',
    'test -f "$P" && chmod +x "$P"',
    'test -f "$P" && touch "$P"',
    'mv "$P" "moved$N"',
    'printf "$N" > "$P$(printf "\\351")"',
    'mkdir -p "$P"; git init -q "$P"; printf "$N" > "$P/inner"',
  ),
  fc.integer({ min: 0, max: 9 }),
);
const rounds = (seed) => fc.sample(fc.array(change, { minLength: 1, maxLength: 3 }), { seed, numRuns: 14 });

function scribble(root, changes) {
  for (const [P, script, N] of changes) sh(root, `(mkdir -p "$(dirname "$P")"; ${script}) || :`, { P, N: String(N) });
}

async function gitSays(store, root, tree, ...args) {
  const index = new IndexFile(store, root, store.scratchPath());
  await index.git(["read-tree", tree]);
  await index.git(["update-index", "-q", "--refresh"], { accept: [1] });
  return splitNul(await index.git(args));
}

test.for(SEEDS)("a start that builds on the last is the one that a new store takes (seed %i)", async (seed) => {
  const { top, root, store, project } = await sealed(FILES);
  for (const [number, changes] of rounds(seed).entries()) {
    scribble(root, changes);
    if (number % 4 === 3) sh(root, "git add -A || :");
    const fresh = await Store.create(path.join(top, `store${number}`));
    const [start, expected] = await Promise.all([store, fresh].map((one) => new Worktree(project, one).captureStart()));

    expect(start.tree, JSON.stringify(changes)).toBe(expected.tree);
    expect(await store.getRecord(start.ignoreRules, IgnoreRules)).toEqual(
      await fresh.getRecord(expected.ignoreRules, IgnoreRules),
    );
    expect([...(await store.list(start.tree))]).toEqual([...(await new Store(store.dir).list(start.tree))]);
  }
});

test.for(SEEDS)("a snapshot holds what a start would (seed %i)", async (seed) => {
  const { top, root, project, worktree, start } = await sealed(FILES, { plain: true });
  const other = new Worktree(project, await Store.create(path.join(top, "other")));
  for (const changes of rounds(100 + seed)) {
    scribble(root, changes);
    fs.rmSync(path.join(other.store.dir, "start.index"), { force: true });
    expect(await worktree.snapshot(start), JSON.stringify(changes)).toBe((await other.captureStart()).tree);
  }
});

test.for(SEEDS)("a checkout holds its tree whatever was done to it (seed %i)", async (seed) => {
  const { top, root, store, worktree, start } = await sealed(FILES, { plain: true });
  const room = path.join(top, "room");
  const scribbles = rounds(300 + seed);
  await new TrackedFiles(store, room, `${room}.index`).hold(start.tree, []);
  for (const [number, changes] of rounds(200 + seed).entries()) {
    scribble(root, changes);
    scribble(room, scribbles[number]);
    const tree = await worktree.snapshot(start);
    const checkout = new TrackedFiles(store, room, `${room}.index`);
    await checkout.hold(tree, []);

    expect(await gitSays(store, room, tree, "ls-files", "-z", "--others", "--directory", "--modified")).toEqual([]);
    expect(await checkout.added([])).toEqual([]);
  }
});

test("a file that comes in with its folder's time put back is still found", async () => {
  const many = Object.fromEntries(Array.from({ length: 20 }, (_, number) => [`d${number}/f`, "text"]));
  const { top, store, start } = await sealed(many);
  const room = path.join(top, "room");
  const hold = () => new TrackedFiles(store, room, `${room}.index`).hold(start.tree, []);
  await hold();
  sh(room, "touch -r d3 ../time; echo planted > d3/conftest.py; touch -r ../time d3");
  await hold();

  expect(read(room)).toEqual(many);
});

test("a repository made in one of a checkout's folders is cleared", async () => {
  const { top, store, start } = await sealed(FILES);
  const room = path.join(top, "room");
  const hold = () => new TrackedFiles(store, room, `${room}.index`).hold(start.tree, []);
  await hold();
  sh(room, "git init -q .; git init -q a/b; echo 'gitdir: elsewhere' > z/.git");
  await hold();

  expect(sh(room, "find . -name .git -prune").trim()).toBe("./.git");
  expect(read(room)).toEqual(FILES);
});
