import fs from "node:fs";
import path from "node:path";
import { installAdded } from "@twokey/verify";
import type { Environment, WorkCheckout } from "@twokey/workspace";
import type { RunContext, SealedTask } from "./context.ts";

export interface Workplace extends WorkCheckout {
  cwd: string;
  /** For what twokey itself runs there. Its `env` is whole, and not only what to override. */
  venue: { root: string; folder: string; env: Environment };
}

/** Where a turn takes place, ready for it. */
export async function workplace(
  run: RunContext,
  { task, start, bar }: SealedTask,
  { candidate, signal }: { candidate?: number; signal: AbortSignal },
): Promise<Workplace> {
  const place = await run.places.forWorker(task, start, candidate, signal);
  const { folder } = run.state.project;
  const cwd = path.join(place.root, folder);
  fs.mkdirSync(cwd, { recursive: true });
  const venue = { root: place.root, folder, env: { ...(process.env as Environment), ...place.env } };
  if (task.child && (candidate || task.tree === task.base)) {
    const sandboxFor = () => run.sandbox?.forTurn({ cwd, access: "write" });
    await installAdded({ bar, origin: (await run.sealed()).bar }, { ...venue, sandboxFor }, () => ({
      signal,
      timeoutMs: run.state.settings.verifyTimeoutMs,
      logPath: run.outputPath(task.id, "setup.log"),
    }));
  }
  return { ...place, cwd, venue };
}
