import { isUtf8 } from "node:buffer";

// A file name is bytes. Those that are not UTF-8 travel as lone surrogates, and come back unchanged.
const ESCAPE = 0xdc00;
const ESCAPED = /[\udc80-\udcff]/u;

/** Reads git's NUL-terminated output. */
export function splitNul(output: Buffer): string[] {
  const fields = isUtf8(output) ? output.toString().split("\0") : output.toString("latin1").split("\0").map(decode);
  return fields.slice(0, -1);
}

export function joinNul(fields: readonly string[]): Buffer {
  return Buffer.concat(fields.map((field) => pathBytes(`${field}\0`)));
}

/** A path as the file system spells it. */
export function pathBytes(path: string): Buffer {
  if (!ESCAPED.test(path)) return Buffer.from(path);
  const bytesOf = (char: string) => (ESCAPED.test(char) ? Buffer.of(char.charCodeAt(0) - ESCAPE) : Buffer.from(char));
  return Buffer.concat([...path].map(bytesOf));
}

/** `a/b/c` gives `a` and `a/b`. */
export function parentsOf(path: string): string[] {
  const parts = path.split("/").filter(Boolean);
  return parts.slice(1).map((_, index) => parts.slice(0, index + 1).join("/"));
}

/** Every folder on the way to one of these files. */
export function foldersOf(files: Iterable<string>): Set<string> {
  const holders = new Set(Array.from(files, (file) => file.slice(0, file.lastIndexOf("/") + 1)));
  return new Set([...holders].flatMap((folder) => parentsOf(`${folder}.`)));
}

/** Whether a path is one of these, or lies below one. */
export function withinAny(entries: Iterable<string>): (path: string) => boolean {
  const tops = new Set(entries);
  return (path) => {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      if (tops.has(path.slice(0, end))) return true;
    }
    return false;
  };
}

/** Whether a path is the same to git as an argument, as a pattern and in a tree, on every system. */

/** The reverse of `pathBytes`. Each name is read by itself, so that a path is spelled as its folders are. */
export function fromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  if (bytes.includes("/")) return bytes.toString("latin1").split("/").map(decode).join("/");
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : ESCAPE + byte)));
}

function decode(latin1: string): string {
  return fromBytes(Buffer.from(latin1, "latin1"));
}
