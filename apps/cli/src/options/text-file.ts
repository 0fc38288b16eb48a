import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { decodeText } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { excessOfText, INPUT_LIMITS } from "@twokey/core/internal";

/** How long a pipe may have no writer, and how long a pipe or a device may take to end. */
const PATIENCE_MS = { writer: 1000, end: 10_000 };
const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

export async function readTextFile(file: string): Promise<string> {
  try {
    return await readText(chunksOf(file), file);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`cannot read ${file}: ${CAUSES[codeOf(error)] ?? error}; check the path`);
  }
}

export async function readText(stream: AsyncIterable<Buffer>, name: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > INPUT_LIMITS.bytes)
      throw new UsageError(`${name} is larger than the limit of 4 MiB; check that it is the right file`);
    chunks.push(chunk);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text === undefined) throw new UsageError(`${name} is not text in UTF-8; save it as that`);
  const excess = excessOfText(text);
  if (excess) throw new UsageError(`${name}: ${excess.message}; check that it is the right file`);
  return text.replace(/\r\n?/g, "\n");
}

/** A pipe such as `<(command)` is read like a file, but nothing is waited for without end. */
async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const [start, buffer] = [Date.now(), Buffer.allocUnsafe(64 * 1024)];
    let awaitsWriter = fs.fstatSync(descriptor).isFIFO();
    for (;;) {
      const size = readReady(descriptor, buffer);
      if (size !== 0) awaitsWriter = false;
      else if (!awaitsWriter) return;
      if (size) {
        yield Buffer.from(buffer.subarray(0, size));
        continue;
      }
      const patience = awaitsWriter ? PATIENCE_MS.writer : PATIENCE_MS.end;
      if (Date.now() - start > patience) {
        const what = awaitsWriter ? "is a pipe to which nothing wrote" : "is a pipe or a device that did not end";
        throw new UsageError(`${file} ${what} within the limit of ${patience / 1000} s; save the text to a file`);
      }
      await sleep(5);
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Undefined while a writer has more to come. */
function readReady(descriptor: number, buffer: Buffer): number | undefined {
  try {
    return fs.readSync(descriptor, buffer);
  } catch (error) {
    if (codeOf(error) === "EAGAIN") return undefined;
    throw error;
  }
}

function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}
