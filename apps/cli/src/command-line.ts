import { UsageError } from "@twokey/core";
import type { CommandName } from "./options/commands.ts";
import { type Options, parseOptions, positionalsOf } from "./options/parse.ts";
import { printJson } from "./terminal/print.ts";
import { oneLine } from "./terminal/text.ts";

/** Reads the flags of a command that takes at most this many words, its own name included. */
export type OptionsReader = (command: CommandName, mostWords: number) => Options;

export function optionsReader(argv: readonly string[]): OptionsReader {
  const words = positionalsOf(argv);
  return (command, mostWords) => {
    const options = parseOptions(command, argv);
    if (words.length <= mostWords) return options;
    throw new UsageError(`\`twokey ${command}\` does not take "${words[mostWords]}"; see \`twokey ${command} --help\``);
  };
}

/** Gives a command's exit code. Errors are printed as one line, never as a stack. */
export async function reportingErrors(
  argv: readonly string[],
  command: () => Promise<number> | number,
): Promise<number> {
  try {
    return await command();
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const isUsage = error instanceof UsageError;
    process.stderr.write(`twokey: ${oneLine(message)}\n`);
    if (argv.includes("--json")) printJson({ error: { code: isUsage ? "usage" : "internal-error", message } });
    return isUsage ? 2 : 1;
  }
}
