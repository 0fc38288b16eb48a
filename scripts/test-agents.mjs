// Tests the real agents named in the arguments, or else all. `name@version` tries a version other than the pinned one.
// From the first flag on, arguments go to vitest.
import { spawnSync } from "node:child_process";

const args = process.argv.slice(2);
const firstFlag = args.findIndex((arg) => arg.startsWith("-"));
const agents = args.splice(0, firstFlag < 0 ? args.length : firstFlag);
const { status, error } = spawnSync(
  "vitest",
  ["run", "--project=agents", "--reporter=verbose", "--passWithNoTests", ...args],
  {
    stdio: "inherit",
    env: { ...process.env, TWOKEY_TEST_AGENTS: agents.join(" ") },
  },
);
if (error) console.error(`${error.message}: run this as \`npm run test:agents\``);
process.exit(status ?? 1);
