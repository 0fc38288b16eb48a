// Preloaded into the CLI. It kills the process, or fills its disk, at the log write that $SABOTAGE names.
const fs = require("node:fs");

const { at, kind } = JSON.parse(process.env.SABOTAGE);
// Agents and checks run undisturbed.
delete process.env.NODE_OPTIONS;
delete process.env.SABOTAGE;

const { appendFileSync } = fs;
let writes = 0;

fs.appendFileSync = (file, text, options) => {
  const isLog = String(file).endsWith("/log.jsonl");
  writes += isLog ? 1 : 0;
  if (!isLog || writes < at) return appendFileSync(file, text, options);
  if (kind === "after") appendFileSync(file, text, options);
  else if (kind !== "before") appendFileSync(file, text.slice(0, at % 2 ? -1 : text.length >> 1));
  if (kind === "full") throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
  process.kill(process.pid, "SIGKILL");
};
