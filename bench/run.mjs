// Usage: node bench/run.mjs [NAME]...   Runs the named benchmarks, or all, against the built CLI.
//        node bench/run.mjs history PATH "TEST COMMAND"   Replays a repository's commits; never part of "all".
import { candidates } from "./benchmarks/candidates.mjs";
import { cluster, coordinator } from "./benchmarks/cluster.mjs";
import { growth } from "./benchmarks/growth.mjs";
import { help } from "./benchmarks/help.mjs";
import { history } from "./benchmarks/history.mjs";
import { hook } from "./benchmarks/hook.mjs";
import { ignored } from "./benchmarks/ignored.mjs";
import { ingest } from "./benchmarks/ingest.mjs";
import { iteration } from "./benchmarks/iteration.mjs";
import { list } from "./benchmarks/list.mjs";
import { memory } from "./benchmarks/memory.mjs";
import { peer } from "./benchmarks/peer.mjs";
import { warm } from "./benchmarks/warm.mjs";
import { tasks, wave } from "./benchmarks/waves.mjs";
import { isMet, tableOf } from "./figures.mjs";
import { USAGE, UsageError } from "./history/options.mjs";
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
  hook,
  cluster,
  coordinator,
  peer,
});

const args = process.argv.slice(2);
try {
  const figures = args[0] === "history" ? history(args.slice(1)) : await measureNamed(args);
  console.log(`\n${tableOf(figures)}`);
  process.exitCode = figures.every(isMet) ? 0 : 1;
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`bench: ${error.message}\n\n${USAGE}`);
  process.exitCode = 2;
}

/** @param {readonly string[]} names */
async function measureNamed(names) {
  const known = BENCHMARKS.map(([name]) => name);
  const chosen = names.length > 0 ? names : known;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown === "history") throw new UsageError("history takes arguments, so it runs alone");
  if (unknown !== undefined) {
    throw new UsageError(`there is no benchmark "${unknown}"; choose among ${known.join(", ")}, or history alone`);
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
  return figures;
}
