import fs from "node:fs";
import path from "node:path";
import { type Contract, type Settings, UsageError } from "@twokey/core";
import type { Project, SandboxSettings } from "@twokey/core/internal";
import { diagnoseSandbox, parseAddress } from "@twokey/process";

/** Throws a `UsageError` unless the sandbox works here as it is asked for. It is tried on files of its own. */
export async function requireSandbox(settings: SandboxSettings | undefined, { root }: Project): Promise<void> {
  if (!settings) return;
  const { kind, image, net = "none", read = [], write = [], hide = [] } = settings;
  const odd = typeof net === "string" ? undefined : net.find((host) => !parseAddress(host));
  const missing = [...read, ...write].find((place) => !fs.existsSync(place));
  const inside = hide.find(
    (place) => fs.existsSync(place) && `${fs.realpathSync(place)}/`.startsWith(path.join(root, "/")),
  );
  const fault = [
    odd !== undefined &&
      `--sandbox-net cannot allow "${odd}"; give a host such as example.com, *.example.com or localhost:5432`,
    typeof net !== "string" &&
      kind !== "bwrap" &&
      `the ${kind} sandbox cannot enforce a list of hosts; use --sandbox=bwrap, or --sandbox-net none or allow`,
    kind === "container" &&
      !image &&
      "--sandbox=container needs --sandbox-image, with the agent and the project's tools in it",
    missing && `the sandbox cannot open ${missing}, which does not exist; create it, or correct the path`,
    inside && `the sandbox cannot hide ${inside}, since the project is copied to rooms and checkouts; move it outside`,
  ].find(Boolean);
  const problem = fault || (await diagnoseSandbox({ kind, image, network: net })).problem;
  if (problem) throw new UsageError(problem);
}

/** The sandbox of a resumed run. It cannot be dropped, and one that is added is marked as late. */
export function sandboxOnResume(stored: Settings, asked: Settings, contract: Contract): SandboxSettings | undefined {
  const [before, after] = [stored.sandbox, asked.sandbox];
  if (before && !after) throw new UsageError("a run that has a sandbox keeps it; start a new run to work without one");
  if (!after) return undefined;
  if (before)
    return { ...after, hide: [...new Set([...(before.hide ?? []), ...(after.hide ?? [])])], isLate: before.isLate };
  if (contract.holdout && !after.hide?.length)
    throw new UsageError("the run did not note where its held-out files came from; add --sandbox-hide with that path");
  return { ...after, isLate: true };
}
