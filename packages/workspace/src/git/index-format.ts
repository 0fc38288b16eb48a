// Version 2 of git's index: "DIRC", the version and a count; the entries, sorted by path; extensions; the SHA-1 of all
// that. An entry is ten 32-bit numbers from `lstat`, an id, two bytes of flags and a path, padded with NULs.
import { hash } from "node:crypto";
import type { BigIntStats } from "node:fs";
import type { TreeEntry } from "../store/store.ts";
import { pathBytes, splitNul } from "./path-list.ts";

const HEADER = Buffer.from("DIRC\0\0\0\x02", "latin1");
const FIRST_ENTRY = 12;
const AT = { mtime: 8, mode: 24, size: 36, id: 40, flags: 60, path: 62 };
const ID_BYTES = 20;
/** The flags of a plain entry are the length of its path. From this value on they say more. */
const LONGEST_PATH = 0xfff;
const MODES = new Map(["100644", "100755", "120000"].map((mode) => [Number.parseInt(mode, 8), mode]));

export interface IndexEntry extends TreeEntry {
  stat: BigIntStats;
}

/** The entries of an index, read and edited in process. Git takes as long over one entry as over all. */
export class IndexEntries {
  readonly bytes: Buffer;
  readonly #view: DataView;
  /** Where each entry starts, and then where the last one ends. */
  readonly #offsets: Uint32Array;
  #names?: Buffer;

  private constructor(bytes: Buffer, view: DataView, offsets: Uint32Array) {
    this.bytes = bytes;
    this.#view = view;
    this.#offsets = offsets;
  }

  /** Undefined for an index that is damaged, or holds more than files and links. */
  static parse(bytes: Buffer): IndexEntries | undefined {
    const isIntact = checksumOf(bytes).equals(bytes.subarray(-ID_BYTES));
    return isIntact && bytes.subarray(0, HEADER.length).equals(HEADER) ? IndexEntries.#over(bytes) : undefined;
  }

  static #over(bytes: Buffer): IndexEntries | undefined {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const offsets = new Uint32Array(view.getUint32(HEADER.length) + 1);
    let at = FIRST_ENTRY;
    for (let place = 1; place < offsets.length; place++) {
      const flags = view.getUint16(at + AT.flags);
      if (flags >= LONGEST_PATH || !MODES.has(view.getUint32(at + AT.mode))) return undefined;
      at += entrySize(flags);
      offsets[place] = at;
    }
    offsets[0] = FIRST_ENTRY;
    return new IndexEntries(bytes, view, offsets);
  }

  /** What `git ls-files -z` prints. */
  names(): Buffer {
    this.#names ??= this.#gather(AT.path, (at) => this.#view.getUint16(at + AT.flags) + 1);
    return this.#names;
  }

  listing(): Map<string, TreeEntry> {
    const ids = this.#gather(AT.id, () => ID_BYTES).toString("hex");
    const files = new Map<string, TreeEntry>();
    splitNul(this.names()).forEach((file, place) => {
      files.set(file, { mode: this.#modeAt(place), id: ids.slice(2 * ID_BYTES * place, 2 * ID_BYTES * (place + 1)) });
    });
    return files;
  }

  get(file: string): TreeEntry | undefined {
    const { place, isThere } = this.#find(pathBytes(file));
    const id = this.#startOf(place) + AT.id;
    return isThere ? { mode: this.#modeAt(place), id: this.bytes.toString("hex", id, id + ID_BYTES) } : undefined;
  }

  /** The sizes of the files that were last written in this second or later. */
  sizesSince(seconds: number): number[] {
    const sizes: number[] = [];
    for (let place = 0; place < this.#count; place++) {
      const at = this.#startOf(place);
      if (this.#view.getUint32(at + AT.mtime) >= seconds) sizes.push(this.#view.getUint32(at + AT.size));
    }
    return sizes;
  }

  /** The index with these paths put or dropped. Its extensions are caches, and are left out. */
  with(edits: ReadonlyMap<string, IndexEntry | undefined>): IndexEntries | undefined {
    const header = Buffer.from(this.bytes.subarray(0, FIRST_ENTRY));
    const parts: Buffer[] = [header];
    let [next, count, hasSameNames] = [0, this.#count, true];
    const named = [...edits].map(([file, entry]) => ({ name: pathBytes(file), entry }));
    for (const { name, entry } of named.sort((a, b) => Buffer.compare(a.name, b.name))) {
      const { place, isThere } = this.#find(name);
      parts.push(this.bytes.subarray(this.#startOf(next), this.#startOf(place)));
      if (entry) parts.push(entryBytes(name, entry));
      hasSameNames &&= isThere === (entry !== undefined);
      next = place + Number(isThere);
      count += Number(entry !== undefined) - Number(isThere);
    }
    header.writeUInt32BE(count, HEADER.length);
    parts.push(this.bytes.subarray(this.#startOf(next), this.#startOf(this.#count)), Buffer.alloc(ID_BYTES));
    const bytes = Buffer.concat(parts);
    checksumOf(bytes).copy(bytes, bytes.length - ID_BYTES);
    const edited = IndexEntries.#over(bytes);
    if (edited && hasSameNames) edited.#names = this.#names;
    return edited;
  }

  /** One field of every entry, end to end. */
  #gather(field: number, lengthAt: (entry: number) => number): Buffer {
    const to = Buffer.from(this.bytes);
    let end = 0;
    for (let place = 0; place < this.#count; place++) {
      const entry = this.#startOf(place);
      const length = lengthAt(entry);
      to.copyWithin(end, entry + field, entry + field + length);
      end += length;
    }
    return to.subarray(0, end);
  }

  /** Where a path is, or would be. */
  #find(name: Buffer): { place: number; isThere: boolean } {
    let [low, high] = [0, this.#count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (Buffer.compare(this.#pathAt(middle), name) < 0) low = middle + 1;
      else high = middle;
    }
    return { place: low, isThere: low < this.#count && this.#pathAt(low).equals(name) };
  }

  get #count(): number {
    return this.#offsets.length - 1;
  }

  #startOf(place: number): number {
    return this.#offsets[place] ?? 0;
  }

  #pathAt(place: number): Buffer {
    const at = this.#startOf(place);
    return this.bytes.subarray(at + AT.path, at + AT.path + this.#view.getUint16(at + AT.flags));
  }

  #modeAt(place: number): string {
    return MODES.get(this.#view.getUint32(this.#startOf(place) + AT.mode)) ?? "";
  }
}

function checksumOf(index: Buffer): Buffer {
  return hash("sha1", index.subarray(0, -ID_BYTES), "buffer");
}

function entrySize(pathLength: number): number {
  return (AT.path + pathLength + 8) & ~7;
}

function entryBytes(name: Buffer, { mode, id, stat }: IndexEntry): Buffer {
  const times = [stat.ctimeNs, stat.mtimeNs].flatMap((time) => [time / 1_000_000_000n, time % 1_000_000_000n]);
  const numbers = [...times, stat.dev, stat.ino, BigInt(`0o${mode}`), stat.uid, stat.gid, stat.size];
  const bytes = Buffer.alloc(entrySize(name.length));
  for (const [place, number] of numbers.entries()) bytes.writeUInt32BE(Number(BigInt.asUintN(32, number)), 4 * place);
  bytes.write(id, AT.id, "hex");
  bytes.writeUInt16BE(Math.min(name.length, LONGEST_PATH), AT.flags);
  name.copy(bytes, AT.path);
  return bytes;
}
