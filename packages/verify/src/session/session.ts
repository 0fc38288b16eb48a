import fs from "node:fs";
import path from "node:path";
import { type ContractSource, compileContract, hashContract } from "@twokey/contract";
import { heldOutBytes } from "@twokey/contract/internal";
import { type Baseline, type Project, required, type SandboxSettings } from "@twokey/core/internal";
import { findProject, Store, Worktree } from "@twokey/workspace";
import { createProjectFolder, stateFolder, storeFolder, tryLock } from "@twokey/workspace/internal";
import { check, type VerifyHost } from "../change/judge.ts";
import type { VerifyResult } from "../change/result.ts";
import { ownFilesLacking } from "../change/verify-change.ts";
import { startWith, storeHeldOut } from "../own-files.ts";
import { forgetOldSessions, readSession, sessionFile, writeSession } from "./record.ts";
import { ruleOnStop, type SessionOutcome } from "./rule-on-stop.ts";

export interface SessionStart {
  /** Unique among all agents' sessions. */
  id: string;
  cwd: string;
  contract: ContractSource;
  timeoutMs?: number;
  sandbox?: SandboxSettings;
}

export type SessionCheck =
  /** `unchanged` is since the start, or since the agent was last let go. `busy` means that another process is judging it. */
  { outcome: "unchanged" | "still-red" | "busy" } | { outcome: SessionOutcome; result: VerifyResult };

export function hasSession(id: string, { home }: VerifyHost = {}): boolean {
  return fs.existsSync(sessionFile(home, id));
}

/** Seals an agent's own session: takes the tree and the bar as they are now. No check runs yet. */
export async function startSession(
  { id, cwd, contract: source, ...limits }: SessionStart,
  { home }: VerifyHost = {},
): Promise<void> {
  const project = await findProject(cwd);
  const contract = compileContract({ ...source, goal: source.goal ?? "not given" });
  const worktree = await worktreeOf(project, home);
  await storeHeldOut(worktree.store, heldOutBytes(source));
  const start = await startWith(contract, await worktree.captureStart(), worktree);
  const file = sessionFile(home, id);
  await writeSession(file, { version: 1, project, contract, ...limits, start, blocks: 0, sentBack: [], stoodBy: [] });
  forgetOldSessions(path.dirname(file));
}

/** Judges what the agent has changed since the session's start, now that it wants to stop. */
export async function checkSession(id: string, host: VerifyHost = {}): Promise<SessionCheck> {
  const file = sessionFile(host.home, id);
  const lock = tryLock(`${file}.lock`, id);
  if ("holder" in lock) return { outcome: "busy" };
  try {
    const session = required(readSession(file));
    const { project, contract, start, settled, stoodBy: allowances, timeoutMs, sandbox } = session;
    const worktree = await worktreeOf(project, host.home);
    const snapshot = await worktree.snapshot(start);
    if (snapshot === settled?.tree) return { outcome: settled.isRed ? "still-red" : "unchanged" };
    if (snapshot === (start.original ?? start.tree)) {
      if (session.blocks > 0) await writeSession(file, { ...session, blocks: 0 });
      return { outcome: "unchanged" };
    }
    const tree = await worktree.store.patch(snapshot, new Map(await ownFilesLacking(worktree.store, start, snapshot)));
    let { baseline } = session;
    const onBaseline = (taken: Baseline) => {
      baseline = taken;
    };
    const standard = { contract, allowances, timeoutMs, baseline, onBaseline, leavesOldFailures: true };
    const plan = {
      ...standard,
      project,
      sandbox,
      contractHash: hashContract(contract),
      notes: [],
      isInProjectStore: true,
    };
    const result = await check(plan, host, async () => ({ start, tree, notes: [] }));
    const { outcome, next } = ruleOnStop({ ...session, baseline }, snapshot, result);
    await writeSession(file, next);
    return { outcome, result };
  } finally {
    lock.unlock();
  }
}

async function worktreeOf(project: Project, home: string | undefined): Promise<Worktree> {
  return new Worktree(project, await Store.create(storeFolder(createProjectFolder(stateFolder(home), project))));
}
