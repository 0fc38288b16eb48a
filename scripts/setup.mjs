// Installs the workspace and builds it, given only Node and npm. Says little unless a step fails. With --cli it does
// only what the bundled CLI needs.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { packageManager } = JSON.parse(fs.readFileSync(`${root}/package.json`, "utf8"));

// The npm that runs this passes on flags such as `--global` and `--silent`, which are not meant for the steps below.
const OUTER_SETTINGS = /^npm_config_(?:global|location|dry_run|loglevel|(?:global_|local_)?prefix)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name)));

// `--prefix` hides the pnpm in node_modules, which would delete itself whenever that folder has to be made anew.
const pnpm = ["--yes", "--prefer-offline", "--prefix=scripts", packageManager];
// `--prod=false`, because the build tools are needed even where NODE_ENV is `production`.
const install = ["install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"];
const isCliOnly = process.argv.includes("--cli");
const filters = isCliOnly ? ["--filter=twokey...", "--filter=!@twokey/temporal"] : [];
step("Installing dependencies", "npx", [...pnpm, ...install, ...filters]);
step("Building", "npm", ["run", "build", ...(isCliOnly ? ["--prefix=apps/cli"] : [])]);

/**
 * @param {string} title
 * @param {string} program
 * @param {readonly string[]} args
 */
function step(title, program, args) {
  console.error(`${title} ...`);
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: root, env, encoding: "utf8" });
  if (status === 0) return;
  console.error(error?.message ?? `${stdout}${stderr}`.trimEnd());
  console.error(`${title} failed. To try it again, run: ${program} ${args.join(" ")}`);
  process.exit(1);
}
