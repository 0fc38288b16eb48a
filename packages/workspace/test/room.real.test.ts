import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { CleanRoom, releaseSlots } from "../src/index.ts";
import { edited, read, sealed } from "./project.ts";

const FILES = { ".gitignore": ".env\ndata/\ndist/\n*.log\n", a: "a", ".env": "KEY=1", "data/set": "seal" };

async function populated({ store, project, pool, start }, more = {}) {
  const files = await store.list(start.tree);
  const plan = { store, project, pool, start, files, runId: "run00001", declaredOutput: [], scripts: [] };
  const room = new CleanRoom({ ...plan, ...more });
  await room.furnish({ trustIgnored: true });
  return room;
}

test("a run's numbered rooms are its own, and are given back together", async () => {
  const p = await sealed(FILES);
  const plans = [{}, { slot: 0 }, { slot: 1 }, { slot: 1, runId: "run000012" }];
  const rooms = await Promise.all(plans.map((more) => populated(p, more)));
  expect(new Set(rooms.map((room) => room.root)).size).toBe(4);

  await releaseSlots(p.pool, "run00001");
  expect(rooms.map((room) => fs.existsSync(path.join(room.root, ".env")))).toEqual([true, false, false, true]);
  expect((await populated(p, { runId: "run00003" })).root).toBe(rooms[1].root);
});

test("a refitted room relocates the other task's scripts", async () => {
  const p = await sealed(FILES);
  const room = await populated(p);
  const tree = await edited(p.store, p.start.tree, { "check.sh": `cd ${p.root}` });
  room.refit({
    start: { ...p.start, tree },
    files: await p.store.list(tree),
    declaredOutput: [],
    scripts: ["check.sh"],
  });
  await room.hold(tree, []);
  expect(read(room.root)).toEqual({ ...FILES, "check.sh": `cd ${room.root}` });
});

test("a tree's files inside a cloned folder are held, and then give way to those of Seal", async () => {
  const p = await sealed({ ...FILES, "data/other": "o" });
  const room = await populated(p);
  const deliveries = [{ "data/set": "one", "data/new/x": "x", ".env": "KEY=2" }, { "data/set": "two" }, {}];
  for (const delivered of [...deliveries, ...deliveries]) {
    const tree = await edited(p.store, p.start.tree, delivered);
    await room.hold(tree, await p.store.changes(p.start.tree, tree));
    expect(read(room.root)).toEqual({ ...FILES, "data/other": "o", ...delivered });
    expect(await room.newPaths()).toEqual([]);
    expect(await room.foreignWrites()).toEqual([]);
  }
});

test("an install starts from the ignored files of Seal, under the tree that is held now", async () => {
  const p = await sealed(FILES);
  const room = await populated(p);
  for (const delivered of [{ "data/set": "one", "data/new/x": "x" }, { "data/set": "two" }, {}]) {
    const tree = await edited(p.store, p.start.tree, delivered);
    await room.hold(tree, await p.store.changes(p.start.tree, tree));
    await room.beginInstall();
    expect(read(room.root)).toEqual({ ...FILES, ...delivered });
  }
});

test("a room takes what .worktreeinclude asks for, except build output", async () => {
  const included = { ...FILES, ".worktreeinclude": "dist\nkeep.log\n", "keep.log": "k" };
  const p = await sealed({ ...included, "dist/out.js": "stale", "other.log": "o" });
  expect(read((await populated(p)).root)).toEqual(included);
});
