import fs from "node:fs";
import { decodeText } from "@twokey/contract/internal";
import { Refusal } from "./fault.ts";

const MOST_BYTES = 1 << 20;

/** Reads UTF-8, or UTF-16 with its mark. A pipe is opened without waiting, and refused. */
export function readText(file: string): string {
  let descriptor: number | undefined;
  let fix = "save it as a readable UTF-8 text file";
  try {
    descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) throw new Error("it is not a file");
    const most = file.endsWith(".jsonl") ? 32 * MOST_BYTES : MOST_BYTES;
    if (stats.size > most) {
      fix = "check that it is the right file, or shorten it";
      throw new Error(`it is over the limit of ${most / MOST_BYTES} MiB`);
    }
    const text = decodeText(fs.readFileSync(descriptor));
    if (text === undefined) throw new Error("it is not text in UTF-8");
    return text;
  } catch (error) {
    const message = `it cannot be read: ${error instanceof Error ? error.message : error}`;
    throw new Refusal({ code: "invalid-yaml", message, fix });
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Sorted by code unit. Nothing, for what cannot be listed. */
export function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

/** The first of these that is in the folder. */
export function firstOf(folder: string, ...names: string[]): string | undefined {
  return names.map((name) => `${folder}/${name}`).find((file) => fs.existsSync(file));
}

export function isLink(file: string): boolean {
  try {
    return fs.lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}

export function remove(file: string): void {
  fs.rmSync(file, { force: true, recursive: true });
}

/** A reader sees the old text or the new. A link in the file's place is replaced, not followed. */
export function replaceFile(file: string, text: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  remove(draft);
  fs.writeFileSync(draft, text, { flag: "wx" });
  if (fs.lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) remove(file);
  fs.renameSync(draft, file);
}
