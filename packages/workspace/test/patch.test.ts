import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Store } from "../src/index.ts";
import { matchingLines } from "../src/store/search.ts";
import { EMPTY_TREE, edited, tempFolder } from "./project.ts";

test("a patched tree, its listing and its difference from the last are those that git gives", async () => {
  const store = await Store.create(path.join(tempFolder(), "store"));
  const id = await store.writeText("text");
  const folder = fc.array(fc.constantFrom("a", "a-b", "B"), { maxLength: 2 });
  const file = fc.tuple(folder, fc.constantFrom("a.js", "a0", "x y", "a")).map((parts) => parts.flat().join("/"));
  const edit = fc.tuple(file, fc.constantFrom("100644", "100755", "0"));
  const index = store.scratchPath();
  let tree = EMPTY_TREE;
  for (const pairs of fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { seed: 5, numRuns: 40 })) {
    const edits = [...new Map(pairs)];
    const input = edits.map(([name, mode]) => `${mode} ${id}\t${name}\n`).join("");
    await store.git(["update-index", "--replace", "--index-info"], { index, input });
    const last = tree;
    tree = await store.patch(
      tree,
      new Map(edits.map(([name, mode]) => [name, mode === "0" ? undefined : { mode, id }])),
    );
    expect(tree).toBe((await store.git(["write-tree"], { index })).toString().trim());
    const said = async (...args) => (await store.git(args)).toString().split("\n").slice(0, -1);
    const changes = await store.changes(last, tree);
    expect(changes.map(({ path, change }) => `${change[0].toUpperCase()}\t${path}`)).toEqual(
      await said("diff-tree", "-r", "--name-status", last, tree),
    );
    expect([...(await store.list(tree))].map(([name, entry]) => `${entry.mode} blob ${entry.id}\t${name}`)).toEqual(
      await said("ls-tree", "-r", tree),
    );
  }
});

test("a search that starts from its last answer follows files that change, come and go", async () => {
  const store = await Store.create(path.join(tempFolder(), "store"));
  const search = (tree) => matchingLines(store, tree, { pattern: "^needle", extensions: ["js"], most: 1 });
  const first = await edited(store, EMPTY_TREE, {
    "b.js": "needle 1",
    "c.js": "needle 2",
    "d.js": "needle",
    "e.js": "",
  });
  expect([...(await search(first)).keys()]).toEqual(["b.js", "c.js", "d.js"]);
  const edits = { "a.js": "needle 3", "c.js": "hay", "d.js": undefined, "d.js/in.txt": "needle", "f.txt": "needle" };
  expect([...(await search(await edited(store, first, edits)))]).toEqual([
    ["a.js", "needle 3\n"],
    ["b.js", "needle 1\n"],
  ]);
  expect([...(await search(first)).keys()]).toEqual(["b.js", "c.js", "d.js"]);
});
