import fs from "node:fs";
import path from "node:path";
import type { RunState } from "@twokey/core";
import { mainOf } from "@twokey/core/internal";
import type { RunLocation } from "@twokey/workspace/internal";
import { gateReports, REPORT_MARK } from "./gate-reports.ts";

/** Where a wave's stewards have their reports, from the project's root. They are twokey's, and no part of the work. */
export function reportPaths({ planning, project }: RunState): string[] {
  return (planning?.plan?.wave?.stewards ?? []).flatMap(({ report }) =>
    report ? path.posix.join(project.folder, report) : [],
  );
}

/**
 * Writes each step's report into the run's folder and, where a steward owns a path for it, into the user's
 * once that has the work.
 */
export function writeReports(location: RunLocation, run: RunState): void {
  const [wave, acceptance] = [run.planning?.plan?.wave, mainOf(run)];
  if (!wave || !acceptance?.base) return;
  const hasWork = run.inFolder || (run.status === "done" && run.folder?.latest === acceptance.tree);
  const own = path.join(location.folder, "reports");
  fs.mkdirSync(own, { recursive: true });
  for (const [name, text] of gateReports(run, wave, acceptance)) {
    const copy = path.join(own, encodeURIComponent(name));
    fs.writeFileSync(`${copy}.md`, text);
    const report = wave.stewards.find((steward) => steward.name === name)?.report;
    const target = report && hasWork && placeFor(run.project.root, path.posix.join(run.project.folder, report));
    if (!target) continue;
    const before = fs.existsSync(target) ? fs.readFileSync(target) : undefined;
    if (before && !before.includes(REPORT_MARK)) fs.writeFileSync(`${copy}.replaced-${Date.now()}.md`, before);
    fs.writeFileSync(target, text);
  }
}

/** Undefined if the way leads through a link or a file, or the place is not a plain file's. */
function placeFor(root: string, file: string): string | undefined {
  const names = file.split("/");
  const isClear = names.every((_, depth) => {
    const stat = fs.lstatSync(path.join(root, ...names.slice(0, depth + 1)), { throwIfNoEntry: false });
    return !stat || (depth === names.length - 1 ? stat.isFile() : stat.isDirectory());
  });
  if (isClear) fs.mkdirSync(path.join(root, path.dirname(file)), { recursive: true });
  return isClear ? path.join(root, file) : undefined;
}
