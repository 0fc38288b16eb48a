import type { Manifest } from "./manifest.ts";

/** A stretch of a build script that steers its tests. Those with one `key` in two versions stand for each other. */
export interface Passage {
  key: string;
  from: number;
  to: number;
}

interface Rules {
  shown: string;
  /** In order, and with no overlap. */
  find(text: string): Passage[];
  /** Whether a passage may stay as it was delivered. */
  mayStay?(sealed: string, delivered: string): boolean;
  /** Puts back one that is gone. Without it, the whole file is. */
  restore?(text: string, passage: string): string;
}

/** A manifest that is a program or a document, in which some passages are protected. */
export function passageManifest({ shown, find, mayStay, restore }: Rules): Manifest {
  return {
    shown,
    seal({ sealed, delivered }) {
      // A new module has no sealed test to lose.
      if (sealed === undefined) return delivered;
      const left = find(sealed).map(({ key, from, to }) => ({ key, text: sealed.slice(from, to) }));
      let [result, at] = ["", 0];
      for (const { key, from, to } of find(delivered)) {
        const index = left.findIndex((one) => one.key === key);
        const [before = "", now] = [
          index === -1 ? undefined : left.splice(index, 1)[0]?.text,
          delivered.slice(from, to),
        ];
        const stays =
          before.replace(/\s+/g, "") === now.replace(/\s+/g, "") || (before !== "" && mayStay?.(before, now));
        result += delivered.slice(at, from) + (stays ? now : before);
        at = to;
      }
      result += delivered.slice(at);
      if (left.length === 0) return result;
      return restore ? left.reduce((text, one) => restore(text, one.text), result) : sealed;
    },
  };
}

/** Each stretch from a match of `opening`, which ends with a bracket, to that bracket's partner. */
export function bracketed(
  text: string,
  opening: RegExp,
  [open, close]: "{}" | "()",
): { head: string; from: number; to: number }[] {
  const found: ReturnType<typeof bracketed> = [];
  for (const { 0: head, index: from } of text.matchAll(opening)) {
    if (from < (found.at(-1)?.to ?? 0)) continue;
    let to = from + head.length;
    for (let depth = 1; depth > 0 && to < text.length; to += 1)
      depth += text[to] === open ? 1 : text[to] === close ? -1 : 0;
    found.push({ head, from, to });
  }
  return found;
}
