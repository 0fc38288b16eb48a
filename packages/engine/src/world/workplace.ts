import fs from "node:fs";
import path from "node:path";
import { installAdded } from "@twokey/verify/internal";
import type { Environment } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import type { SealedTask, Workplace } from "../context/ports.ts";

/** Where a turn takes place, ready for it. */
export async function workplace(
  run: RunContext,
  { task, start, bar }: SealedTask,
  { candidate, signal }: { candidate?: number; signal: AbortSignal },
): Promise<Workplace> {
  const place = await run.ports.checkouts.forWorker(task, start, candidate, signal);
  const { folder } = run.state.project;
  const cwd = path.join(place.root, folder);
  fs.mkdirSync(cwd, { recursive: true });
  const venue = {
    root: place.root,
    folder,
    env: { ...(process.env as Environment), ...place.env },
    mask: run.secrets.mask,
  };
  if (place.isFresh) {
    const tree = task.round?.candidates.find(({ number }) => number === candidate)?.tree ?? task.tree ?? start.tree;
    const sandboxFor = () => run.sandbox?.forTurn({ cwd, access: "write" });
    await installAdded({ bar, origin: (await run.sealed()).bar, tree }, { ...venue, sandboxFor }, () => ({
      signal,
      timeoutMs: run.state.settings.verifyTimeoutMs,
      logPath: run.outputPath(task.id, "setup.log"),
    }));
  }
  return { ...place, cwd, venue: venue };
}
