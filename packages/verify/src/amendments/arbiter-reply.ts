import path from "node:path";
import { globMatcher, jsonObjectsIn } from "@twokey/contract/internal";
import type { Allowance, Proposal } from "@twokey/core/internal";
import * as z from "zod";
import { isCalled } from "../outcomes/known-failures.ts";
import type { ArbiterBrief } from "./arbiter-prompt.ts";

const LONGEST_QUOTE = 500;

const Entry = z.object({
  path: z.string().max(1000),
  tests: z.array(z.string()).nullish(),
  how: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["change", "remove"])),
  because: z.string(),
});
type Entry = z.infer<typeof Entry>;

/** The leave that a reply gives for these proposals. One that cannot be read, or that answers twice, gives none. */
export function readAllowances(
  reply: string,
  { goals, contract, folder, proposals }: ArbiterBrief,
): Extract<Allowance, { by: "arbiter" }>[] {
  const [answer, ...others] = jsonObjectsIn(reply, ["allow"]).map(({ allow }) => allow);
  if (!Array.isArray(answer) || others.some((other) => JSON.stringify(other) !== JSON.stringify(answer))) return [];
  const frozen = [...goals, ...(contract.criteria ?? []).map(({ text }) => text)].map(wordsOf);
  const entries = answer
    .flatMap((item: unknown) => Entry.safeParse(item).data ?? [])
    .filter(({ because }) => wordsOf(because).trim() !== "" && frozen.some((text) => text.includes(wordsOf(because))))
    .map((entry) => ({ ...entry, isNamed: matcherOf(entry, folder) }))
    // Leave to remove goes further, so it is found first.
    .toSorted((a, b) => Number(b.how === "remove") - Number(a.how === "remove"));

  return proposals.flatMap((proposal) => {
    const forFile = (file: string) => entries.find(({ isNamed, tests }) => isNamed(file) && !tests?.length);
    const byOwnName = entries.find((entry) => coversTest(entry, proposal));
    const byWhatItReads = proposal.via.every(forFile) ? forFile(proposal.via[0] ?? "") : undefined;
    const entry = byOwnName ?? (proposal.via.length > 0 && proposal.how !== "remove" ? byWhatItReads : undefined);
    return entry
      ? { by: "arbiter", id: proposal.id, how: entry.how, because: entry.because.slice(0, LONGEST_QUOTE) }
      : [];
  });
}

function coversTest(
  { tests, isNamed }: Entry & { isNamed(file: string): boolean },
  { path: file, test }: Proposal,
): boolean {
  if (!tests) return isNamed(file);
  if (test === undefined) return tests.length === 0 && isNamed(file);
  const parts = test.split(" > ");
  const name = { name: test, title: (parts.at(-1) ?? "").replace(/\[.*\]$/, ""), file };
  return (
    (file === "" || isNamed(file)) && tests.some((given) => isCalled(given, name) || test.startsWith(`${given} > `))
  );
}

/** A path is from the arbiter's folder. A test whose file is not known is matched only by a glob for everything. */
function matcherOf({ path: glob }: Entry, folder: string): (file: string) => boolean {
  const isMatch = globMatcher(glob === "" ? [] : [path.posix.normalize(glob)], folder);
  return (file) => (file === "" ? /^\*\*(?:\/\*)?$/.test(glob) : isMatch(file));
}

/** A quote counts by its words, in order, whatever their case and the marks between them. */
function wordsOf(text: string): string {
  // Chinese, Japanese and Thai put no spaces between words, so each of their characters is one.
  const words = text
    .toLowerCase()
    .match(
      /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+|\p{Extended_Pictographic}/gu,
    );
  return ` ${(words ?? []).join(" ")} `;
}
