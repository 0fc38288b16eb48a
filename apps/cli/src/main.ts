import manifest from "../package.json" with { type: "json" };
import { COMMANDS } from "./options/commands.ts";
import { helpFor } from "./options/help.ts";

/** Help and the version are answered before anything heavy is loaded. */
export async function main(argv: readonly string[], boot: { keepHeapSmall(): void; keepCode(): void }): Promise<void> {
  const flags = argv.slice(0, argv.includes("--") ? argv.indexOf("--") : undefined);
  const [first = "help", second] = argv;
  const isPlainList = /^runs(?: list)?(?: --json)?$/.test(argv.join(" ")) && first === "runs";

  // A reader that has gone away, as in `twokey ... | head`, must not end a run.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  if (first === "help" || flags.includes("--help") || flags.includes("-h")) {
    const words = argv.filter((word) => word !== "help");
    process.stdout.write(helpFor(words, process.stdout.columns));
  } else if (first === "--version" || first === "-V" || first === "-v") {
    process.stdout.write(`${manifest.version}\n`);
  } else if (first === "spawn" && second === "add" && (await import("./commands/spawn/quick-add.ts")).tryToAdd(argv)) {
    process.exitCode = 0;
  } else if (!(isPlainList && (await import("./quick-list.ts")).listQuickly(argv.includes("--json")))) {
    // Should the process end with work still awaited, that must not look like DONE.
    process.exitCode = 1;
    const { dispatch } = await import("./dispatch.ts");
    // Loading the engine and folding a log are left to grow the heap a little, which saves collections.
    setImmediate(boot.keepHeapSmall);
    process.exitCode = await dispatch(argv);
    // A plugin may leave a timer running, which would keep the process alive for ever.
    await Promise.all(
      [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write("", flushed))),
    );
    // Only a run has compiled all that the next one needs.
    if (process.exitCode === 0 && isRun(first) && !flags.includes("--dry-run")) boot.keepCode();
    setTimeout(() => process.exit(), 200).unref();
  }
}

function isRun(first: string): boolean {
  const isCommand = Object.keys(COMMANDS).some((name) => name.split(" ")[0] === first);
  return !isCommand || ["run", "playbook", "wave"].includes(first);
}
