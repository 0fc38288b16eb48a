import { ecosystemOf } from "@twokey/ecosystems";

// A mutant that breaks the build makes any command fail, and so shows nothing about the tests.

import fs from "node:fs";
import path from "node:path";
import { runProcess } from "@twokey/process";
import type { Bar } from "../../bar.ts";
import { isPlainScript } from "../../roll-call/test-files.ts";
import { type Execution, tally } from "../../run/execute.ts";
import type { Climb } from "../../run/stage.ts";
import type { Mutant } from "./mutant.ts";

/** What cargo, go, tsc, bundlers, C and Java compilers and node's loader say. */
const COMPILE_ERROR =
  /^error\[E\d+\]|^error: could not compile|\[(?:build|setup) failed\]|^\S+\.go:\d+:\d+: |\berror\b.{0,3}\bTS\d+|Transform failed|PARSE_ERROR|ERR_INVALID_TYPESCRIPT_SYNTAX|^\S+\.\w+:\d+(?::\d+)?: (?:fatal )?error: |undefined reference to|COMPILATION ERROR|SyntaxError: .*(?:does not provide an export|Named export)/;
/** A program that parses can throw these too, as when it reads bad JSON. */
const SYNTAX_ERROR = /\b(?:SyntaxError|IndentationError|TabError)\b(?!.*JSON)|\b[Ss]yntax error\b|\bParse error\b/;
const NEARBY_LINES = 6;

/** Whether a command that failed on a mutant did so because the mutant does not parse, compile or load. */
export async function isUnbuilt(climb: Climb, mutant: Mutant, { reports, lines }: Execution): Promise<boolean> {
  // A check may hide the parser's complaint, or report it as a failed test.
  const parses = await stillParses(climb, mutant);
  if (parses === false) return true;
  const errors = [...lines.entries()].filter(
    ([, line]) => COMPILE_ERROR.test(line) || (!parses && SYNTAX_ERROR.test(line)),
  );
  if (tally(reports)?.failed) {
    const near = (at: number) => lines.slice(Math.max(0, at - NEARBY_LINES), at + NEARBY_LINES);
    return errors.some(([at]) => near(at).some((line) => line.includes(path.posix.basename(mutant.file))));
  }
  return errors.length > 0 || hasUnloadedFile(climb.bar, reports);
}

/** A plain script is reported in the same way when its assertion fails, and that is a kill. */
async function hasUnloadedFile(bar: Bar, reports: Execution["reports"]): Promise<boolean> {
  for (const { file, status } of reports.flatMap(({ silentFiles }) => silentFiles))
    if (status === "unloaded" && !(file && (await isPlainScript(bar, file)))) return true;
  return false;
}

/** Undefined where no parser at hand accepts the original. */
async function stillParses(
  { bar, room, confine, expectations, signal, timeoutMs }: Climb,
  mutant: Mutant,
): Promise<boolean | undefined> {
  for (const { extension, words } of ecosystemOf(mutant.file)?.syntaxChecks?.(mutant.file) ?? []) {
    const [command = "", ...args] = words;
    const file = `${bar.files.store.scratchPath()}.${extension}`;
    const accepts = async (bytes: Buffer) => {
      fs.writeFileSync(file, bytes);
      const env = { PATH: expectations.pinnedEnv.PATH ?? "", HOME: process.env.HOME ?? "" };
      const { end } = await runProcess({
        command,
        args: [...args, file],
        cwd: path.dirname(file),
        env,
        sandbox: await confine?.({ step: "check", root: room?.root ?? bar.project.root, readable: [file] }),
        signal,
        timeoutMs,
      });
      fs.rmSync(file);
      signal.throwIfAborted();
      return end.kind === "exited" ? end.code === 0 : undefined;
    };
    if (await accepts(mutant.original)) return accepts(mutant.mutated);
  }
  return undefined;
}
