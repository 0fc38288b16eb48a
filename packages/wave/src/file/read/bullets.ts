import path from "node:path";
import { didYouMean } from "@twokey/contract/internal";
import type { Field } from "../document.ts";
import { fault, type Line, type Place, quoted } from "../fault.ts";

const MARKER = /^(?:(?:[-*+•–]|\d{1,3}[.)])\s+|-(?=[\w`.]))(?:\[[ xX]\]\s+)?/;
const LONGEST_PATH = 4096;
const QUOTES: Readonly<Record<string, string>> = { '"': '"', "'": "'", "“": "”", "‘": "’" };

/** The text of a bullet. Prose and horizontal rules have none. */
export function bulletOn({ text }: Line): string | undefined {
  const line = text.trim();
  return MARKER.test(line) && /[^-*\s]/.test(line) ? line.replace(MARKER, "") : undefined;
}

export function bulletsOf(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) => {
    const text = bulletOn(line);
    return text === undefined || /^(?:none|n\/a)\.?$/i.test(bare(text)) ? [] : { ...line, text };
  });
}

/** What is in the code span that the text starts with. */
export function leadingCode(text: string): string | undefined {
  const [opener, ...runs] = text.startsWith("`") ? text.matchAll(/`+/g) : [];
  const closer = runs.find(([run]) => run === opener?.[0]);
  return closer && text.slice(closer[0].length, closer.index).trim();
}

/** A value without the backticks or quotes around it. What follows a code span is a remark. */
export function bare(value: string): string {
  const text = value.trim();
  return leadingCode(text) ?? unquoted(text);
}

export function unquoted(text: string): string {
  const closer = text[0] === "`" ? "`" : QUOTES[text[0] ?? ""];
  const isWrapped = closer !== undefined && text.length > 1 && text.indexOf(closer, 1) === text.length - 1;
  return isWrapped ? text.slice(1, -1) : text;
}

export function commaList(value: string): string[] {
  return value.replaceAll("`", "").split(",").map(bare).filter(Boolean);
}

export function fieldOn(at: Line, shape = "key: value"): Field {
  const text = unquoted(at.text);
  const colon = text.indexOf(":");
  const key = text.slice(0, Math.max(0, colon)).replace(/[`*]/g, "").trim();
  const value = unquoted(
    text
      .slice(colon + 1)
      .replace(/^\*\*/, "")
      .trim(),
  );
  if (key === "" || value === "") throw fault(at, `${quoted(at.text)} cannot be read; write it as "${shape}"`);
  return { key, value, at };
}

/** Fields whose keys are among `keys`, however they are cased or joined. Each may come once. */
export function knownFields(lines: readonly Line[], keys: readonly string[], what: string): Field[] {
  const seen = new Set<string>();
  return lines.map((line) => {
    const field = fieldOn(line);
    const key = keys.find((known) => spelling(known) === spelling(field.key));
    if (!key) throw fault(line, `${quoted(field.key)} is not a key of ${what}; ${didYouMean(field.key, keys)}`);
    if (seen.has(key)) throw fault(line, `${key} is given twice in ${what}; remove one`);
    seen.add(key);
    return { ...field, key };
  });
}

/** The `key: value | key: value` fields of one bullet. A pipe that no key follows belongs to the value. */
export function pipedFields(line: Line, keys: readonly string[], what: string): Record<string, string | undefined> {
  const parts = unquoted(line.text)
    .split(/\|(?=\s{0,20}[`*]{0,2}[\w-]{1,40}[`*]{0,2} ?:)/)
    .map((text) => ({ ...line, text: text.trim() }));
  return Object.fromEntries(knownFields(parts, keys, what).map(({ key, value }) => [key, value]));
}

export function spelling(name: string): string {
  return name.toLowerCase().replace(/[-_\s`*:]/g, "");
}

export function idOn(at: Place, text: string, what: string): string {
  const id = bare(text).toLowerCase();
  if (/^[a-z0-9][\w.-]*$/.test(id)) return id;
  throw fault(at, `${quoted(text)} cannot be the id of ${what}; use letters, digits, dots, dashes and underscores`);
}

/** A bullet holds one path, or several: each in backticks, or with no space in it and a comma after it. */
export function pathsOn(line: Line): Line[] {
  const plain = line.text.includes("`") ? [] : line.text.split(", ");
  const isList = plain.length > 1 && plain.every((text) => /[./]/.test(text) && !text.includes(" "));
  return (isList ? plain : line.text.split(/(?<=`)(?:, ?| and )(?=`)/)).map((text) => pathOn({ ...line, text }));
}

/** Outside backticks, words in parentheses or behind a dash after a path are a remark. */
export function pathOn(line: Line): Line {
  const written =
    leadingCode(line.text) ??
    bare(line.text.replace(/ \([^()/]{1,200}\)$/, "").replace(/(?<=\/|\.\w{1,8}) [-–—] [^/]{1,200}$/, ""));
  if (written === "" || written.length > LONGEST_PATH || /\p{Cc}/u.test(written))
    throw fault(line, `${quoted(written)} is not a path; give one such as src/app.js or src/`);
  const file = path.posix.normalize(written.replaceAll("\\", "/"));
  if (/^(?:\/|~(?:\/|$)|[a-z]:\/|\.\.(?:\/|$))|(?:^|\/)\.git(?:\/|$)/i.test(file))
    throw fault(line, `${quoted(written)} is outside the repository's files; give a path such as src/app.js or src/`);
  return { ...line, text: file };
}
