import fs from "node:fs";
import { parseEnv } from "node:util";
import { looksSecret } from "../environment.ts";

/** A value that is to be kept secret, and where it is from. */
export interface Secret {
  name: string;
  value: string;
  /** Its name or shape says that it is one. Any other is a secret only while the project's own files do not hold it. */
  isCertain: boolean;
}

/** A shorter value, such as "true", is in ordinary text by chance. */
const SHORTEST_SECRET = 8;
const LARGEST_ENV_FILE = 1024 * 1024;
const WORD = /^(?:[a-z]{1,12}|[A-Z]{1,12})$/;
/** Words, numbers, paths, addresses and URLs without a key in them. */
const ORDINARY =
  /\s|^[\d.,:_-]+$|^[.~]{0,2}\/|^[\w.+-]+@[\w.-]+$|^(?:[a-z\d-]{1,19}\.)*[a-z]{1,19}(?::\d+)?$|^\w+:\/\/[\w.:-]*(?:\/[\w.~-]{0,19})*$/;

/** The variables that look like secrets, or are `named`. */
export function secretsOfEnv(env: NodeJS.ProcessEnv, named: readonly string[] = []): Secret[] {
  return Object.entries(env).flatMap(([name, value = ""]) =>
    named.includes(name) || looksSecret(name, value) ? secretsIn(name, value, true) : [],
  );
}

/** Every value of an env file that is not plainly an ordinary setting. `label` is how the file is spoken of. */
export function secretsOfFile(file: string, label: string): Secret[] {
  return Object.entries(variablesIn(file)).flatMap(([name, value = ""]) => {
    const isNamedSo = looksSecret(name, value);
    return isNamedSo || !ORDINARY.test(value) ? secretsIn(`${name} in ${label}`, value, isNamedSo) : [];
  });
}

function secretsIn(name: string, given: string, isNamedSo: boolean): Secret[] {
  const password = /:\/\/[^/\s:@]*:([^/\s]+)@/.exec(given)?.[1];
  return [given.trim(), password ?? ""]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .map((value) => ({ name, value, isCertain: isNamedSo && !WORD.test(value) }));
}

function variablesIn(file: string): NodeJS.ProcessEnv {
  try {
    // A password manager may keep a pipe there, which would block.
    const stat = fs.statSync(file);
    if (!stat.isFile() || stat.size > LARGEST_ENV_FILE) return {};
    return { ...parseEnv(new TextDecoder().decode(fs.readFileSync(file))) };
  } catch {
    // What cannot be read here is not read by a check either.
    return {};
  }
}
