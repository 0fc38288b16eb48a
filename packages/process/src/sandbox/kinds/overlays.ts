import fs from "node:fs";
import { contains } from "../rules.ts";
import type { Overlay, SettledRule } from "../sandbox.ts";
import { succeeds } from "../succeeds.ts";
import { ISOLATION, layerFolders, overlayArgs } from "./bwrap.ts";

const TRIAL_MS = 30_000;
const tried = new Map<string, Promise<boolean>>();

/**
 * The rules with only those overlays that bubblewrap can mount. That depends on its version, the kernel, the file system
 * and the mounts below the folder, so each is tried once. One whose layer cannot be used is tried without it.
 */
export function withWorkingOverlays(program: string, rules: readonly SettledRule[]): Promise<SettledRule[]> {
  return Promise.all(rules.map(async (rule) => ({ ...rule, overlay: await working(program, rule) })));
}

async function working(program: string, { path, isFolder, overlay }: SettledRule): Promise<Overlay | undefined> {
  if (!overlay || !isFolder) return undefined;
  const { layer, keeps } = overlay;
  if (layer !== undefined && !contains(path, layer) && (keeps || fs.existsSync(layer))) {
    for (const folder of layerFolders(layer)) fs.mkdirSync(folder, { recursive: true });
    if (await mounts(program, overlayArgs(path, overlay))) return overlay;
  }
  return (await mounts(program, overlayArgs(path, {}))) ? {} : undefined;
}

function mounts(program: string, args: readonly string[]): Promise<boolean> {
  const argv = [...ISOLATION, ...args, "--chdir", "/", "--", "/bin/sh", "-c", ":"];
  const key = [program, ...args].join("\0");
  const trial = tried.get(key) ?? succeeds(program, argv, TRIAL_MS);
  tried.set(key, trial);
  return trial;
}
