import { Readable } from "node:stream";
import { type ContractSource, readContractText } from "@twokey/contract";
import { asList } from "@twokey/contract/internal";
import { type Settings, UsageError } from "@twokey/core";
import type { Agents, SandboxSettings } from "@twokey/core/internal";
import { overlay } from "../../agents/layers.ts";
import { DEFAULT_HARNESS, usableClis } from "../../harnesses.ts";
import { COMMANDS, FOR_READERS } from "../../options/commands.ts";
import { foldersOfProject } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import type { OptionName } from "../../options/table.ts";
import { readText } from "../../options/text-file.ts";
import { loadConfig } from "../../trust/load-config.ts";
import { contractFrom } from "../run/bar.ts";
import { sandboxFrom } from "../run/sandbox.ts";
import { settingsFrom } from "../run/settings.ts";

interface AtBase {
  read(file: string, options?: { orOwn?: boolean }): Promise<Buffer | undefined>;
}

/** The bar that the flags ask for, with the repository's config and contract files as they are at the base. */
export async function barAtBase(
  flags: Options,
  goal: string | undefined,
  atBase: AtBase,
): Promise<{
  contract: ContractSource;
  timeoutMs?: number;
  sandbox?: SandboxSettings;
  agents?: Agents & Partial<Settings>;
}> {
  const cwd = process.cwd();
  const root = foldersOfProject(cwd).at(-1) ?? cwd;
  const textOf = async (file: string, orOwn = false) => {
    const bytes = await atBase.read(file, { orOwn });
    return bytes && readText(Readable.from([bytes]), file);
  };
  const forAgents: readonly OptionName[] = flags.review ? [] : [...FOR_READERS, "fallback"];
  const uses = COMMANDS.verify.options.filter((name) => !forAgents.includes(name));
  const layers = [...(await loadConfig(cwd, { read: textOf, uses })), flags];
  const contract = await contractFrom(layers, root, async (file) => {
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
  const bar = {
    contract: { ...contract, goal: goal ?? contract.goal },
    sandbox,
    timeoutMs: layers.findLast((layer) => layer["verify-timeout"])?.["verify-timeout"],
  };
  // A config's `review` is how runs are reviewed. Only the flag spends tokens here.
  if (!flags.review) return bar;
  if (bar.contract.goal === undefined)
    throw new UsageError(
      '--review needs the goal of the change; give it as in: twokey verify "rename add to sum" --review',
    );
  const options = {
    ...layers.reduce(overlay, {}),
    plugin: layers.flatMap((layer) => layer.plugin ?? []),
    engine: undefined,
  };
  const harness = options.harness ?? (await usableClis(cwd))[0] ?? DEFAULT_HARNESS;
  return { ...bar, agents: await settingsFrom({ ...options, harness }, { flags, places: { cwd, root } }) };
}
