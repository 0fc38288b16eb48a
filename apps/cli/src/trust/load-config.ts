import { CONFIG_KEYS, configFiles, readIfThere } from "../options/config.ts";
import type { Options } from "../options/parse.ts";
import type { OptionName } from "../options/table.ts";
import { requireTrust } from "./record.ts";

/**
 * The options of the user's config file and then of the project's, so the later wins. Throws a `UsageError` if the
 * project's has a key among `uses` that needs trust, and does not have it.
 */
export async function loadConfig(
  cwd: string,
  { read = readIfThere, uses = CONFIG_KEYS }: { read?: typeof readIfThere; uses?: readonly OptionName[] } = {},
): Promise<Options[]> {
  const files = await configFiles(cwd, read);
  for (const config of files) if (config.isProjects) await requireTrust(config, uses);
  return files.map(({ options }) => options);
}
