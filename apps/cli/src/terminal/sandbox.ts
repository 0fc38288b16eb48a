import type { SandboxSettings } from "@twokey/core";
import { field, fromHome, oneLine, type Palette } from "./text.ts";

/** Nothing for a run without a sandbox. */
export function sandboxLines(sandbox: SandboxSettings | null | undefined, palette: Palette): string[] {
  if (!sandbox) return [];
  const { kind, image, net, read = [], write = [], isLate } = sandbox;
  const opened = (label: string, places: string[]) =>
    places.length > 0 ? [`${label} ${places.map(fromHome).join(", ")}`] : [];
  const lines = [
    `${kind}${kind === "container" ? ` of ${image}` : ""}${isLate ? ", since a resume" : ""}; ${describeNet(net)}`,
    ...opened("agents and setup may read", read),
    ...opened("agents may write to", write),
  ];
  return field("Sandbox", lines.map(oneLine), palette);
}

function describeNet(net: SandboxSettings["net"]): string {
  if (net === undefined) return "checks have no network";
  if (net === "allow") return "the network is open";
  return `workers and checks reach ${net === "none" ? "no network" : `only ${net.join(", ")}`}`;
}
