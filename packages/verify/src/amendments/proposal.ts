import type { TaskId } from "@twokey/core";
import type { Proposal, Sha256 } from "@twokey/core/internal";
import { digest } from "../digest.ts";
import type { TestEdits } from "./edits.ts";

const MOST_TESTS_A_FILE = 50;
const NEEDS: readonly Proposal["how"][] = ["change", "loosen", "remove"];

export type Draft = Omit<Proposal, "id" | "content" | "allowed">;

/** A known failure is set aside by its name, whichever file it is found in and whatever becomes of that. */
export function setAsideId(name: string): Sha256 {
  return digest(["set-aside", name]);
}

/** One proposal for each test, with the most that any check asks for it. A file with very many has one for them all. */
export function toProposals(drafts: readonly Draft[], edits: TestEdits): Proposal[] {
  const counts = new Map<string, number>();
  for (const { path } of drafts) counts.set(path, (counts.get(path) ?? 0) + 1);
  const isCrowded = ({ path, how }: Draft) =>
    how === "change" && path !== "" && (counts.get(path) ?? 0) > MOST_TESTS_A_FILE;
  const shared = [...edits.support, ...edits.runners].map(({ path }) => path);
  const contentOf = (file: string) => {
    const inline = file.endsWith(".rs") ? edits.files.get(file)?.after.text : undefined;
    return [file, inline ?? edits.changes.get(file)?.after?.id ?? edits.changes.has(file)];
  };
  const sharedContent = digest(shared.map(contentOf));

  const proposals = new Map<Sha256, Proposal>();
  for (const given of drafts) {
    const draft = isCrowded(given) ? { ...given, test: undefined } : given;
    const isSetAside = draft.how === "set-aside";
    const id = isSetAside ? setAsideId(draft.test ?? "") : digest([draft.path, draft.test]);
    const other = proposals.get(id);
    const worse = other && NEEDS.indexOf(other.how) >= NEEDS.indexOf(draft.how) ? other : draft;
    const content = isSetAside ? id : digest([contentOf(draft.path), sharedContent, worse.how === "remove"]);
    proposals.set(id, { ...worse, id, content, personOnly: other?.personOnly ?? draft.personOnly });
  }
  return [...proposals.values()];
}

/** For the checks of a plan's task, which passed when it landed and are red on the final tree. */
export function landedCheckProposal(task: TaskId): Proposal {
  const id = digest(["landed-task", task]);
  return {
    id,
    path: "",
    test: `the checks of ${task}`,
    how: "remove",
    via: [],
    personOnly: "landed-task",
    content: id,
  };
}
