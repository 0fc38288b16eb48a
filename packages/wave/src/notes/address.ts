import type { RunState, TaskId, TaskState } from "@twokey/core";
import { EVERYONE, isWork, MAIN_TASK, type Note, OPERATOR } from "@twokey/core/internal";
import { ownerOf, takesNotes } from "./owners.ts";

const PREFIX = /^@?(?:(agent|task|capability|path|owner)\s*:\s*)?/i;

/** Whom a note's `to` means: a task by its id or a capability, a path's owner, the operator or everyone. */
export function addresseeOf(
  run: RunState,
  from: TaskId,
  { kind, to = "" }: Pick<Note, "kind" | "to">,
): string | undefined {
  const name = to.trim().replace(PREFIX, "");
  const isPath = /^(?:path|owner)$/i.test(PREFIX.exec(to.trim())?.[1] ?? "");
  if (name === "") return kind === "fact" ? EVERYONE : OPERATOR;
  const found = isPath ? undefined : (byId(run, from, name) ?? byRole(name) ?? byCapability(run, from, name));
  // Acceptance has whatever no task owns.
  return found ?? ownerOf(run, name) ?? (isPath || /[./]/.test(name) ? MAIN_TASK : undefined);
}

function byId({ tasks, planning }: RunState, from: TaskId, name: string): TaskId | undefined {
  const sibling = from.replace(/[^/]*$/, () => name);
  const task =
    tasks.find(({ id }) => id === sibling) ??
    tasks.find(({ id }) => id === name) ??
    tasks.find(({ id }) => id.toLowerCase() === name.toLowerCase());
  if (task) return takesNotes(task) ? task.id : MAIN_TASK;
  // A steward who is only a gate cannot act. Acceptance acts for it, and its gate reads the board.
  const stewards = planning?.plan?.wave?.stewards ?? [];
  return stewards.some(({ agent }) => agent.toLowerCase() === name.toLowerCase()) ? MAIN_TASK : undefined;
}

function byRole(name: string): string | undefined {
  if (/^(?:operator|human|user)$/i.test(name)) return OPERATOR;
  return /^(?:all|everyone|\*)$/i.test(name) ? EVERYONE : undefined;
}

/** Of those that have it, the least busy. One that has landed would have to be opened again, so it comes second. */
function byCapability({ tasks, planning, board }: RunState, from: TaskId, name: string): TaskId | undefined {
  const has = ({ capabilities = [] }: { capabilities?: readonly string[] }) =>
    capabilities.some((capability) => capability.toLowerCase() === name.toLowerCase());
  const able = new Set(planning?.plan?.tasks.filter(has).map(({ id }) => id));
  const load = ({ id, phase }: TaskState) =>
    board.filter((note) => note.isOpen && isWork(note) && note.addressee === id).length +
    (phase === "done" ? 0.5 : 0) +
    (id === from ? board.length + 1 : 0);
  const [least] = tasks.filter(({ id }) => able.has(id)).toSorted((a, b) => load(a) - load(b));
  return least?.id ?? (planning?.plan?.wave?.stewards.some(has) ? MAIN_TASK : undefined);
}
