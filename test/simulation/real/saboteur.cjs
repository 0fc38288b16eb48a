// Preloaded into the CLI. It kills the process, or fills its disk, at the log write that $SABOTAGE names, or with
// `renameInto` at that rename into a folder.
const fs = require("node:fs");

const { at, kind, renameInto } = JSON.parse(process.env.SABOTAGE);
// Agents and checks run undisturbed.
delete process.env.NODE_OPTIONS;
delete process.env.SABOTAGE;

const { appendFileSync, renameSync } = fs;
let writes = 0;

function strike() {
  if (kind === "full") throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
  process.kill(process.pid, "SIGKILL");
}

if (renameInto) {
  fs.renameSync = (from, to) => {
    if (String(to).startsWith(`${renameInto}/`) && ++writes >= at) strike();
    renameSync(from, to);
  };
} else {
  fs.appendFileSync = (file, text, options) => {
    if (!String(file).endsWith("/log.jsonl") || ++writes < at) return appendFileSync(file, text, options);
    if (kind === "after") appendFileSync(file, text, options);
    else if (kind !== "before") appendFileSync(file, text.slice(0, at % 2 ? -1 : text.length >> 1));
    strike();
  };
}
