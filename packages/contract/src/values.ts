import path from "node:path";
import { type KeyPath, SourceFault } from "./faults.ts";

// Each brings one kind of value to its canonical spelling, or says why it cannot be used.

export function plainText(text: string): string {
  // `trim` drops a byte order mark too.
  return withPlainLines(text).trim();
}

export function withPlainLines(text: string): string {
  // Encoding replaces half a surrogate pair, which has no canonical JSON.
  return Buffer.from(text).toString().replace(/\r\n?/g, "\n");
}

export function filled(text: string, keys: KeyPath, what: string): string {
  if (plainText(text) === "") throw new SourceFault(keys, `${what} is empty; fill it in, or leave it out`);
  return plainText(text);
}

export function command(text: string, keys: KeyPath, what: string): string {
  const run = plainText(text);
  if (run === "") throw new SourceFault(keys, `${what} is an empty command; give one, or leave it out`);
  if (run.includes("\0"))
    throw new SourceFault(keys, `${what} holds a NUL character, which no shell can run; remove it`);
  return run;
}

export function glob(text: string, keys: KeyPath): string {
  const pattern = plainText(text).replace(/^(?:\.\/+)+(?=[^/])|(?<=^\/|[^/\n])\/+$/g, "");
  if (pattern === "") throw new SourceFault(keys, 'a glob is empty; give a path or a pattern such as "fixtures/**"');
  if (pattern.startsWith("/"))
    throw new SourceFault(keys, `the glob "${pattern}" is absolute; make it relative to this folder`);
  return pattern;
}

/** A path that stays inside the folder in which the checks run, and out of git's own. */
export function innerPath(text: string, keys: KeyPath): string {
  const file = path.posix.normalize(plainText(text).replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  const leaves =
    /^(?:\/|~\/|[a-z]:\/|\.\.?$|\.\.\/)/i.test(file) || /(?:^|\/)\.git(?:\/|$)/i.test(file) || /\p{Cc}/u.test(file);
  if (leaves)
    throw new SourceFault(
      keys,
      `${JSON.stringify(text)} is not a path inside this folder; give one such as test/a.test.js`,
    );
  return file;
}

export function variableName(name: string, keys: KeyPath): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  // What follows an equals sign may be the secret itself, so it is not repeated.
  throw new SourceFault(keys, `"${name.replace(/=.*/s, "=...")}" is not a variable's name; give the name alone`);
}
