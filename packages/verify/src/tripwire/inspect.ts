import { type Sign, signsInSource, unread } from "@twokey/ecosystems/internal";

/** A sign, with its place in a file. */
export interface Sighting extends Sign {
  path: string;
  line: number;
  text: string;
  /** Present on a condition that is a sign only if a test uses these values. */
  literals?: string[];
}

const MINIFIED = { bytes: 20_000, bytesPerLine: 500 };
const LONGEST_QUOTE = 160;

/** Every sign in one version of a source file, old or new. `text` is absent if it was too large to read. Never throws. */
export async function inspect(path: string, text: string | undefined): Promise<Sighting[]> {
  const lines = text?.split("\n") ?? [];
  const signs = await signsIn(path, text, lines.length).catch(() => [unread("could not be parsed")]);
  let [line, end] = [1, lines[0]?.length ?? 0];
  return signs
    .toSorted((a, b) => a.at - b.at)
    .map((sign) => {
      for (; sign.at > end && line < lines.length; line += 1) end += 1 + (lines[line]?.length ?? 0);
      return { ...sign, path, line, text: (lines[line - 1] ?? "").trimStart().slice(0, LONGEST_QUOTE).trimEnd() };
    });
}

async function signsIn(path: string, text: string | undefined, lineCount: number): Promise<Sign[]> {
  if (text === undefined) return [unread("is too large")];
  if (text.length > Math.max(MINIFIED.bytes, lineCount * MINIFIED.bytesPerLine)) return [unread("looks minified")];
  return signsInSource(path, text);
}
