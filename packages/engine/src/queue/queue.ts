import { hash } from "node:crypto";
import { asList } from "@twokey/contract/internal";
import { type Settings, type StopReason, UsageError } from "@twokey/core";
import { completeSettings } from "@twokey/core/internal";
import { type RunResult, showRun } from "@twokey/runs";
import { runsByBranch } from "@twokey/runs/internal";
import { findProject } from "@twokey/workspace";
import { createProjectFolder, stateFolder, withFolder } from "@twokey/workspace/internal";
import type { Host, Progress } from "../host.ts";
import { driveGraph, type RunTask, type Slot } from "../loop/drive-graph.ts";
import type { RunRequest } from "../request/request.ts";
import { resumeRun, startRun } from "../run.ts";
import { Shared } from "../shared.ts";
import { type FolderSnapshot, openWorktree, snapshotFolder } from "../user-folder.ts";

export interface QueueItem {
  goal: string;
  /** Beside those of the queue's contract. */
  checks?: readonly string[];
  /** What tells it from other items, from one night to the next. The default is its goal. */
  key?: string;
}

export interface QueueRequest extends Pick<RunRequest, "cwd" | "contract" | "generate" | "delivery" | "settings"> {
  items: readonly QueueItem[];
  /** The items at once. The default is one. */
  concurrency?: number;
}

export interface QueueEntry {
  goal: string;
  status: RunResult["status"] | "PENDING";
  /** Null until its change is committed. */
  branch: string | null;
  /** Null for an item that no run has taken up. */
  result: RunResult | null;
  /** Why no run could start. */
  error?: string;
}

export interface QueueHost extends Omit<Host, "onProgress" | "shared"> {
  onProgress?(progress: Progress, item: number): void;
  onItemEnd?(entry: QueueEntry, item: number): void | Promise<void>;
}

/** A run that stopped for one of these has nothing wrong with its work, and is resumed. Any other starts anew. */
const RESUMED: readonly StopReason["code"][] = ["interrupted", "budget", "outage", "auth", "reviewer-error"];

/** How each item stands, going by the logs of the project's runs, which are a queue's only record. */
export async function showQueue(
  { cwd, items }: Pick<QueueRequest, "cwd" | "items">,
  place: { home?: string } = {},
): Promise<QueueEntry[]> {
  const runs = await runsByBranch(cwd, place.home);
  const entries: QueueEntry[] = [];
  for (const item of items) {
    const id = runs.get(branchOf(item));
    entries.push(entryOf(item, id ? await showRun({ id, cwd }, place) : null));
  }
  return entries;
}

/**
 * Makes each item that is not DONE a verified change on a branch of its own. No item's failure stops another, but all
 * stop when the budget is used up, an agent is logged out, or its provider stays down.
 */
export async function runQueue(request: QueueRequest, host: QueueHost): Promise<QueueEntry[]> {
  const { items, concurrency = 1 } = request;
  const twice = items.find((item, index) => items.findIndex((other) => keyOf(other) === keyOf(item)) < index);
  if (twice) throw new UsageError(`the list has "${titleOf(twice)}" twice; take one out, or word them apart`);
  if (request.contract.inPlace) throw new UsageError("a queue leaves your folder alone, so it cannot verify in place");
  const entries = await showQueue(request, host);
  const open = [...items.entries()].filter(([index]) => needsWork(entries[index]?.result ?? null, request));
  if (open.length === 0) return entries;
  const shared = new Shared(await folderOf(request.cwd, host));
  const refusals: Error[] = [];

  function taskOf([index, item]: [number, QueueItem]): RunTask {
    const earlier = entries[index]?.result ?? null;
    async function run(slot: Slot) {
      const onProgress = (progress: Progress) => {
        if (progress.type === "event") slot.onState(progress.state);
        host.onProgress?.(progress, index);
      };
      const itemHost = { ...host, shared, signal: slot.signal, onProgress };
      const entry = await runItem(item, earlier, { request, slot }, itemHost).then(
        (result) => entryOf(item, result),
        (error: Error): QueueEntry => {
          refusals.push(error);
          return { ...entryOf(item, earlier), status: earlier?.status ?? "FAILED", error: error.message };
        },
      );
      entries[index] = entry;
      await host.onItemEnd?.(entry, index);
      return entry.error ? undefined : (entry.result?.reason ?? undefined);
    }
    return { id: `item-${index}`, dependsOn: [], run };
  }

  await driveGraph(open.map(taskOf), { slots: concurrency, budgets: request.settings, signal: host.signal });
  // What every item was refused for is a fault of the request.
  const [refusal] = refusals;
  if (refusal && refusals.filter(({ message }) => message === refusal.message).length === open.length) throw refusal;
  return entries;
}

/** Undefined outside a repository, where each item is refused for want of a branch. */
async function folderOf(cwd: string, { home }: QueueHost): Promise<FolderSnapshot | undefined> {
  const project = await findProject(cwd);
  if (!project.isRepository) return undefined;
  const projectFolder = createProjectFolder(stateFolder(home), project);
  return withFolder(projectFolder, () => openWorktree(projectFolder, project).then(snapshotFolder));
}

/** A run that waits for a person's word is left for them. */
function needsWork(result: RunResult | null, { delivery }: QueueRequest): boolean {
  if (!result) return true;
  const { status, reason, changes, delivery: made } = result;
  if (status === "DONE") return changes.length > 0 && (!made?.commit || (delivery?.pr === true && !made.pullRequest));
  return status !== "RUNNING" && reason?.code !== "needs-approval" && !(reason?.code === "blocked" && reason.note);
}

function runItem(
  item: QueueItem,
  earlier: RunResult | null,
  { request, slot }: { request: QueueRequest; slot: Slot },
  host: Host,
): Promise<RunResult> {
  const { cwd, generate } = request;
  const delivery = { ...request.delivery, branch: branchOf(item) };
  const isResumed = earlier && (!earlier.reason || RESUMED.includes(earlier.reason.code));
  const settings = { ...request.settings, autonomous: true, ...slot.budgetLeft(isResumed ? earlier : undefined) };
  if (isResumed) {
    const adjust = (stored: Settings) => completeSettings({ ...stored, ...settings });
    return resumeRun({ id: earlier.runId, cwd, delivery, adjust }, host);
  }
  const checks = [...new Set([...asList(request.contract.checks), ...(item.checks ?? [])])];
  const contract = { ...request.contract, goal: item.goal, checks };
  return startRun({ cwd, contract, generate, delivery, settings }, host);
}

function entryOf({ goal }: QueueItem, result: RunResult | null): QueueEntry {
  return { goal, status: result?.status ?? "PENDING", branch: result?.delivery?.branch ?? null, result };
}

function branchOf(item: QueueItem): string {
  // An issue keeps its branch when its title is edited.
  const words = (item.key?.split("/").slice(-2).join(" ") ?? titleOf(item)).toLowerCase().match(/[a-z\d]+/g) ?? [];
  return `twokey/${[words.slice(0, 6).join("-").slice(0, 40), hash("sha256", keyOf(item)).slice(0, 6)].filter(Boolean).join("-")}`;
}

function keyOf({ key, goal }: QueueItem): string {
  return key ?? goal.trim().replace(/\s+/g, " ");
}

function titleOf({ goal }: QueueItem): string {
  return goal.trim().split("\n")[0] ?? "";
}
