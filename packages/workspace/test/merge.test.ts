import path from "node:path";
import { expect, test } from "vitest";
import { mergeTrees, Store } from "../src/index.ts";
import { EMPTY_TREE, edited, filesOf, tempFolder } from "./project.ts";

const text = (changes = {}, end = "\n") =>
  Array.from({ length: 20 }, (_, at) => `${changes[at] ?? `line ${at}`}${end}`).join("");
const GONE = undefined;

async function merge(base, ours, theirs) {
  const store = await Store.create(path.join(tempFolder(), "store"));
  const from = await edited(store, EMPTY_TREE, base);
  const [mine, other] = await Promise.all([edited(store, from, ours), edited(store, from, theirs)]);
  const { tree, conflicts } = await mergeTrees(store, { base: from, ours: mine, theirs: other });
  return { files: await filesOf(store, tree), conflicts, ours: await filesOf(store, mine) };
}

test.for(["\n", "\r\n"])("edits to different lines ending in %j merge, whatever the attributes say", async (end) => {
  const base = { a: text({}, end), ".gitattributes": "* merge=binary\n" };
  const { files, conflicts } = await merge(base, { a: text({ 1: "ours" }, end) }, { a: text({ 18: "theirs" }, end) });
  expect([files.a, conflicts]).toEqual([text({ 1: "ours", 18: "theirs" }, end), []]);
});

test("an edit follows a rename, and a new file stays in the folder that the other side moved", async () => {
  const theirs = { "old/a": text({ 3: "edit" }), "old/added": "new" };
  const { files, conflicts } = await merge({ "old/a": text() }, { "old/a": GONE, "new/a": text() }, theirs);
  expect([files, conflicts]).toEqual([{ "new/a": text({ 3: "edit" }), "old/added": "new" }, []]);
});

test.for([
  ["the same line", { a: text({ 1: "x" }) }, { a: text({ 1: "y" }) }, ["a"]],
  ["two new files", { "n é\n": "x" }, { "n é\n": "y" }, ["n é\n"]],
  ["binary files", { bin: "\0x" }, { bin: "\0y" }, ["bin"]],
  ["our edit and their removal", { a: "x" }, { a: GONE }, ["a"]],
  ["our removal and their edit", { a: GONE }, { a: "y" }, ["a"]],
  ["our file and their folder", { n: "x" }, { "n/m": "y" }, ["n"]],
  ["our folder and their file", { "n/m": "x" }, { n: "y" }, ["n"]],
  ["our edit and their folder in its place", { a: "x" }, { a: GONE, "a/m": "y" }, ["a"]],
  ["two renames", { a: GONE, b: text() }, { a: GONE, c: text() }, ["a", "b", "c"]],
  ["our edit and their edited rename", { a: text({ 1: "x" }) }, { a: GONE, b: text({ 1: "y" }) }, ["a", "b"]],
  ["our edited rename and their edit", { a: GONE, b: text({ 1: "x" }) }, { a: text({ 1: "y" }) }, ["b"]],
  ["our new file and their rename onto it", { b: "x" }, { a: GONE, b: text({ 1: "y" }) }, ["a", "b"]],
  ["our removal and their rename", { a: GONE }, { a: GONE, b: text() }, ["a", "b"]],
])("a conflict between %s leaves our side, and the rest is merged", async ([, ours, theirs, expected]) => {
  const merged = await merge({ a: text(), bin: "\0" }, ours, { ...theirs, "other/file": "theirs" });
  expect(merged.files).toEqual({ ...merged.ours, "other/file": "theirs" });
  expect(merged.conflicts).toEqual(expected);
});

test("two equal trees need no git", async () => {
  const [store, a, b] = [new Store(path.join(tempFolder(), "missing")), "a".repeat(40), "b".repeat(40)];
  for (const [base, ours, theirs] of [
    [a, a, b],
    [a, b, a],
    [a, b, b],
  ]) {
    expect(await mergeTrees(store, { base, ours, theirs })).toEqual({ tree: b, conflicts: [] });
  }
});

test("a tree that the store lacks is an error", async () => {
  const store = await Store.create(path.join(tempFolder(), "store"));
  const ours = await edited(store, EMPTY_TREE, { a: "a" });
  await expect(mergeTrees(store, { base: EMPTY_TREE, ours, theirs: "a".repeat(40) })).rejects.toThrow(
    /is missing from/,
  );
});
