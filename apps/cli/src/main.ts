#!/usr/bin/env node
import manifest from "../package.json" with { type: "json" };
import { helpFor } from "./options/help.ts";

// Help and the version are answered before anything heavy is loaded.
const argv = process.argv.slice(2);
const flags = argv.slice(0, argv.includes("--") ? argv.indexOf("--") : undefined);
const isPlainList = argv[0] === "runs" && /^runs(?: list)?(?: --json)?$/.test(argv.join(" "));

// A reader that has gone away, as in `twokey ... | head`, must not end a run.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

if (argv.length === 0 || argv[0] === "help" || flags.includes("--help") || flags.includes("-h")) {
  process.stdout.write(
    helpFor(
      argv.filter((word) => word !== "help"),
      process.stdout.columns,
    ),
  );
} else if (argv[0] === "--version" || argv[0] === "-V" || argv[0] === "-v") {
  process.stdout.write(`${manifest.version}\n`);
} else if (argv[0] === "spawn" && argv[1] === "add" && (await import("./commands/spawn/quick-add.ts")).tryToAdd(argv)) {
  process.exitCode = 0;
} else if (!(isPlainList && (await import("./quick-list.ts")).listQuickly(argv.includes("--json")))) {
  const { dispatch } = await import("./dispatch.ts");
  // A flood of output is all short-lived garbage. Left to itself, V8 answers it by growing the heap by 100 MB.
  // Loading the engine is left to grow it a little, which saves collections later.
  const { setFlagsFromString } = await import("node:v8");
  for (const flag of ["--semi-space-growth-factor=1", "--heap-growing-percent=30"]) setFlagsFromString(flag);
  process.exitCode = await dispatch(argv);
  // A plugin may leave a timer running, which would keep the process alive for ever.
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
  );
  setTimeout(() => process.exit(), 200).unref();
}
