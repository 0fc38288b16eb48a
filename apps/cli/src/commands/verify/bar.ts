import { Readable } from "node:stream";
import { asList, type ContractSource, readContractText } from "@twokey/contract";
import { type SandboxSettings, UsageError } from "@twokey/core";
import { foldersOfProject, loadConfig } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { readText } from "../../options/text-file.ts";
import { contractFrom } from "../run/bar.ts";
import { sandboxFrom } from "../run/sandbox.ts";

interface AtBase {
  read(file: string, options?: { orOwn?: boolean }): Promise<Buffer | undefined>;
}

/** The bar that the flags ask for, with the repository's config and contract files as they are at the base. */
export async function barAtBase(
  flags: Options,
  atBase: AtBase,
): Promise<{ contract: ContractSource; timeoutMs?: number; sandbox?: SandboxSettings }> {
  const cwd = process.cwd();
  const textOf = async (file: string, orOwn = false) => {
    const bytes = await atBase.read(file, { orOwn });
    return bytes && readText(Readable.from([bytes]), file);
  };
  const layers = [...(await loadConfig(cwd, textOf)), flags];
  const contract = await contractFrom(layers, foldersOfProject(cwd).at(-1) ?? cwd, async (file) => {
    const text = await textOf(file, true);
    if (text === undefined) throw new UsageError(`cannot read ${file}: there is no such file; check the path`);
    return readContractText(text, file);
  });
  if (asList(contract.checks).length === 0) {
    throw new UsageError(
      "there is nothing to check; give --verify-cmd CMD, --contract FILE or --receipt FILE (twokey.yml counts as it is at the base)",
    );
  }
  const sandbox = sandboxFrom(layers, { hasHeldOut: contract.holdout !== undefined });
  return { contract, sandbox, timeoutMs: layers.findLast((layer) => layer["verify-timeout"])?.["verify-timeout"] };
}
