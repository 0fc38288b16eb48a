import { isUtf8 } from "node:buffer";

// A file name is bytes. Those that are not UTF-8 travel as lone surrogates, and come back unchanged.
const ESCAPE = 0xdc00;
const ESCAPED = /[\udc80-\udcff]/u;

/** Reads git's NUL-terminated output. */
export function splitNul(output: Buffer): string[] {
  const fields = isUtf8(output) ? output.toString().split("\0") : output.toString("latin1").split("\0").map(decode);
  return fields.slice(0, -1);
}

/** The paths in one of git's lists that end in `suffix`, found without splitting it. */
export function endingIn(list: Buffer, suffix: string): string[] {
  const ending = Buffer.from(`${suffix}\0`);
  const found: string[] = [];
  for (let at = list.indexOf(ending); at !== -1; at = list.indexOf(ending, at + 1))
    found.push(fromBytes(list.subarray(list.lastIndexOf(0, at) + 1, at + ending.length - 1)));
  return found;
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

/** Of two of git's lists, what only the first has and what only the second has. It is quick where their order agrees. */
export function apart(...lists: [Buffer, Buffer]): [string[], string[]] {
  if (lists[0].equals(lists[1])) return [[], []];
  const [first, second] = [splitNul(lists[0]), splitNul(lists[1])];
  const [left, right] = [new Set<string>(), new Set<string>()];
  for (let [one, other] = [0, 0]; one < first.length || other < second.length; ) {
    const [a, b] = [first[one], second[other]];
    if (a === b) [one, other] = [one + 1, other + 1];
    else if (b === undefined || (a !== undefined && a < b)) left.add(first[one++] ?? "");
    else right.add(second[other++] ?? "");
  }
  return [[...left].filter((path) => !right.has(path)), [...right].filter((path) => !left.has(path))];
}

/** Whether a path is the same to git as an argument, as a pattern and in a tree, on every system. */
export function isPlainPath(path: string): boolean {
  return /^[\w@+. /-]+$/.test(path) && !/(?:^|\/)(?:\.{0,2}|\.git[. ]*|\.gitmodules)(?:\/|$)/i.test(path);
}

/** The reverse of `pathBytes`. Each name is read by itself, so that a path is spelled as its folders are. */
export function fromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  if (bytes.includes("/")) return bytes.toString("latin1").split("/").map(decode).join("/");
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : ESCAPE + byte)));
}

function decode(latin1: string): string {
  return fromBytes(Buffer.from(latin1, "latin1"));
}
