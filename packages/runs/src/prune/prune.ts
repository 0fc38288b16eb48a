import fs from "node:fs";
import path from "node:path";
import type { RunId } from "@twokey/core/internal";
import { findGarbage, pooledFolders, Store } from "@twokey/workspace";
import {
  allProjects,
  isLive,
  liveRunsIn,
  removePath,
  runsIn,
  sessionsFolder,
  stateFolder,
  storeFolder,
  withFolder,
} from "@twokey/workspace/internal";
import { forgetSummaries } from "../summary-cache.ts";
import { diskUse } from "./disk-use.ts";
import { cutoffOf, judgeRuns, type KeptFor, type Retention } from "./retention.ts";

export interface PruneRequest extends Retention {
  dryRun?: boolean;
}

/** In bytes. `worktrees` are the named ones, which are never pruned. */
export type DiskUse = Record<"logs" | "snapshots" | "pools" | "worktrees" | "total", number>;

export interface PruneResult {
  dryRun: boolean;
  home: string;
  removed: RunId[];
  /** `live` is any run of a project in which one is running. */
  kept: { runId: RunId; reason: KeptFor }[];
  before: DiskUse;
  /** An estimate, in a dry run. */
  after: DiskUse;
  warnings: string[];
}

type Parts = Pick<DiskUse, "logs" | "snapshots" | "pools">;

const POOLS = ["rooms", "checkouts"];

/** Removes old runs of every project, the snapshots that no kept run names, and the pooled folders that none needs. */
export async function pruneRuns(request: PruneRequest, { home: chosen }: { home?: string } = {}): Promise<PruneResult> {
  const home = stateFolder(chosen);
  const { dryRun = false } = request;
  const before = measure(home);
  const result: PruneResult = { dryRun, home, removed: [], kept: [], before, after: { ...before }, warnings: [] };
  for (const project of allProjects(home).filter((folder) => fs.statSync(folder).isDirectory())) {
    const isBusy = () => liveRunsIn(project).length > 0;
    const wasBusy = isBusy();
    const prune = async () => {
      if (!wasBusy && !isBusy()) return pruneProject(project, request, result);
      for (const { runId } of runsIn([project])) result.kept.push({ runId, reason: "live" });
    };
    try {
      // A run that starts now waits for this lock before it touches the store.
      await (dryRun || wasBusy ? prune() : withFolder(project, prune));
    } catch (error) {
      result.warnings.push(`${project} was not wholly pruned: ${error instanceof Error ? error.message : error}`);
    }
  }
  if (dryRun) return result;
  if (result.removed.length > 0) forgetSummaries(home);
  return { ...result, after: measure(home) };
}

async function pruneProject(project: string, request: PruneRequest, result: PruneResult): Promise<void> {
  const deduct = (part: keyof Parts, bytes: number) => {
    result.after[part] -= bytes;
    result.after.total -= bytes;
  };
  const discard = async (part: keyof Parts, folder: string) => {
    if (request.dryRun) deduct(part, diskUse([folder]));
    else await removePath(folder);
  };
  const namers = [project, storeFolder(project), sessionsFolder(result.home)].filter((folder) => fs.existsSync(folder));
  const resumable = new Set<string | undefined>();
  for (const { location, state, keptFor } of judgeRuns(runsIn([project]), request)) {
    const { runId, folder, logPath } = location;
    if (keptFor) {
      result.kept.push({ runId, reason: keptFor });
      namers.push(folder);
      if (state?.status !== "done") resumable.add(runId).add(state?.ancestry?.firstRunId ?? runId);
    } else {
      // Without its log, what a crash leaves of the folder is no run.
      for (const part of request.dryRun ? [folder] : [logPath, folder]) await discard("logs", part);
      result.removed.push(runId);
    }
  }
  for (const folder of oldChecks(project, cutoffOf(request))) await discard("logs", folder);
  for (const { folder, runId } of POOLS.flatMap((pool) => pooledFolders(path.join(project, pool)))) {
    // An unfinished run's room holds the ignored files of Seal, and its checkouts may hold work that is not logged yet.
    if (resumable.has(runId)) namers.push(folder);
    else await discard("pools", folder);
  }
  if (!fs.existsSync(path.join(storeFolder(project), "objects"))) return;
  const garbage = await findGarbage(new Store(storeFolder(project)), new Set(namers.flatMap(idsNamedIn)));
  if (request.dryRun) deduct("snapshots", garbage.bytes);
  else await garbage.remove();
}

/** Read as text, so that a damaged log, or one of a later release, keeps its snapshots too. */
function idsNamedIn(folder: string): string[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "diagnostics.log" && !entry.name.endsWith("index"))
    .flatMap(({ name }) => fs.readFileSync(path.join(folder, name), "latin1").match(/\b[0-9a-f]{40}\b/g) ?? []);
}

/** What `twokey verify` has left. */
function oldChecks(project: string, cutoff: number): string[] {
  const checks = path.join(project, "checks");
  return (fs.existsSync(checks) ? fs.readdirSync(checks) : [])
    .filter((name) => Number.parseInt(name, 10) <= cutoff)
    .map((name) => path.join(checks, name))
    .filter((folder) => !isLive({ folder: path.join(folder, "work") }));
}

function measure(home: string): DiskUse {
  const inProjects = (...names: string[]) =>
    diskUse(allProjects(home).flatMap((project) => names.map((name) => path.join(project, name))));
  const parts = {
    logs: inProjects("runs", "checks"),
    snapshots: diskUse(allProjects(home).map(storeFolder)),
    pools: inProjects(...POOLS),
    worktrees: diskUse([path.join(home, "worktrees")]) + inProjects("removed"),
  };
  return { ...parts, total: Object.values(parts).reduce((sum, bytes) => sum + bytes) };
}
