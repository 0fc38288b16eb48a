import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Store } from "../src/index.ts";
import { EMPTY_TREE, tempFolder } from "./project.ts";

test("a patched tree is the one that git's index gives", async () => {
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
    tree = await store.patch(
      tree,
      new Map(edits.map(([name, mode]) => [name, mode === "0" ? undefined : { mode, id }])),
    );
    expect(tree).toBe((await store.git(["write-tree"], { index })).toString().trim());
  }
});
