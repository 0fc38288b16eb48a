import fs from "node:fs";
import path from "node:path";
import { parseEnv } from "node:util";
import { chainOf, mainOf, Role, type RunState } from "@twokey/core";
import { IgnoreRules, type Store } from "@twokey/workspace";
import { required } from "../drive/performer.ts";
import { secretRedactor } from "../sessions/redact.ts";

export type Mask = (text: string) => string;

const ENV_FILE = /(?:^|\/)(?:\.env(?:rc|[.-][^/]*)?|[^/]*\.env|\.dev\.vars)$/;
const LARGEST_ENV_FILE = 1024 * 1024;
/** The fields that hold what a program or an agent has said. */
const SAID =
  "stdout stderr failures failing passedAtSeal failedAtSeal summary answer names detail remedy reason description text faults remarks".split(
    " ",
  );
/** What is hashed at Seal must keep its hash. */
const FROZEN = ["contract", "plan"];

/** Masks the secrets of this process, the agents' keys, and those of the folder's ignored env files, which a check may print. */
export async function maskFor(state: RunState, store: Store): Promise<Mask> {
  const { present } = await store.getRecord(required(mainOf(state)?.seal).start.ignoreRules, IgnoreRules);
  const files = present.filter((file) => ENV_FILE.test(file));
  const sources = files.map((file) => variablesIn(path.join(state.project.root, file)));
  const named = Role.options
    .flatMap((role) => chainOf(state.settings, role))
    .flatMap(({ apiKeyEnv }) => apiKeyEnv ?? []);
  const masks = [process.env, ...sources].map((source) => secretRedactor(named, source));
  return (text) => masks.reduce((rest, mask) => mask(rest), text);
}

/** A copy of plain data in which all that was said is masked. Ids, paths and hashes are left as they are. */
export function masked(value: unknown, mask: Mask, isSaid = false): unknown {
  if (typeof value === "string") return isSaid ? mask(value) : value;
  if (Array.isArray(value)) return value.map((item) => masked(item, mask, isSaid));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, held]) => [
      key,
      FROZEN.includes(key) ? held : masked(held, mask, SAID.includes(key)),
    ]),
  );
}

function variablesIn(file: string): NodeJS.ProcessEnv {
  try {
    // A password manager may keep a pipe there, which would block.
    const stat = fs.statSync(file);
    if (!stat.isFile() || stat.size > LARGEST_ENV_FILE) return {};
    return { ...parseEnv(fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "")) };
  } catch {
    // What cannot be read here was not read by a check either.
    return {};
  }
}
