import type { RunEvent } from "./events.ts";
import { MAIN_TASK, type ObjectId } from "./ids.ts";
import type { RunState } from "./state.ts";

/** What a run knows of the user's folder. */
export interface FolderHistory {
  /** The folder when it was last looked at. */
  latest: ObjectId;
  /** What the user did to it between the run's own steps. */
  edits: readonly { from: ObjectId; to: ObjectId }[];
}

export function folderAfter(run: RunState, event: RunEvent): FolderHistory | undefined {
  const { found, left = found } = sightingIn(event, run);
  if (!left) return run.folder;
  const { latest, edits = [] } = run.folder ?? {};
  return { latest: left, edits: found && latest && found !== latest ? [...edits, { from: latest, to: found }] : edits };
}

/** `found` is the folder as the user had made it, and `left` as the run did. */
function sightingIn(event: RunEvent, { ancestry }: RunState): { found?: ObjectId; left?: ObjectId } {
  if ("task" in event && event.task !== MAIN_TASK) return {};
  switch (event.type) {
    case "contract.sealed":
      // A run that takes over another's start tree finds that one's work in the folder.
      return ancestry ? {} : { left: event.start.tree };
    case "turn.finished":
      return event.candidate ? {} : { left: event.tree };
    case "acceptance.opened":
      return { left: event.tree };
    case "turn.started":
    case "run.resumed":
    case "round.started":
    case "tree.changed":
    case "plan.sealed":
      return { found: event.tree };
    case "round.finished":
      return { found: event.replaced, left: event.tree };
    case "merge.synced":
      return { found: event.replaced ?? event.folder, left: event.folder };
    default:
      return {};
  }
}
