import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import type { VerifyResult } from "@twokey/verify";
import type { Options } from "../../options/parse.ts";
import { junitOf } from "./junit.ts";
import { markdownOf } from "./markdown.ts";

const FORMATS = [
  ["junit", junitOf],
  ["markdown", markdownOf],
] as const;

interface Report {
  file: string;
  render(result: VerifyResult): string;
}

/** The reports that were asked for. One that could not be written is refused now, and not after the checks. */
export function reportsFor(flags: Options): Report[] {
  return FORMATS.flatMap(([flag, render]) => {
    const given = flags[flag];
    if (given === undefined) return [];
    const file = path.resolve(given);
    const obstacle = obstacleTo(file);
    if (obstacle) throw new UsageError(`--${flag} cannot write ${given}: ${obstacle}; name another file`);
    return [{ file, render }];
  });
}

export function writeReports(reports: readonly Report[], result: VerifyResult): void {
  for (const { file, render } of reports) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, render(result));
  }
}

function obstacleTo(file: string): string | undefined {
  let nearest = file;
  while (!fs.existsSync(nearest)) nearest = path.dirname(nearest);
  if (fs.statSync(nearest).isDirectory() === (nearest === file))
    return nearest === file ? "it is a folder" : `${nearest} is not a folder`;
  try {
    fs.accessSync(nearest, fs.constants.W_OK);
    return undefined;
  } catch {
    return "permission was denied";
  }
}
