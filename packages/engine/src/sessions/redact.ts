import { stripVTControlCharacters } from "node:util";
import { withoutSecrets } from "@twokey/workspace";
import { SECRET_SHAPES } from "../receipt/privacy.ts";

const MASK = "[redacted]";
/** A shorter value, such as "true", is in ordinary text by chance. */
const SHORTEST_SECRET = 8;
const SHORTEST_LINE_OF_SECRET = 20;

const SHAPES = new RegExp(
  [
    ...SECRET_SHAPES,
    /\b(?:npm_|hf_|gsk_|xai-)[a-z\d]{30,}/,
    // A token may stand alone before the host, and a password may hold an @ of its own.
    /(?<=:\/\/)(?:[^/\s:@"']{0,200}:[^/\s"']{1,200}|[\w.~%-]{16,200})(?=@)/,
    /(?<=[?&](?:\w{0,20}(?:token|key|secret|password|signature)|sig)=)[^&#\s"']{8,}/,
    /(?<=(?:authorization|x-api-key)\\?["']? ?[:=] ?\\?["']?(?:(?:bearer|basic|token) )?)[\w.~+/=-]{8,}/,
    /(?<=\bbearer )[\w.~+/=-]{20,}/,
  ]
    // Where two fit at one place, the wider ones, which come last, must win.
    .toReversed()
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

/**
 * Makes a function that masks the secrets in a text: the values of the `source`'s variables that look like secrets or
 * are `named`, well-known shapes of keys, and credentials in URLs and headers.
 */
export function secretRedactor(named: readonly string[] = [], source = process.env): (text: string) => string {
  const forms = [...withoutSecrets(source, []).withheld, ...named]
    .map((name) => source[name]?.trim() ?? "")
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .flatMap((value) => [
      value,
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value),
      ...value.split(/\r?\n/).filter(({ length }) => length >= SHORTEST_LINE_OF_SECRET),
    ]);
  // One secret may be the start of another.
  const values = [...new Set(forms)].sort((a, b) => b.length - a.length);
  const mask = (text: string) =>
    values.reduce((rest, value) => rest.replaceAll(value, MASK), text).replace(SHAPES, MASK);
  return (text) => {
    const masked = mask(text);
    // A colour code may lie in the middle of a secret.
    const bare = masked.includes("\u001b") ? stripVTControlCharacters(masked) : masked;
    return bare === masked || mask(bare) === bare ? masked : mask(bare);
  };
}
