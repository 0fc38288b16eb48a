import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Place } from "./confine.ts";

/** A file's text, and what it takes to save it the way it was. */
export interface TextFile {
  text: string;
  encoding: "utf8" | "utf16le" | "latin1";
  hasBom: boolean;
}

const MAX_MIB = 16;
const BOM = "\uFEFF";

/** Throws an error that says why, if this is not a text file. */
export function readText({ absolute, name }: Omit<Place, "root">): TextFile {
  const stats = fs.statSync(absolute, { throwIfNoEntry: false });
  if (!stats) throw new Error(`${name} does not exist`);
  // Reading a pipe or a device could block for ever.
  if (!stats.isFile()) throw new Error(`${name} is ${stats.isDirectory() ? "a folder" : "not an ordinary file"}`);
  if (stats.size > MAX_MIB * 2 ** 20)
    throw new Error(`${name} is larger than ${MAX_MIB} MiB, the most that tools read`);
  const bytes = fs.readFileSync(absolute);
  // Latin-1 gives back the same bytes for any legacy encoding.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const text = bytes.toString(encoding);
  if (text.includes("\0")) throw new Error(`${name} is a binary file`);
  const hasBom = text.startsWith(BOM);
  return { text: hasBom ? text.slice(1) : text, encoding, hasBom };
}

/** Replaces the file whole, so that a failure leaves the old one, and a hard link's other names keep their text. */
export function saveText({ absolute, name }: Place, { text, encoding, hasBom }: TextFile): void {
  if (encoding === "latin1" && /[\u0100-\uffff]/.test(text)) {
    throw new Error(`${name} is not UTF-8, and cannot hold some of the new characters`);
  }
  const old = fs.statSync(absolute, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error(`${name} is ${old.isDirectory() ? "a folder" : "not an ordinary file"}`);
  if (old) fs.accessSync(absolute, fs.constants.W_OK);
  fs.mkdirSync(path.dirname(absolute), { recursive: true });
  const staged = path.join(path.dirname(absolute), `.twokey-${randomUUID()}`);
  try {
    fs.writeFileSync(staged, hasBom && !text.startsWith(BOM) ? BOM + text : text, { encoding, flag: "wx" });
    if (old) fs.chmodSync(staged, old.mode);
    fs.renameSync(staged, absolute);
  } finally {
    fs.rmSync(staged, { force: true });
  }
}

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
}

/** `text` with the line ending that most lines of `like` have. */
export function withLineEndings(text: string, like: string): string {
  const isCrlf = 2 * (like.split("\r\n").length - 1) > like.split("\n").length - 1;
  return isCrlf ? text.replace(/\r?\n/g, "\r\n") : text;
}
