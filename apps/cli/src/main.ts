#!/usr/bin/env node
import manifest from "../package.json" with { type: "json" };
import { readCommandLine } from "./options/command-line.ts";
import { helpFor } from "./options/help.ts";

// A reader that has gone away, as in `twokey ... | head`, must not end a run.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const line = readCommandLine(process.argv.slice(2));
if (line.wantsHelp) process.stdout.write(helpFor(line.words, process.stdout.columns || undefined));
else if (line.wantsVersion) process.stdout.write(`${manifest.version}\n`);
else void runCommand();

async function runCommand(): Promise<void> {
  // Should the process end with work still awaited, that must not look like DONE.
  process.exitCode = 1;
  const { dispatch } = await import("./dispatch.ts");
  process.exitCode = await dispatch(line);
  // A plugin may leave a timer running, which would keep the process alive for ever.
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
  );
  setTimeout(() => process.exit(), 200).unref();
}
