import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const USAGE = "usage: npm run soak -- [SEEDS] [--from FIRST] [--seed ONE] [--real SEEDS]";
/** One seed on real git and processes for this many of the model's. */
const REAL_SHARE = 500;
const REPORT_EVERY = 250;

const { first, count, real, isAlone } = readArguments();
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-soak-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
// Node 20 does not run TypeScript.
await build({
  entryPoints: [path.join(import.meta.dirname, "seeds.ts")],
  outfile: path.join(folder, "seeds.mjs"),
  bundle: true,
  platform: "node",
  format: "esm",
  conditions: ["twokey-source"],
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  logLevel: "error",
});
const { playSeeds } = await import(pathToFileURL(path.join(folder, "seeds.mjs")).href);
let reported = 0;
const { events, failures } = await playSeeds(first, count, folder, report);
console.log(`events: ${JSON.stringify(events)}`);

const vitest = ["vitest", "run", "--project=real", "--reporter=verbose", "simulation/kills"];
const env = { ...process.env, SOAK_FIRST: String(first), SOAK_REAL: String(real) };
const isRealClean = real === 0 || spawnSync("npx", vitest, { stdio: "inherit", env }).status === 0;
process.exitCode = failures.length === 0 && isRealClean ? 0 : 1;

function report({ seeds, runs, processes, failures }) {
  for (const { seed, script, mishaps, log, error } of failures.slice(reported)) {
    if (isAlone) console.log([script, ...log].map((event, line) => `${line + 1} ${brief(event)}`).join("\n"));
    console.log(`seed ${seed} (${script.temper} ${script.shape}): ${isAlone ? error.stack : error.message}`);
    console.log(`  with ${JSON.stringify(mishaps)}\n  npm run soak -- --seed ${seed}`);
  }
  reported = failures.length;
  if (seeds % REPORT_EVERY !== 0 && seeds < count) return;
  const { user, system } = process.cpuUsage();
  const seconds = Math.round((user + system) / 1e6);
  console.log(`${seeds} seeds, ${runs} runs, ${processes} processes, ${seconds} s of CPU: ${reported} failed`);
}

function readArguments() {
  try {
    const options = { from: { type: "string" }, seed: { type: "string" }, real: { type: "string" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const isAlone = values.seed !== undefined;
    const count = isAlone ? 1 : whole(positionals[0] ?? "10000");
    const real = values.real === undefined ? Math.floor(count / REAL_SHARE) : whole(values.real);
    return { first: whole(values.seed ?? values.from ?? "1"), count, real, isAlone };
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}

function whole(text) {
  if (!/^\d+$/.test(text)) throw new Error(`${text} is not a whole number`);
  return Number(text);
}

/** The model's trees are numbered, and padded to the length of an id. */
function brief(event) {
  return JSON.stringify(event).replace(/0{30,}/g, "");
}
