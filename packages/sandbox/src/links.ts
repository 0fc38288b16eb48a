import fs from "node:fs";
import path from "node:path";

/** Removes every link below a folder that a sandboxed process could write to, before twokey writes there with more rights. */
export function dropLinks(folder: string): void {
  for (const entry of fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : []) {
    const file = path.join(folder, entry.name);
    if (entry.isSymbolicLink()) fs.unlinkSync(file);
    else if (entry.isDirectory()) dropLinks(file);
  }
}
