import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { listOf, parseStored } from "@twokey/core/internal";
import { stateFolder } from "@twokey/workspace/internal";
import * as z from "zod";
import type { ConfigFile } from "../options/config.ts";
import type { OptionName } from "../options/table.ts";
import { type GuardedKey, guardedKeys } from "./guarded-keys.ts";

/** What the user has trusted in one config file: for each guarded key, a hash of its content. */
const Trusted = z.object({ version: z.literal(1), file: z.string(), keys: z.record(z.string(), z.string()) });

/** Throws a `UsageError` unless each guarded key among `uses` is as the user has trusted it. */
export async function requireTrust(config: ConfigFile, uses: readonly OptionName[]): Promise<void> {
  if (/^(?:1|true|yes)$/i.test(process.env.TWOKEY_TRUST ?? "")) return;
  const keys = (await guardedKeys(config)).filter(({ name }) => uses.includes(name));
  const record = recordPath(config.file);
  const isKnown = keys.length > 0 && fs.existsSync(record);
  const trusted = isKnown ? parseStored(Trusted, fs.readFileSync(record, "utf8"), record).keys : {};
  const untrusted = keys.filter((key) => trusted[key.name] !== digestOf(key));
  if (untrusted.length === 0) return;
  const what = listOf(untrusted.map(({ name, does }) => `${name} ${does}`));
  throw new UsageError(
    `${config.file} ${isKnown ? "has changed since you trusted it" : "is not trusted yet"} (${what}); read it, and then run \`twokey trust\`, or in CI set TWOKEY_TRUST=1`,
  );
}

/** Trusts these keys of a file as they are now, and no others. */
export function grantTrust(file: string, keys: readonly GuardedKey[]): void {
  const record = recordPath(file);
  const trusted: z.infer<typeof Trusted> = {
    version: 1,
    file,
    keys: Object.fromEntries(keys.map((key) => [key.name, digestOf(key)])),
  };
  fs.mkdirSync(path.dirname(record), { recursive: true, mode: 0o700 });
  fs.writeFileSync(`${record}.new`, JSON.stringify(trusted), { flush: true });
  fs.renameSync(`${record}.new`, record);
}

export function revokeTrust(file: string): void {
  fs.rmSync(recordPath(file), { force: true });
}

function recordPath(file: string): string {
  return path.join(stateFolder(), "trusted", `${hash("sha256", file)}.json`);
}

function digestOf({ content }: GuardedKey): string {
  return hash("sha256", JSON.stringify(content));
}

/** Whether the user has trusted the file at all. `requireTrust` holds it to the keys that it had then. */
export function isTrusted(file: string): boolean {
  return fs.existsSync(recordPath(file));
}
