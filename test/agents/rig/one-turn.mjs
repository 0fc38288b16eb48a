// Runs one turn of a built harness, and prints its outcome and events. Arguments: name, request, options.
import { runTurn } from "../../../packages/harness-kit/dist/index.js";

const [name, request, options] = process.argv.slice(2);
const adapter = await import(`../../../packages/harness-${name}/dist/index.js`);
const events = [];
const outcome = await runTurn(
  adapter[`${name}Harness`](JSON.parse(options)),
  { cwd: process.cwd(), signal: new AbortController().signal, ...JSON.parse(request) },
  (event) => events.push(event),
);
console.log(JSON.stringify({ outcome, events }));
