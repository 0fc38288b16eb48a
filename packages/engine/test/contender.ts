import { once } from "node:events";
import { startRun } from "../src/index.ts";

// A process for the lock tests. On a word from its parent it starts a run, and then holds the project for ever.

const [cwd, home] = process.argv.slice(2);
const harness = () => ({ name: "unused", diagnose: async () => undefined });
const approve = () => new Promise(() => process.send("holding"));

process.send("ready");
await once(process, "message");
process.channel.ref();
await startRun(
  {
    cwd,
    inFolder: true,
    contract: { goal: "hold the lock", checks: ["true"] },
    settings: { worker: { harness: "unused" } },
  },
  { home, harness, approve },
).catch((error) => process.send(error.message));
