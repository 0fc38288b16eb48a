import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const INSTALLED_PACKAGE = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+(?=\/)/;

/** A hash of the installed package that holds `entry`, without its dependencies; of any other plugin, its entry alone. */
export function digestOf(entry: string): string {
  const hash = createHash("sha256");
  for (const file of filesIn(INSTALLED_PACKAGE.exec(entry)?.[0] ?? entry)) {
    hash.update(`${file}\0`).update(fs.readFileSync(file));
  }
  return hash.digest("hex");
}

function filesIn(place: string): string[] {
  const stat = fs.lstatSync(place, { throwIfNoEntry: false });
  if (!stat?.isDirectory()) return stat?.isFile() ? [place] : [];
  const names = fs.readdirSync(place).filter((name) => name !== "node_modules");
  return names.sort().flatMap((name) => filesIn(path.join(place, name)));
}
