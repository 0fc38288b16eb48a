import type { EventOf, RunEvent } from "../schema/events.ts";
import { MAIN_TASK, type ObjectId } from "../schema/ids.ts";
import type { StopReason } from "../schema/stop-reason.ts";
import type { Decision } from "../state/commands.ts";
import type { Attempt, FolderHistory, RunState, TaskState } from "../state/state.ts";

/** A folder that someone keeps editing must not keep a run busy for ever. */
const MAX_RECHECKS = 2;

/** The last steps of work that has both keys: it is merged with the user's folder, checked again if need be, and applied. */
export function decideFinish({ inFolder, folder }: RunState, { contract }: TaskState, attempt: Attempt): Decision {
  const { tree, merged } = attempt;
  if (merged && !merged.isGreen) {
    const reason: StopReason | undefined =
      merged.conflicts.length > 0
        ? { code: "collision", paths: merged.conflicts }
        : merged.red && { code: "red-merge", rung: merged.red };
    if (!reason) return { type: "check-merge", tree: merged.tree };
    return folder?.isStale ? { type: "sync-folder" } : { type: "stop", reason };
  }
  const rechecks = inFolder ? attempt.rechecks : (merged?.count ?? 0);
  return { type: "finish", tree, recheck: rechecks < MAX_RECHECKS && !contract.inPlace };
}

/** Whether the main task takes in the user's edits before its next turn. While a plan's tasks work, they do. */
export function owesSync({ folder, merge }: RunState, task: TaskState): boolean {
  return folder?.isStale === true && !task.child && (merge?.phase ?? "accepting") === "accepting";
}

/** Returns undefined for an event that cannot happen now. */
export function afterWrite(
  run: RunState,
  event: EventOf<"folder.writing" | "folder.written">,
): FolderHistory | undefined {
  const { folder, inFolder, status } = run;
  if (event.type === "folder.writing") return folder && { ...folder, writing: event };
  if (!folder?.writing) return undefined;
  const { purpose, from, to, work } = folder.writing;
  const ended = { ...folder, writing: undefined, isUndone: purpose === "undo" };
  if (!inFolder) return { ...ended, latest: work };
  // An undo and its redo are no steps of a run that works in the folder.
  return ended.isUndone || folder.isUndone || status === "done" ? ended : seen(ended, { found: from, left: to });
}

export function folderAfter(run: RunState, event: RunEvent): FolderHistory | undefined {
  const { inFolder, ancestry } = run;
  if ("task" in event && event.task !== MAIN_TASK) return run.folder;
  if (event.type === "contract.sealed" && ancestry?.folder) return { ...ancestry.folder, isStale: true };
  const folder = seen(run.folder, inFolder ? sightingInFolder(event, run) : sightingFromCheckout(event));
  return folder && event.type === "run.resumed"
    ? { latest: folder.latest, edits: folder.edits, isStale: !inFolder }
    : folder;
}

/** `found` is the folder as the user had made it, and `left` as the run did. */
interface Sighting {
  found?: ObjectId;
  left?: ObjectId;
}

function seen(folder: FolderHistory | undefined, { found, left = found }: Sighting): FolderHistory | undefined {
  if (!left) return folder;
  const { latest, edits = [] } = folder ?? {};
  return { latest: left, edits: found && latest && found !== latest ? [...edits, { from: latest, to: found }] : edits };
}

function sightingFromCheckout(event: RunEvent): Sighting {
  switch (event.type) {
    case "contract.sealed":
      return { left: event.start.original ?? event.start.tree };
    case "folder.synced":
    case "merge.synced":
      return { found: event.folder };
    case "task.finished":
      return event.isUnapplied ? {} : { left: event.tree };
    default:
      return {};
  }
}

function sightingInFolder(event: RunEvent, { ancestry }: RunState): Sighting {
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
