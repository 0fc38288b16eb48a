// Preloaded into the CLI. It kills the process, or fills its disk, at the log write that $SABOTAGE names, or with
// `renameInto` at that rename into a folder.
const fs = require("node:fs");

const { at, kind, renameInto } = JSON.parse(process.env.SABOTAGE);
// Agents and checks run undisturbed.
delete process.env.NODE_OPTIONS;
delete process.env.SABOTAGE;

const { openSync, writeFileSync, renameSync } = fs;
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
  let log;
  fs.openSync = (file, flags, mode) => {
    const descriptor = openSync(file, flags, mode);
    if (descriptor === log) log = undefined;
    if (String(file).endsWith("/log.jsonl") && flags === "a") log = descriptor;
    return descriptor;
  };
  fs.writeFileSync = (file, text, options) => {
    if (file !== log || ++writes < at) return writeFileSync(file, text, options);
    if (kind === "after") writeFileSync(file, text, options);
    else if (kind !== "before") writeFileSync(file, text.slice(0, at % 2 ? -1 : text.length >> 1));
    strike();
  };
}
