// Preloaded into twokey. Leaves its peak resident set size, in KiB, in the home folder.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

process.on("exit", () => {
  fs.writeFileSync(path.join(os.homedir(), "peak-memory"), String(process.resourceUsage().maxRSS));
});
