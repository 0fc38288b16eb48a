import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { median, millisecondsOf, samples } from "../timing.mjs";
import { CLI } from "../twokey.mjs";

/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const ROUNDS = 3;
const [FEW, MANY] = [1000, 10_000];
const YAML = createRequire(new URL("../../packages/spawn/package.json", import.meta.url)).resolve("yaml");

const READ_AND_PARSE = `
const [, yaml, folder] = process.argv;
const { parse } = require(yaml);
for (const id of fs.readdirSync(folder)) parse(fs.readFileSync(folder + "/" + id + "/spawn.yml", "utf8"));`;

const PARAMS = "params:\n  title: { type: string, required: true }\n  width: { type: number, default: 80 }\n";
const TASK = `---
title: "Page {{title}}"
passthrough: true
outputs: ["out/{{taskId}}.txt"]
checks:
  - id: written
    cmd: grep -qF {{title}} out/{{taskId}}.txt
---
\`\`\`bash
echo "{{title}}" | fold -w {{width}} > out/{{taskId}}.txt
\`\`\`
`;

/**
 * A first ingest through the CLI, with its log and every EXPANDED.md, beside a Node that only reads and parses.
 * @param {Scratch} scratch
 * @returns {Figure[]}
 */
export function ingest(scratch) {
  scratch.write("templates/page/PARAMS.yml", PARAMS);
  scratch.write("templates/page/TASK.md", TASK);
  const rounds = samples(ROUNDS, () => {
    const [few, many] = [batchOf(scratch, FEW), batchOf(scratch, MANY)];
    // Or the log's fsync would wait for these files too.
    scratch.run("sync", []);
    return {
      floor: millisecondsOf(() => scratch.run(process.execPath, ["-e", READ_AND_PARSE, YAML, many])),
      many: millisecondsOf(() => ingestAll(scratch, many, MANY)),
      few: millisecondsOf(() => ingestAll(scratch, few, FEW)),
    };
  });
  const many = median(rounds.map((round) => round.many));
  /** @type {(name: string, key: "floor" | "few", limit: number) => Figure} */
  const against = (name, key, limit) => {
    const other = median(rounds.map((round) => round[key]));
    const basis = `${many.toFixed(0)} ms against ${other.toFixed(0)} ms`;
    return { name: `ingest of 10,000 children / ${name}`, value: many / other, limit, unit: "x", basis };
  };
  return [against("reading and parsing their files", "floor", 3), against("that of 1,000", "few", 12)];
}

/**
 * Children in chains of ten.
 * @param {Scratch} scratch
 * @param {number} count
 */
function batchOf(scratch, count) {
  const folder = fs.mkdtempSync(path.join(scratch.project, "spawn-"));
  for (let index = 0; index < count; index += 1) {
    const order = index % 10 === 0 ? "" : `depends_on: [page-${index - 1}]\n`;
    const text = `template: page\n${order}params:\n  title: "Bob's page ${index}"\n  width: ${40 + (index % 40)}\n`;
    fs.mkdirSync(path.join(folder, `page-${index}`));
    fs.writeFileSync(path.join(folder, `page-${index}`, "spawn.yml"), text);
  }
  return folder;
}

/**
 * @param {Scratch} scratch
 * @param {string} folder
 * @param {number} count
 */
function ingestAll(scratch, folder, count) {
  const args = [CLI, "spawn", "ingest", folder, "--templates", "templates", "--json"];
  const { applied, idempotent } = JSON.parse(scratch.run(process.execPath, args));
  if (applied - idempotent !== count) throw new Error(`${applied - idempotent} children were new, not ${count}`);
}
