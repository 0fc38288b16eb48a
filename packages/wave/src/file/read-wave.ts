import type { WaveDocument } from "./document.ts";
import { linesOf } from "./read/outline.ts";
import { readLines } from "./read/wave.ts";
import { specLines } from "./spec/render.ts";

/** Reads a wave file, or a JSON spec by way of the markdown that it renders to. Throws only `UsageError`s. */
export function readWave(text: string, file: string): WaveDocument {
  return readLines(/\.json$/i.test(file) ? specLines(text, file) : linesOf(text, file), file);
}
