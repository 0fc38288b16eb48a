import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { loadCatalogue, previewBatch } from "../src/index.ts";

export const FENCE = "```";

/** A name that ends in a slash is an empty folder. */
export function folderOf(files: Record<string, string | Buffer> = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-spawn-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  put(root, files);
  return root;
}

export function put(root: string, files: Record<string, string | Buffer>) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, `${name}x`)), { recursive: true });
    if (!name.endsWith("/")) fs.writeFileSync(path.join(root, name), text);
  }
}

export function script(body: string, front = "") {
  return `---\npassthrough: true\n${front}---\n${FENCE}bash\n${body}\n${FENCE}\n`;
}

/** The row of one child of a template that has these files. */
export function childOf(task: string, values: object, params?: string, more = {}) {
  const spawnDir = folderOf({ "a/spawn.yml": JSON.stringify({ template: "t", params: values }) });
  const catalogue = loadCatalogue([{ name: "t", task, params }]);
  const [row] = previewBatch({ spawnDir, catalogue, applied: new Map(), ...more }).rows;
  return { ...row, codes: row.faults.map(({ code }) => code) };
}
