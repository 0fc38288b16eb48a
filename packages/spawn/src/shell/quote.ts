import { variableName } from "@twokey/core/internal";
import { type Fault, shown } from "../fault.ts";
import { type Lookup, prose, type Value } from "../slots.ts";
import { asCode, type Heredoc, type Limit, type Occurrence, restrict, type Slot } from "./positions.ts";
import { scanShell } from "./scan.ts";

/** Fills in a text. A value that cannot stand where it is asked for adds a fault. */
export type Fill = (lookup: Lookup, faults: Fault[]) => string;

type Placed = Occurrence & { slot: Slot };

const PLAIN = /^[\p{L}\p{M}\p{N}_./@:+,-]*$/u;

const ALLOWED: Readonly<Record<Limit["rule"], { test(text: string): boolean; what: string }>> = {
  format: { test: (text) => !/[%\\]|^-/.test(text), what: "text with no % or \\ and no - at its start" },
  yaml: {
    test: (text) => /^(?:-?[\p{L}\p{N}_./](?:[\p{L}\p{M}\p{N} _./@+=()-]|:(?=\S))*)?$/u.test(text),
    what: "words with no quotes or YAML punctuation",
  },
  // The name of another parameter's variable would be a way in, wherever the inner code does arithmetic.
  plain: {
    test: (text) => PLAIN.test(text) && !/(?:TWOKEY|CONVERGE)_VAR_/.test(text),
    what: "letters, digits and _ . / @ : + , -",
  },
  integer: { test: (text) => /^-?\d+$/.test(text), what: "a whole number" },
  never: { test: () => false, what: "no value" },
};

/** `isInDoubt` says that the text before this one left something open. */
export function compileShell(source: string, isInDoubt = false): { fill: Fill; isSound: boolean } {
  const { occurrences, insertions, isSound } = scanShell(source);
  const slots = occurrences.filter((occurrence): occurrence is Placed => occurrence.slot !== undefined);
  if (isInDoubt || !isSound) restrict(slots, asCode("in a script that leaves a quote or a bracket open"));
  const edits = [...insertions, ...slots.map((occurrence) => ({ at: occurrence.slot.start, occurrence }))].sort(
    (a, b) => a.at - b.at,
  );
  const steps: { before: string; occurrence: Placed }[] = [];
  let [from, text] = [0, ""];
  for (const edit of edits) {
    text += source.slice(from, edit.at) + ("text" in edit ? edit.text : "");
    from = "occurrence" in edit ? edit.occurrence.slot.end : edit.at;
    if (!("occurrence" in edit)) continue;
    steps.push({ before: text, occurrence: edit.occurrence });
    text = "";
  }
  const tail = text + source.slice(from);

  const fill: Fill = (lookup, faults) => {
    let script = "";
    const inHeredocs: { name: string; heredoc: Heredoc; start: number; end: number }[] = [];
    for (const { before, occurrence } of steps) {
      const { name, slot, limit } = occurrence;
      const value = lookup(name);
      const texts = typeof value === "object" && slot.isWord ? value : [prose(value)];
      if (limit && !texts.every(ALLOWED[limit.rule].test))
        faults.push(unsafe(name, value, limit.where, ALLOWED[limit.rule].what));
      const start = script.length + before.length;
      script += before + texts.map((item) => quoted(item, slot)).join(" ");
      if (slot.heredoc) inHeredocs.push({ name, heredoc: slot.heredoc, start, end: script.length });
    }
    script += tail;
    let checked = { end: -1, isInside: true };
    for (const { name, heredoc, start, end } of inHeredocs) {
      // A line is read once, however many values stand on it.
      if (end > checked.end) {
        const lineEnd = script.indexOf("\n", end);
        const lines = script.slice(script.lastIndexOf("\n", start - 1) + 1, lineEnd < 0 ? undefined : lineEnd);
        checked = { end: lineEnd < 0 ? script.length : lineEnd, isInside: staysInside(lines, heredoc) };
      }
      if (checked.isInside && !(heredoc.stripsTabs && /^\t/m.test(prose(lookup(name))))) continue;
      const what = `text with no control characters, and no line that starts with ${heredoc.delimiter} or a code fence`;
      faults.push(unsafe(name, lookup(name), "in a here-document", what));
    }
    return script;
  };
  return { fill, isSound };
}

/** Inside `$(...)`, bash also ends a here-document at a line that starts with the delimiter and has a `)`. */
function staysInside(lines: string, { delimiter }: Heredoc): boolean {
  if (/[^\P{Cc}\n\t]/u.test(lines)) return false;
  return lines.split("\n").every((line) => {
    const text = line.trimStart();
    const ends = text === delimiter || (text.startsWith(delimiter) && text.includes(")"));
    return !ends && !/^(?:```|~~~)/.test(text);
  });
}

function quoted(text: string, { quoting, needsQuotes }: Slot): string {
  switch (quoting) {
    case "bare": {
      const isInert = /^[\w./@:+-]+$/.test(text) && !text.includes("..") && !KEYWORD.test(text);
      return isInert && !needsQuotes ? text : `'${inSingle(text)}'`;
    }
    case "single":
      return apartFromFence(inSingle(text), "'");
    case "double":
      return apartFromFence(onOneLine(text.replace(/[\\"$`]/g, "\\$&"), '"'), '"');
    case "ansi":
      return text.replace(/[\\'`~]|[^\P{Cc}\u0080-\u009f]/gu, coded);
    case "comment":
      return text.replace(/\p{Cc}/gu, " ");
    case "heredoc":
      return text.replace(/[\\$`]/g, "\\$&");
    case "literal":
      return text;
  }
}

function inSingle(text: string): string {
  return onOneLine(text.replaceAll("'", "'\\''"), "'");
}

/** With its line breaks spelt out, a value can end neither a Markdown fence nor a here-document around it. */
function onOneLine(text: string, quote: string): string {
  return text.replace(/[^\P{Cc}\u0080-\u009f]+/gu, (run) => `${quote}$'${run.replace(/./gs, coded)}'${quote}`);
}

function apartFromFence(text: string, quote: string): string {
  return /^\s*[`~]/.test(text) ? quote + quote + text : text;
}

function coded(character: string): string {
  return character === "\n" ? "\\n" : `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
}

function unsafe(name: string, value: Value, where: string, allowed: string): Fault {
  return {
    code: "unsafe-param",
    message: `{{${name}}} stands ${where}, where ${shown(prose(value))} cannot be kept as text`,
    fix: `give ${name} a value that is safe there: ${allowed}\nor have the template pass "$TWOKEY_VAR_${variableName(name)}" as data, in place of {{${name}}}`,
  };
}

export const KEYWORD =
  /^(?:if|then|elif|else|fi|do|done|while|until|case|esac|for|select|in|function|time|coproc|[!{}])$/;
