// A lockfile that names a registry's host installs only where that host can be reached.
import fs from "node:fs";

const LOCKFILE = "pnpm-lock.yaml";
const ADDRESS = /:\/\/|\b(?:tarball|repo): /;

for (const [index, line] of fs.readFileSync(LOCKFILE, "utf8").split("\n").entries()) {
  if (!ADDRESS.test(line)) continue;
  console.error(`${LOCKFILE}:${index + 1}: holds a URL or a host; depend on a version from the registry instead`);
  process.exitCode = 1;
}
