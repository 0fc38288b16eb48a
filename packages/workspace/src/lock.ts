import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { currentOwner, endProcessesOf } from "@twokey/process";
import { execaSync } from "execa";
import * as z from "zod";

// A lock is a folder of numbered claims, and the highest number holds it. A dead holder is never removed but outbid,
// with an exclusive link. So a lock is free the moment its holder dies, it does not go stale while a laptop sleeps,
// and of several processes that find the same dead holder exactly one wins.

const Claim = z.object({ runId: z.string(), pid: z.int(), startedAt: z.string(), owner: z.string() });
type Claim = z.infer<typeof Claim>;

export interface LockHolder {
  name: string;
  pid: number;
}

export type Unlock = () => void;

const POLL_MS = 25;

/**
 * Waits for the lock, and ends whatever a dead holder has left running. `onHeld` is told of a live holder each time
 * that one is found, and may throw to give up.
 */
export async function takeLock(folder: string, name: string, onHeld: (holder: LockHolder) => void): Promise<Unlock> {
  for (; ; await sleep(POLL_MS)) {
    const outcome = tryLock(folder, name);
    if ("unlock" in outcome) {
      if (outcome.orphans) await endProcessesOf(outcome.orphans);
      return outcome.unlock;
    }
    onHeld(outcome.holder);
  }
}

/** With `takesOver`, a live holder of the same name is outbid. `orphans` marks the processes of a dead one. */
export function tryLock(
  folder: string,
  name: string,
  { takesOver = false } = {},
): { unlock: Unlock; orphans?: string } | { holder: LockHolder } {
  fs.mkdirSync(folder, { recursive: true });
  const claim: Claim = {
    runId: name,
    pid: process.pid,
    startedAt: startTimeOf(process.pid) ?? "",
    owner: currentOwner(),
  };
  for (;;) {
    const { number, claim: last } = highestClaim(folder);
    const holder = holderBehind(last);
    if (holder && !(takesOver && holder.name === name)) return { holder };
    const mine = path.join(folder, String(number + 1));
    if (!tryClaim(mine, claim) || highestClaim(folder).number !== number + 1) continue;
    for (const older of claimNumbers(folder).filter((other) => other <= number))
      fs.rmSync(path.join(folder, String(older)), { force: true });
    const unlock = () => {
      if (fs.existsSync(mine)) fs.truncateSync(mine);
    };
    return { unlock, orphans: holder ? undefined : last?.owner };
  }
}

export function holderOf(folder: string): LockHolder | undefined {
  return holderBehind(highestClaim(folder).claim);
}

/** Process ids are reused, so the start time must match too. */
function holderBehind(claim: Claim | undefined): LockHolder | undefined {
  return claim && startTimeOf(claim.pid) === claim.startedAt ? { name: claim.runId, pid: claim.pid } : undefined;
}

function tryClaim(file: string, claim: Claim): boolean {
  const draft = `${file}.${process.pid}`;
  fs.writeFileSync(draft, JSON.stringify(claim));
  try {
    fs.linkSync(draft, file);
    return true;
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "EEXIST") return false;
    throw error;
  } finally {
    fs.rmSync(draft);
  }
}

function highestClaim(folder: string): { number: number; claim?: Claim } {
  const number = Math.max(0, ...claimNumbers(folder));
  try {
    return { number, claim: Claim.parse(JSON.parse(fs.readFileSync(path.join(folder, String(number)), "utf8"))) };
  } catch {
    // It was given back, or outbid just now; the caller looks again after making its own claim.
    return { number };
  }
}

function claimNumbers(folder: string): number[] {
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : []).filter((name) => /^\d+$/.test(name)).map(Number);
}

function startTimeOf(pid: number): string | undefined {
  try {
    if (process.platform === "linux") {
      const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
      const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return state === "Z" ? undefined : fields[18];
    }
    const { stdout: row } = execaSync("/bin/ps", ["-o", "state=,lstart=", "-p", String(pid)], {
      extendEnv: false,
      env: { TZ: "UTC" },
    });
    return row.startsWith("Z") ? undefined : row.replace(/^\S+/, "").trim();
  } catch {
    return undefined;
  }
}
