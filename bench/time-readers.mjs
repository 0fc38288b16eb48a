// Usage: node bench/time-readers.mjs OUT   Times the readers, from their sources, for the growth benchmark.
import fs from "node:fs";
import path from "node:path";
import { runnerImport } from "vite";

const entry = path.join(import.meta.dirname, "../test/fuzz/growth.ts");
const inline = { resolve: { conditions: ["twokey-source", "node"], noExternal: [/^@twokey\//] } };
/** @type {{ module: { measureGrowth(): unknown } }} */
const { module } = await runnerImport(entry, { environments: { inline } });
fs.writeFileSync(process.argv[2] ?? "/dev/stdout", JSON.stringify(module.measureGrowth()));
