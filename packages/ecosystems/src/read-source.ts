import { ecosystemOf } from "./ecosystems.ts";
import { writesOf } from "./syntax/writes.ts";
import { disarmsAssertions } from "./tripwires/disarms-assertions.ts";
import { endsProcess, forcesExitCode } from "./tripwires/ends-process.ts";
import { equalsEverything } from "./tripwires/equals-everything.ts";
import { sensesRunner } from "./tripwires/senses-runner.ts";
import { type Sign, unread } from "./tripwires/sign.ts";
import { suppressions } from "./tripwires/suppressions.ts";
import { comparisons, oddCalls } from "./tripwires/weak-signs.ts";

/** Whether the tripwire can read this file. */
export function hasTripwires(file: string): boolean {
  const { parse, signsIn } = ecosystemOf(file) ?? {};
  return parse !== undefined || signsIn !== undefined;
}

/** Every sign in a source file that a check may be being fooled. Throws if nesting exhausts the stack. */
export async function signsInSource(file: string, text: string): Promise<Sign[]> {
  const { parse, signsIn } = ecosystemOf(file) ?? {};
  const program = await parse?.(file, text);
  if (!program) return [...(signsIn?.(text) ?? []), ...suppressions(text)];
  const writes = writesOf(program);
  return [
    disarmsAssertions(program, writes),
    forcesExitCode(program, writes),
    equalsEverything(program, writes),
    sensesRunner(program),
    endsProcess(program),
    oddCalls(program),
    comparisons(program),
    suppressions(text),
    program.errorAt === undefined ? [] : [{ ...unread("could not be parsed"), at: program.errorAt }],
  ].flat();
}
