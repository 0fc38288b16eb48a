import path from "node:path";
import type { ObjectId } from "@twokey/core";
import type { Inconclusive, Probe } from "@twokey/core/internal";
import type { Climb } from "../../run/stage.ts";

export interface Mutant {
  /** From the project's root. */
  file: string;
  /** The delivered tree with the mutant in it. */
  tree: ObjectId;
  original: Buffer;
  mutated: Buffer;
}

const LINK_MODE = "120000";

/** Makes a probe's mutant in the store. Every other byte of the file stays, whatever its encoding and line ends. */
export async function mutate({ bar, delivered, changes }: Climb, probe: Probe): Promise<Mutant | Inconclusive> {
  const { store, entries } = bar.files;
  const file = path.posix.join(bar.project.folder, probe.file);
  const change = changes.find((candidate) => candidate.path === file);
  const entry = change ? change.after : entries.get(file);
  if (!entry || entry.mode === LINK_MODE) return "no-match";

  const original = await store.git(["cat-file", "blob", entry.id]);
  const text = original.toString("latin1");
  const lines = (part: string) => Buffer.from(part).toString("latin1").split(/\r?\n/);
  const pattern = lines(probe.before).map((line) => line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // A lookahead finds matches that overlap, too. None may start in the middle of a line end.
  const [match, another] = text.matchAll(new RegExp(`(?!(?<=\\r)\\n)(?=(${pattern.join("\\r?\\n")}))`, "g"));
  if (!match) return "no-match";
  if (another) return "many-matches";

  const after = lines(probe.after).join(text.includes("\r\n") ? "\r\n" : "\n");
  const rest = text.slice(match.index + (match[1]?.length ?? 0));
  const mutated = Buffer.from(text.slice(0, match.index) + after + rest, "latin1");
  const id = (await store.git(["hash-object", "-w", "--stdin"], { input: mutated })).toString().trim();
  return { file, original, mutated, tree: await store.patch(delivered, new Map([[file, { mode: entry.mode, id }]])) };
}
