import fs from "node:fs";
import path from "node:path";
import { compileContract, contractText, hashContract, readContractText } from "@twokey/contract";
import { asList, heldOutBytes } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { startRun } from "@twokey/engine";
import type { RunResult } from "@twokey/runs";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { exitCodeOf, watch } from "../../terminal/attend.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { printResult } from "../../terminal/result.ts";
import { type NewRun, newRun } from "../run/request.ts";

/** Writes the contract that a run with these flags would seal. No worker starts. */
export async function compileCommand(typed: Options, positional: string | undefined): Promise<number> {
  const isFile = positional !== undefined && /\.(?:ya?ml|json)$/.test(positional) && fs.existsSync(positional);
  const flags = withPathsFrom(process.cwd(), isFile ? { ...typed, contract: positional } : typed);
  if (flags.out !== undefined) requireWritable(flags.out);
  const run = await newRun(flags, isFile ? undefined : positional);
  const { contract, generate } = run.request;
  const needsAuthor = generate || asList(contract.checks).length === 0;
  const text = needsAuthor ? await authored(run) : contractText(compileContract(contract), heldOutBytes(contract));
  if (typeof text !== "string") {
    printResult(text, { json: flags.json });
    return exitCodeOf(text);
  }

  const source = readContractText(text, "the contract");
  const contractHash = hashContract(compileContract(source));
  if (flags.out !== undefined)
    fs.writeFileSync(flags.out, flags.out.endsWith(".json") ? `${JSON.stringify(source, null, 2)}\n` : text, {
      flag: "wx",
    });
  if (flags.json) printJson({ contractHash, contract: source });
  else if (flags.out === undefined) process.stdout.write(text);
  printLines(process.stderr, [
    `Contract ${contractHash.slice(0, 12)}. ${flags.out === undefined ? "Save it, and run it with --contract FILE." : `Run it with: twokey --contract ${flags.out}`}`,
    ...(source.holdout ? ["It has held-out files, so keep it outside the project."] : []),
  ]);
  return 0;
}

/** An author's calls are spend, so they belong to a run, which stops at Seal. Its result comes back if it got no contract. */
async function authored({ request, host, installed, shown }: NewRun): Promise<string | RunResult> {
  let text: string | undefined;
  const approve = async (_preview: unknown, _signal: AbortSignal, asFile: () => Promise<string>) => {
    text = await asFile();
    return false;
  };
  const settings = { ...request.settings, autonomous: false, mode: undefined, candidates: undefined };
  const result = await watch(
    installed,
    (terminal) =>
      startRun({ ...request, plan: undefined, delivery: undefined, settings }, { ...terminal, ...host, approve }),
    { stream: shown?.stream },
  );
  return text ?? result;
}

function requireWritable(file: string): void {
  if (fs.existsSync(file))
    throw new UsageError(`${file} exists, and is never replaced; remove it, or give --out another name`);
  if (!fs.existsSync(path.dirname(file)))
    throw new UsageError(`there is no folder ${path.dirname(file)} to write the contract in; create it`);
}
