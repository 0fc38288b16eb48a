import { nearestOf } from "@twokey/contract/internal";
import { attempt, type Fault, listed, Refusal, shown } from "../fault.ts";
import { asMapping, describe, field, flagAt, type Ignore, ignoreOthers, misshapen, textAt } from "../fields.ts";
import type { Value } from "../slots.ts";
import { isNull, type Mapping, parseTree, scalar, type Tree } from "../tree.ts";

export interface Param {
  name: string;
  /** One that is only inferred has none, and takes text or a list. */
  type?: "string" | "number" | "boolean" | "list";
  isRequired: boolean;
  default?: Value;
  description?: string;
}

const TYPES = ["string", "number", "boolean", "list"] as const;
const SAMPLES = { string: "<text>", number: "0", boolean: "false", list: "[<item>, <item>]" };
const NUMBER = /^(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|0x[\da-f]+|0o[0-7]+)$/i;
/** Linux refuses to start a program with a variable of 128 kB. */
const MOST_BYTES = 100_000;

export function readParams(text: string, faults: Fault[], ignore: Ignore): Param[] {
  const file = asMapping(parseTree(text), "PARAMS.yml");
  if (!file.fields.has("params"))
    throw misshapen(file, "it has no key `params`", "put the parameters under `params:`, or delete the file");
  ignoreOthers(file, ["params"], ignore, "PARAMS.yml: ");
  return [...asMapping(field(file, "params"), "params").fields].flatMap(
    ([name, tree]) => attempt(faults, () => paramOf(name, tree, ignore), "PARAMS.yml") ?? [],
  );
}

function paramOf(name: string, tree: Tree, ignore: Ignore): Param {
  const entry: Mapping =
    tree.kind === "scalar"
      ? { kind: "mapping", line: tree.line, fields: new Map([["type", tree]]) }
      : asMapping(tree, name);
  ignoreOthers(entry, ["type", "required", "default", "description"], ignore, "params.*.");
  const written = textAt(entry, "type")?.toLowerCase() ?? "string";
  const type = TYPES.find((known) => known === (written === "array" ? "list" : written));
  if (!type) {
    const { fault } = misshapen(
      entry,
      `${name} has the unknown type ${shown(written)}`,
      `give one of ${TYPES.join(", ")}`,
    );
    throw new Refusal({ ...fault, hint: /^(?:int|float)/.test(written) ? "number" : nearestOf(written, TYPES) });
  }
  const given = field(entry, "default");
  const isRequired = (flagAt(entry, "required") ?? false) && !given;
  const param = { name, type, isRequired, description: textAt(entry, "description") };
  return { ...param, default: given && typedValue(param, given) };
}

/** Text from a variable or a manifest, which may stand for a value of any type. */
export function looseTree({ type }: Param, text: string): Tree {
  if (type === "list")
    return {
      kind: "list",
      line: 1,
      items: text
        .split("\n")
        .filter(Boolean)
        .map((item) => scalar(item)),
    };
  return scalar(text, type === "number" || type === "boolean");
}

export function typedValue(param: Param, tree: Tree): string | string[] {
  const { name, type } = param;
  const refuse = (message: string, fix: string) =>
    new Refusal({ code: "param-type-mismatch", message, fix, line: tree.line });
  const mismatch = (found: Tree) => {
    const isQuoted = found.kind === "scalar" && !found.isPlain;
    const message = `${name} takes a ${type ?? "string"}, and ${found === tree ? "is" : "an item is"} ${isQuoted ? "the quoted text " : ""}${describe(found)}`;
    const how = type === "number" || type === "boolean" ? "without quotes" : "with text in quotes";
    return refuse(message, `write it ${how}, as in\n${sampleOf(param)}`);
  };
  const textOf = (item: Tree) => {
    if (item.kind !== "scalar" || isNull(item)) throw mismatch(item);
    if (/[\0\p{Cs}]/u.test(item.text)) throw refuse(`${name} holds a NUL or half a character`, "remove it");
    return item.text;
  };
  if (type === "number" || type === "boolean") {
    const text = tree.kind === "scalar" && tree.isPlain ? tree.text : "";
    if (type === "boolean" && /^(?:true|false)$/i.test(text)) return text.toLowerCase();
    if (type === "boolean" || !NUMBER.test(text) || !Number.isFinite(Number(text))) throw mismatch(tree);
    return /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text) ? text : String(Number(text));
  }
  const value = tree.kind === "list" && type !== "string" ? tree.items.map(textOf) : textOf(tree);
  if (Buffer.byteLength(String(value)) > MOST_BYTES)
    throw refuse(`${name} is over ${MOST_BYTES} bytes`, "put the text in a file, and pass its path");
  return type === "list" && typeof value === "string" ? [value] : value;
}

export function sampleOf({ name, type = "string" }: Param): string {
  return `${name}: ${SAMPLES[type]}`;
}

export function unknownParam(name: string, { line }: Tree, params: ReadonlyMap<string, Param>): Fault {
  const hint = nearestOf(name, params.keys());
  const known = params.size > 0 ? `its params are ${listed([...params.keys()], 30)}` : "it has no params";
  const fix = hint ? `rename ${name} to ${hint}` : `remove it; ${known}`;
  return { code: "unknown-param", message: `the template has no param ${shown(name)}`, fix, hint, line };
}
