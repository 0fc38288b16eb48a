import fs from "node:fs";
import path from "node:path";

/** Adds whole lines to a log that holds `length` bytes of them. They are on disk when it returns, or are not there at all. */
export function appendLines(file: string, length: number, text: string): void {
  const descriptor = fs.openSync(file, "a");
  try {
    // Whatever follows is a write that was cut short, on which nothing acted.
    if (fs.fstatSync(descriptor).size > length) fs.ftruncateSync(descriptor, length);
    fs.writeFileSync(descriptor, text);
    fs.fsyncSync(descriptor);
  } catch (error) {
    fs.ftruncateSync(descriptor, length);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
  if (length === 0) syncFolder(path.dirname(file));
}

export function syncFolder(folder: string): void {
  const descriptor = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
