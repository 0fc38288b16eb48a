import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { Store, Worktree } from "../../workspace/src/index.ts";
import { readBar } from "../src/index.ts";

/** Seals a folder of `files` under the check `run`. As a file's text, `-> x` makes a link and null deletes. */
export async function sealedProject(run, files, { folder = "", protect = [] } = {}) {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-")));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  const project = { root: path.join(top, "project"), folder, isRepository: false };
  const write = (texts) => {
    for (const [name, text] of Object.entries<string | null>(texts)) {
      const file = path.join(project.root, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (text === null) fs.rmSync(file);
      else if (text.startsWith("-> ")) fs.symlinkSync(text.slice(3), file);
      else fs.writeFileSync(file, text);
    }
  };
  write(files);
  const store = await Store.create(path.join(top, "store"));
  const worktree = new Worktree(project, store);
  const start = await worktree.captureStart();
  const bar = await readBar({ checks: [{ kind: "command", run }], protect, unprotect: [] }, project, store, start.tree);
  async function deliver(edits) {
    write(edits);
    const tree = await worktree.snapshot(start);
    return { tree, changes: await store.changes(start.tree, tree) };
  }
  return { bar, deliver };
}
