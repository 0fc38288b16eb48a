// Usage: node bench/run.mjs [NAME]...   Runs the named benchmarks, or all, against the built CLI.
import { candidates } from "./benchmarks/candidates.mjs";
import { cluster, coordinator } from "./benchmarks/cluster.mjs";
import { growth } from "./benchmarks/growth.mjs";
import { help } from "./benchmarks/help.mjs";
import { ignored } from "./benchmarks/ignored.mjs";
import { ingest } from "./benchmarks/ingest.mjs";
import { iteration } from "./benchmarks/iteration.mjs";
import { list } from "./benchmarks/list.mjs";
import { memory } from "./benchmarks/memory.mjs";
import { peer } from "./benchmarks/peer.mjs";
import { resume } from "./benchmarks/resume.mjs";
import { warm } from "./benchmarks/warm.mjs";
import { tasks, wave } from "./benchmarks/waves.mjs";
import { isMet, tableOf } from "./figures.mjs";
import { Scratch } from "./scratch.mjs";

const BENCHMARKS = Object.entries({
  help,
  list,
  iteration,
  memory,
  candidates,
  wave,
  tasks,
  ingest,
  growth,
  warm,
  ignored,
  resume,
  cluster,
  coordinator,
  peer,
});

const known = BENCHMARKS.map(([name]) => name);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`bench: there is no benchmark "${unknown}"; choose among ${known.join(", ")}`);
  process.exit(2);
}

const figures = [];
for (const [name, measure] of BENCHMARKS.filter(([one]) => chosen.includes(one))) {
  console.error(`Measuring ${name} ...`);
  const scratch = new Scratch();
  try {
    figures.push(...(await measure(scratch)));
  } finally {
    scratch.remove();
  }
}
console.log(`\n${tableOf(figures)}`);
process.exitCode = figures.every(isMet) ? 0 : 1;
