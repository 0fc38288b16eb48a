import type { Answer } from "@twokey/core/internal";
import type { ReviewBrief } from "./prompt.ts";

/** With less room than this for the change, a part would show too little to judge. */
const LEAST_BYTES = 1000;

/** The brief as it is, if its prompt fits in `room` bytes. Otherwise as many as it takes, or none if nothing would fit. */
export function briefsWithin(
  room: number,
  brief: ReviewBrief,
  promptFor: (brief: ReviewBrief) => string,
): ReviewBrief[] {
  const bytesOf = (one: ReviewBrief) => Buffer.byteLength(promptFor(one));
  if (bytesOf(brief) <= room) return [brief];
  const partOf = (diff: string, number: number, of: number): ReviewBrief => ({ ...brief, part: { diff, number, of } });
  const share = room - bytesOf(partOf(" ", 9999, 9999));
  if (share < LEAST_BYTES) return [];
  const pieces = [...brief.testPatches, ...brief.otherPatches].flatMap(({ path, text }) => {
    const heading = `[${path}, continued]\n`;
    const lines = text.split(/(?<=\n)/).flatMap((line) => line.match(/[\s\S]{1,200}/gu) ?? []);
    return packed(lines, share - Buffer.byteLength(heading)).map((piece, index) => (index ? heading : "") + piece);
  });
  return packed(pieces, share).map((diff, index, all) => partOf(diff, index + 1, all.length));
}

/** A change is accepted only if each of its parts is. */
export function joinParts(answers: readonly Answer[]): Answer {
  return {
    status: "answered",
    verdict: answers.some(({ verdict }) => verdict === "veto") ? "veto" : "accept",
    findings: answers.flatMap(({ findings }) => findings),
    probes: answers.find(({ probes }) => probes)?.probes,
  };
}

function packed(texts: readonly string[], bytes: number): string[] {
  const packs: string[] = [];
  let room = 0;
  for (const text of texts) {
    const size = Buffer.byteLength(text);
    if (size > room) room = bytes;
    packs.push(room === bytes ? text : packs.pop() + text);
    room -= size;
  }
  return packs;
}
