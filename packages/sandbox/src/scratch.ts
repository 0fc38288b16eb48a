import { createHash } from "node:crypto";
import os from "node:os";
import path from "node:path";
import type { Overlay, PathRule } from "@twokey/process";

/** Where package managers keep what they download. */
const CACHES = [
  ...[".cache", ".local/share", ".npm", ".yarn", ".bun", ".pnpm-store", "go", ".cargo", ".rustup"],
  ...[".m2", ".gradle", ".ivy2", ".nuget", ".gem", ".hex", ".mix", ".pub-cache"],
];
const CACHE_VARIABLES = [
  ...["XDG_CACHE_HOME", "npm_config_cache", "GOPATH", "GOMODCACHE", "GOCACHE", "CARGO_HOME", "GRADLE_USER_HOME"],
  ...["PIP_CACHE_DIR", "UV_CACHE_DIR"],
];

/** A folder of layers, and whether a process adds to them or only sees them. */
export interface Layers {
  folder: string;
  keeps: boolean;
}

/** Lets a process write to a folder without changing it. Where there are no overlays, the folder is read-only. */
export function overlaid(folder: string, layers?: Layers): PathRule {
  const overlay: Overlay = layers ? { layer: path.join(layers.folder, nameOf(folder)), keeps: layers.keeps } : {};
  return { path: folder, access: "read", overlay };
}

/** The folders that tools write to unasked. */
export function scratchRules(layers?: Layers): PathRule[] {
  const named = CACHE_VARIABLES.flatMap((name) => process.env[name] ?? []).filter(path.isAbsolute);
  const caches = [...CACHES.map((entry) => path.join(os.homedir(), entry)), ...named];
  return [overlaid(os.homedir()), overlaid("/tmp"), ...caches.map((folder) => overlaid(folder, layers))];
}

export function nameOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
