import fs from "node:fs";
import path from "node:path";
import { type Settings, UsageError } from "@twokey/core";
import type { Host } from "@twokey/engine";
import manifest from "../package.json" with { type: "json" };
import type { Options } from "./options/parse.ts";

const PACKAGE = "@twokey/temporal";

/** It is large, and has native code, so it is never in the bundle. */
export async function loadTemporal(): Promise<typeof import("@twokey/temporal")> {
  try {
    return await import(PACKAGE);
  } catch (error) {
    const isMissing = error instanceof Error && "code" in error && error.code === "ERR_MODULE_NOT_FOUND";
    if (!isMissing) throw error;
    throw new UsageError(
      `${PACKAGE} is not installed; add it beside twokey, with \`npm install -g ${PACKAGE}@${manifest.version}\``,
    );
  }
}

export const dispatcher: NonNullable<Host["dispatcher"]> = async ({ address }) =>
  (await loadTemporal()).TemporalDispatcher.connect({ address, version: manifest.version });

/** The cluster that these options ask for. `flags` are those typed just now, and `stored` is a resumed run's. */
export async function clusterFrom(
  options: Options,
  flags: Options,
  stored?: Settings["cluster"],
): Promise<Settings["cluster"]> {
  if ((options.engine ?? stored?.engine ?? "local") === "local") {
    const idle = (["temporal-address", "remote"] as const).find((name) => flags[name] !== undefined);
    if (idle && flags.engine === undefined)
      throw new UsageError(`--${idle} is for --engine temporal; add that, or drop it`);
    return undefined;
  }
  const remote = options.remote ?? stored?.remote;
  if (remote === undefined)
    throw new UsageError("--engine temporal needs --remote GIT_URL: a repository that every machine can push to");
  // The address goes to every worker, through Temporal's history.
  if (/^https?:\/\/[^/]*@|^\w+:\/\/[^/]*:[^/]*@/i.test(remote))
    throw new UsageError(
      "--remote must hold no user's token or password; give each machine a git credential helper or an SSH key",
    );
  await loadTemporal();
  const isPath = fs.existsSync(remote) || remote.startsWith(".");
  return {
    engine: "temporal",
    address: options["temporal-address"] ?? stored?.address,
    remote: isPath ? path.resolve(remote) : remote,
  };
}
