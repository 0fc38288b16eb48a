import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { CheckoutPool, findProject, Store, Worktree } from "../src/index.ts";
import { readBlobs, writeBlobs } from "../src/store/blobs.ts";

export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

export function tempFolder() {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "workspace-")));
  onTestFinished(() => fs.rmSync(top, { recursive: true, force: true }));
  return top;
}

/** Runs a shell script as someone with a git identity and no other configuration. */
export function sh(cwd, script, more = {}) {
  const who = { GIT_AUTHOR_NAME: "test", GIT_COMMITTER_NAME: "test", EMAIL: "test@example.invalid" };
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", ...who, ...more };
  return execFileSync("sh", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

export function write(root, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
}

/** Every file's text by its path, and every link as "-> target". The top `.git` is left out. */
export function read(root, folder = "") {
  const entries = fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (file === ".git") return [];
    if (entry.isDirectory()) return Object.entries(read(root, file));
    const full = path.join(root, file);
    return [[file, entry.isSymbolicLink() ? `-> ${fs.readlinkSync(full)}` : fs.readFileSync(full, "utf8")]];
  });
  return Object.fromEntries(entries);
}

/** `tree` with these files written, or removed where the text is undefined. */
export async function edited(store, tree, files) {
  const pairs = Object.entries(files);
  const ids = await writeBlobs(
    store,
    pairs.map(([, text]) => Buffer.from(text ?? "")),
  );
  const entries = pairs.map(([file, text], at) => [file, text === undefined ? text : { mode: "100644", id: ids[at] }]);
  return store.patch(tree, new Map(entries));
}

export async function filesOf(store, tree) {
  const listed = [...(await store.list(tree))];
  const blobs = await readBlobs(
    store,
    listed.map(([, { id }]) => id),
  );
  return Object.fromEntries(
    listed.map(([file, { mode }], at) => [file, `${mode === "120000" ? "-> " : ""}${blobs[at]}`]),
  );
}

/** A project with these files, committed unless `plain`. `after` is a script that runs before Seal. */
export async function sealed(files, { plain = false, after = "" } = {}) {
  const top = tempFolder();
  const root = path.join(top, "project");
  write(root, files);
  sh(root, `${plain ? "" : "git init -qb main --template=; git add -A; git commit -qm first"}\n${after}`);
  const store = await Store.create(path.join(top, "store"));
  const project = await findProject(root);
  const worktree = new Worktree(project, store);
  const start = await worktree.captureStart();
  const pool = path.join(top, "pool");
  return {
    ...{ top, root, store, project, worktree, start, pool },
    atStart: { base: start.tree, tree: start.tree, keep: [] },
    newPool: (runId = "run00001") => new CheckoutPool({ store, project, pool, runId, ignoreRules: start.ignoreRules }),
  };
}
