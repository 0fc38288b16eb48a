import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { UsageError } from "@twokey/core";

const LARGEST_FILE = 4 * 1024 * 1024;
const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

/** Reads text as people save it: UTF-8 or UTF-16 with or without a byte order mark, or else Windows-1252. */
export async function readTextFile(file: string): Promise<string> {
  try {
    return await readText(fs.createReadStream(file), file);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    throw new UsageError(`cannot read ${file}: ${CAUSES[code] ?? error}; check the path`);
  }
}

export async function readText(stream: AsyncIterable<Buffer>, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LARGEST_FILE)
      throw new UsageError(`${name} is larger than the limit of 4 MiB; check that it is the right file`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  if (text.includes("\0")) throw new UsageError(`${name} is not text; save it as UTF-8`);
  return text.replace(/\r\n?/g, "\n");
}

function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}
