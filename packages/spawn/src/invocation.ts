import { createHash } from "node:crypto";
import { nearestOf } from "@twokey/contract/internal";
import { attempt, type Fault, shown } from "./fault.ts";
import { asMapping, describe, field, misshapen, textAt, textsAt } from "./fields.ts";
import { canBePlain, type Mapping, parseTree, type Tree, yamlString } from "./tree.ts";

/** What one `spawn.yml`, or one row of a manifest, asks for. */
export interface Invocation {
  /** Empty when it names none. */
  template: string;
  dependsOn: string[];
  params: ReadonlyMap<string, Tree>;
  note?: string;
  /** Its values are all text, to be read as each param's type. */
  isLoose: boolean;
  /** False when its params could not be read, so that none is reported as missing. */
  isWhole: boolean;
  inheritsNothing?: boolean;
}

export interface NewInvocation {
  id: string;
  template: string;
  dependsOn?: readonly string[];
  params?: Readonly<Record<string, string | readonly string[]>>;
}

const SPAWN_YML = { known: ["template", "depends_on", "params", "note"], params: "params", dependsOn: "depends_on" };
const MANIFEST = { known: ["id", "template", "vars", "after", "no_inherit"], params: "vars", dependsOn: "after" };
const MEANT: Readonly<Record<string, string>> = {
  vars: "params",
  parameters: "params",
  args: "params",
  with: "params",
  after: "depends_on",
  needs: "depends_on",
  dependencies: "depends_on",
};

export function faultInId(id: string, most = 200): Fault | undefined {
  if (/^[A-Za-z0-9][\w.-]*$/.test(id) && id.length <= most && !/^(?:status\.md|evidence\.json)$/i.test(id))
    return undefined;
  const fix = `use an id that starts with a letter or a digit, and has up to ${most} of a-z, A-Z, 0-9, "_", "." and "-"`;
  return { code: "unsafe-id", message: `${shown(id)} cannot be an id`, fix };
}

export function readInvocation(text: string, usual: string | undefined, faults: Fault[]): Invocation | undefined {
  const tree = attempt(faults, () => parseTree(text));
  if (!tree) return undefined;
  if (tree.kind === "mapping") return invocationOf(tree, false, usual, faults);
  const fix = "write it as\ntemplate: <name>\nparams:\n  <name>: <value>";
  return void faults.push(misshapen(tree, `the file is ${describe(tree)}, not a mapping`, fix).fault);
}

export function invocationOf(tree: Mapping, isRow: boolean, usual: string | undefined, faults: Fault[]): Invocation {
  const keys = isRow ? MANIFEST : SPAWN_YML;
  for (const [key, { line }] of tree.fields) {
    if (keys.known.includes(key)) continue;
    const hint = !isRow && Object.hasOwn(MEANT, key) ? MEANT[key] : nearestOf(key, keys.known);
    const otherwise =
      key === "id" ? "remove it: the folder's name is the id" : `remove it, or indent it under ${keys.params}:`;
    const fix = hint && key !== "id" ? `rename it to ${hint}` : otherwise;
    faults.push({
      code: "unknown-field",
      message: `${shown(key)} is not one of ${keys.known.join(", ")}`,
      fix,
      hint,
      line,
    });
  }
  const named = field(tree, "template");
  const template = (named ? named.kind === "scalar" && named.text.trim() : usual) || "";
  if (template === "")
    faults.push({
      code: "missing-template",
      message: "it names no template",
      fix: "add a line\ntemplate: <name>",
      line: named?.line,
    });
  const given = field(tree, keys.params);
  const isEmptyList = given?.kind === "list" && given.items.length === 0;
  const params = attempt(faults, () => asMapping(isEmptyList ? undefined : given, keys.params).fields);
  return {
    template,
    dependsOn: attempt(faults, () => textsAt(tree, keys.dependsOn)) ?? [],
    params: params ?? new Map(),
    note: attempt(faults, () => textAt(tree, "note")),
    isLoose: isRow,
    isWhole: params !== undefined,
  };
}

/** The same for two invocations that ask for the same thing, however they are laid out. */
export function keyOf({ template, params, dependsOn }: Invocation): string {
  const dataOf = (tree: Tree): unknown =>
    tree.kind === "scalar" ? tree.text : tree.kind === "list" ? tree.items.map(dataOf) : null;
  const values = [...params].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, tree]) => [name, dataOf(tree)]);
  return createHash("sha256")
    .update(JSON.stringify([template, values, [...new Set(dependsOn)].sort()]))
    .digest("hex");
}

/** Text goes without quotes where it can, so that `5` serves a number as well as a string. */
export function invocationText({ template, dependsOn = [], params = {} }: Omit<NewInvocation, "id">): string {
  const written = (value: string | readonly string[]): string => {
    if (typeof value !== "string") return `[${value.map(written).join(", ")}]`;
    return canBePlain(value) ? value : yamlString(value);
  };
  const lines = Object.entries(params).map(([name, value]) => `  ${written(name)}: ${written(value)}\n`);
  const order = dependsOn.length > 0 ? `depends_on: ${written(dependsOn)}\n` : "";
  return `template: ${written(template)}\n${order}${lines.length > 0 ? `params:\n${lines.join("")}` : ""}`;
}
