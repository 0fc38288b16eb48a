import { UsageError } from "@twokey/core";
import { oneLine } from "@twokey/runs/internal";
import { configFiles } from "../options/config.ts";
import type { Options } from "../options/parse.ts";
import { printJson, printLines } from "../terminal/print.ts";
import { fromHome } from "../terminal/text.ts";
import { guardedKeys } from "../trust/guarded-keys.ts";
import { grantTrust, revokeTrust } from "../trust/record.ts";
import { requirePerson } from "./runs/person.ts";

/** Lets the guarded keys of the project's config take effect, as they are now. */
export async function trust({ remove = false, json }: Options): Promise<number> {
  requirePerson("trust a config");
  const config = (await configFiles(process.cwd())).find(({ isProjects }) => isProjects);
  if (!config) throw new UsageError("this project has no twokey.yml, so there is nothing to trust");
  const { file, options } = config;
  const keys = remove ? [] : await guardedKeys(config);
  if (remove) revokeTrust(file);
  else grantTrust(file, keys);

  const shown = keys.map(({ name, does }) => ({ name, does, value: options[name] }));
  if (json) printJson({ file, isTrusted: !remove, keys: shown });
  else if (remove) printLines(process.stdout, [oneLine(`${fromHome(file)} is no longer trusted.`)]);
  else
    printLines(process.stdout, [
      oneLine(
        `${fromHome(file)} is trusted${keys.length > 0 ? ", until one of these changes:" : ". No key of it needs that yet."}`,
      ),
      ...shown.map(({ name, does, value }) => `  ${oneLine(`${name} ${does}: ${JSON.stringify(value)}`)}`),
    ]);
  return 0;
}
