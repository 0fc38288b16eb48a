import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { type RunId, UsageError } from "@twokey/core";
import { currentOwner, endProcessesOf } from "@twokey/process";
// As a namespace, so that the bundle of `runs list` leaves out the parts that it does not use.
import * as z from "zod";

// The lock is a folder of numbered claims, and the highest number holds it. A dead holder is never removed but
// outbid, with an exclusive link. So a lock is free the moment its holder dies, it does not go stale while a laptop
// sleeps, and of several processes that find the same dead holder exactly one wins.

const Claim = z.object({ runId: z.string(), pid: z.int(), startedAt: z.string(), owner: z.string() });
type Claim = z.infer<typeof Claim>;

/** Takes the right to write to a project's folder, and returns the function that gives it back. */
export async function lockProject(projectFolder: string, runId: RunId): Promise<() => void> {
  const folder = path.join(projectFolder, "lock");
  fs.mkdirSync(folder, { recursive: true });
  const claim: Claim = { runId, pid: process.pid, startedAt: startTimeOf(process.pid) ?? "", owner: currentOwner() };
  for (;;) {
    const { number, holder } = highestClaim(folder);
    if (holder && isAlive(holder)) {
      const who =
        holder.runId === runId ? `run ${runId} is already running` : `run ${holder.runId} is working in this folder`;
      throw new UsageError(`${who} (process ${holder.pid}); wait for it to end, or stop it with Ctrl-C`);
    }
    const mine = path.join(folder, String(number + 1));
    if (!tryClaim(mine, claim) || highestClaim(folder).number !== number + 1) continue;
    for (const older of claimNumbers(folder).filter((other) => other <= number)) {
      fs.rmSync(path.join(folder, String(older)), { force: true });
    }
    if (holder) await endProcessesOf(holder.owner);
    return () => {
      if (fs.existsSync(mine)) fs.truncateSync(mine);
    };
  }
}

/** The run that a live process is driving in this project, if any. */
export function liveRun(projectFolder: string): RunId | undefined {
  const { holder } = highestClaim(path.join(projectFolder, "lock"));
  return holder && isAlive(holder) ? holder.runId : undefined;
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

function highestClaim(folder: string): { number: number; holder?: Claim } {
  const number = Math.max(0, ...claimNumbers(folder));
  try {
    return { number, holder: Claim.parse(JSON.parse(fs.readFileSync(path.join(folder, String(number)), "utf8"))) };
  } catch {
    // It was given back, or outbid just now; the caller looks again after making its own claim.
    return { number };
  }
}

function claimNumbers(folder: string): number[] {
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : []).filter((name) => /^\d+$/.test(name)).map(Number);
}

/** Process ids are reused, so the start time must match too. */
function isAlive({ pid, startedAt }: Claim): boolean {
  return startTimeOf(pid) === startedAt;
}

function startTimeOf(pid: number): string | undefined {
  try {
    if (process.platform === "linux") {
      const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
      const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return state === "Z" ? undefined : fields[18];
    }
    const row = execFileSync("/bin/ps", ["-o", "state=,lstart=", "-p", String(pid)], {
      encoding: "utf8",
      env: { TZ: "UTC" },
    });
    return row.startsWith("Z") ? undefined : row.replace(/^\S+/, "").trim();
  } catch {
    return undefined;
  }
}
