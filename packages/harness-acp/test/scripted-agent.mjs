// An ACP agent that follows script.json in the folder given first, and logs there all that it is sent.
// The script gives each method a list of steps: { update }, { ask }, { print }, { exit }, { result } or { error }.
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";

const [folder, ...args] = process.argv.slice(2);
const own = (name) => path.join(folder, name);
const script = {
  initialize: [{ result: { protocolVersion: 1, agentCapabilities: { loadSession: true } } }],
  "session/new": [{ result: { sessionId: "s1" } }],
  ...JSON.parse(fs.readFileSync(own("script.json"), "utf8")),
};
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
let onAnswer;

async function perform({ id, method, params }) {
  const { sessionId } = params;
  for (const step of script[method] ?? [{ error: { code: -32601, message: "Method not found" } }]) {
    if (step.update) send({ method: "session/update", params: { sessionId, ...step } });
    else if (step.ask) {
      send({ id: "asked", method: step.ask, params: { sessionId, ...step.params } });
      await new Promise((resolve) => {
        onAnswer = resolve;
      });
    } else if ("print" in step) process.stdout.write(step.print);
    else if ("exit" in step) {
      console.error("out of memory");
      process.exit(step.exit);
    } else send({ id, ...step });
  }
}

fs.writeFileSync(own("started"), JSON.stringify({ pid: process.pid, args }));
if (script.lingers) setInterval(() => {}, 1000);
for await (const line of createInterface({ input: process.stdin })) {
  fs.appendFileSync(own("heard"), `${line}\n`);
  const message = JSON.parse(line);
  if (message.method) void perform(message);
  else onAnswer();
}
