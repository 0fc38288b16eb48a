import path from "node:path";
import { contains } from "../rules.ts";
import type { Overlay, SettledRule, Wrapper } from "../sandbox.ts";

/** With its own process namespace, all that the command starts dies with it, and with us. */
export const ISOLATION = [
  ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--die-with-parent", "--new-session"],
  ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
];

export const bwrap: Wrapper = {
  programs: ["bwrap"],
  remedy: "install bubblewrap, and let your user make user namespaces",
  args: ({ argv, cwd, rules, hasNetwork }) => [
    ...ISOLATION,
    ...(hasNetwork ? [] : ["--unshare-net"]),
    ...rules.flatMap((rule) => mount(rule, cwd)),
    // Last, since the folders on the way to what shows through had to be made in them.
    ...rules.flatMap((rule) => (rule.access === "hide" && rule.isFolder ? ["--remount-ro", rule.path] : [])),
    ...["--chdir", cwd, "--", ...argv],
  ],
};

export function overlayArgs(folder: string, { layer, keeps }: Overlay): string[] {
  const lower = ["--overlay-src", folder];
  if (layer === undefined) return [...lower, "--tmp-overlay", folder];
  const [upper, work] = layerFolders(layer);
  return [...lower, ...(keeps ? ["--overlay", upper, work] : ["--overlay-src", upper, "--tmp-overlay"]), folder];
}

export function layerFolders(layer: string): [upper: string, work: string] {
  return [path.join(layer, "upper"), path.join(layer, "work")];
}

function mount({ path: target, access, overlay, isFolder, cover }: SettledRule, cwd: string): string[] {
  if (overlay) return overlayArgs(target, overlay);
  if (access !== "hide") return [access === "write" ? "--bind" : "--ro-bind", target, target];
  if (!isFolder) return ["--ro-bind", cover ?? "/dev/null", target];
  // What shows through is reached by name alone, except that some tools must list each folder above their own.
  return ["--perms", contains(target, cwd) ? "0555" : "0111", "--tmpfs", target];
}
