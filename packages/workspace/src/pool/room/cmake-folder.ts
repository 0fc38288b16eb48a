import fs from "node:fs";
import type { Folder } from "../../folder.ts";

/** CMake would go on trusting these: its settings, its lists of tests, and their reports. */
const STALE =
  /(?:^|\/)(?:CMakeCache\.txt|CTestTestfile\.cmake|[^/]*_(?:tests|include)\.cmake|Testing\/.*|[^/]*\.(?:a|xml))$/;

/**
 * Leaves in a build folder what make and ninja rebuild whenever a source, a header or a flag changes. Programs and
 * libraries go, since one whose target has been removed would still run.
 */
export function keepOnlyObjects(room: Folder, folder: string): void {
  for (const file of room.files(folder)) {
    if (/\/_deps\/[^/]+-(?:src|subbuild)\//.test(file)) continue;
    const isProgram = !file.includes("/CMakeFiles/") && ((room.stat(file)?.mode ?? 0) & 0o100) !== 0;
    if (isProgram || STALE.test(file)) fs.rmSync(room.at(file));
  }
}
