import { nearestOf } from "@twokey/contract/internal";
import { type TemplateSource, variableName } from "@twokey/core/internal";
import { attempt, type Fault, Refusal, shown } from "../fault.ts";
import { asMapping, field, type Ignore, ignoreOthers, itemsAt, textAt, textsAt } from "../fields.ts";
import { CLOSE, fillProse, hasSlot, loneSlot, mask, OPEN, slotNames, unmask } from "../slots.ts";
import { isShell, isUntagged, parseTaskFile } from "../task/markdown.ts";
import { compileTask, type Render } from "../task/render.ts";
import { taskOf, titleOf } from "../task/task.ts";
import { valuesOf, varsAt } from "../task/vars.ts";
import { isNull, parseTree, type Tree } from "../tree.ts";
import { type Param, readParams, typedValue, unknownParam } from "./params.ts";
import { readable } from "./sources.ts";

export interface Example {
  name?: string;
  whenToPick?: string;
  params: Record<string, string>;
}

export interface Template {
  name: string;
  title?: string;
  description?: string;
  params: Map<string, Param>;
  examples: Example[];
  notFor: string[];
  /** With any, it cannot be used. */
  faults: Fault[];
  /** What is amiss and does not stop its use. */
  warnings: Fault[];
  /** The fields that nothing acts on. */
  ignored: Set<string>;
  /** Absent when it has faults. */
  compiled?: Compiled;
}

interface Compiled {
  render: Render;
  /** Vars that are made of params, as masked text. */
  derived: Map<string, string>;
  /** It declares no vars, so all of its parent's reach it. */
  inheritsAll: boolean;
  sharesOutputs: boolean;
}

export type Catalogue = ReadonlyMap<string, Template>;

export const ID_PLACEHOLDER = "taskId";

/** Parses and lints each template once. Never throws: a fault belongs to its template alone. */
export function loadCatalogue(sources: readonly TemplateSource[]): Catalogue {
  return new Map(sources.map((source) => [source.name, templateOf(source)]));
}

function templateOf({ name, task, params, examples }: TemplateSource): Template {
  const template: Template = {
    name,
    params: new Map(),
    examples: [],
    notFor: [],
    faults: [],
    warnings: [],
    ignored: new Set(),
  };
  const { faults, warnings } = template;
  const ignore: Ignore = (key) => template.ignored.add(key);
  if (params !== undefined) {
    const declared = attempt(faults, () => readParams(readable(params), faults, ignore), "PARAMS.yml");
    for (const param of declared ?? []) template.params.set(param.name, param);
  }
  const infers = params === undefined || faults.length > 0;
  const compiled = attempt(faults, () => compile(template, readable(task), infers, ignore), "TASK.md");
  lintNames(template);
  if (examples !== undefined)
    attempt(warnings, () => readExamples(template, readable(examples), ignore), "EXAMPLES.yml");
  template.faults = faults.map((fault) => ({ ...fault, message: unmask(fault.message) }));
  if (faults.length === 0) template.compiled = compiled;
  return template;
}

function compile(template: Template, source: string, infers: boolean, ignore: Ignore): Compiled {
  if (source.includes(OPEN) || source.includes(CLOSE))
    throw new Refusal({
      code: "unreadable",
      message: "it holds U+FDD0 or U+FDD1, which are not text",
      fix: "remove them",
    });
  const masked = mask(source);
  const file = parseTaskFile(masked);
  const { front, blocks, bodyLine } = file;
  template.title = unmask(titleOf(front) ?? "") || undefined;
  template.description = unmask(textAt(front, "description") ?? "") || undefined;
  const vars = varsAt(front, "vars");
  const derived = declareVars(template.params, vars);
  const render = compileTask(file);
  // A slot in a YAML comment is filled nowhere, so it asks for nothing.
  const used = [...textsIn(front), ...masked.split(/\r\n?|\n/).slice(bodyLine - 1)].flatMap(slotNames);
  for (const name of new Set(used)) {
    if (name === ID_PLACEHOLDER || template.params.has(name) || derived.has(name)) continue;
    if (infers) template.params.set(name, { name, isRequired: true });
    else template.faults.push(undeclared(name, masked, template));
  }
  for (const [spaced, name = ""] of source.matchAll(/\{\{ +(\w+) +\}\}/g)) {
    const [message, fix] = [`${spaced} has spaces, so it is left as it is`, `write {{${name}}} to have it filled in`];
    if (template.params.has(name))
      template.warnings.push({ code: "spaced-placeholder", file: "TASK.md", message, fix });
  }
  const hasScript = blocks.some((block) => typeof block !== "string" && isShell(block.language));
  const body = fillProse(masked, () => "x")
    .split(/\r\n?|\n/)
    .slice(bodyLine - 1)
    .join("\n");
  taskOf(
    template.name,
    { front, body, bodyLine, script: hasScript ? "" : undefined, hasUntaggedFence: blocks.some(isUntagged) },
    { text: "", vars: {} },
    ignore,
  );
  return { render, derived, inheritsAll: vars.size === 0, sharesOutputs: textAt(front, "output_scope") === "shared" };
}

/** Adds the params that `vars` declares, and returns the vars that are made of others. */
function declareVars(params: Map<string, Param>, vars: ReadonlyMap<string, Tree>): Map<string, string> {
  const derived = new Map<string, string>();
  for (const [name, tree] of vars) {
    const text = valuesOf(new Map([[name, tree]]))[0]?.[1] ?? "";
    const declared = params.get(name);
    if (hasSlot(text) && loneSlot(text) !== name) derived.set(name, text);
    else if (isNull(tree) || hasSlot(text) || (text === "" && tree.kind === "scalar"))
      params.set(name, declared ?? { name, isRequired: true });
    else if (declared?.default === undefined) {
      const param = { ...declared, name, isRequired: false };
      params.set(name, { ...param, default: tree.kind === "mapping" ? text : typedValue(param, tree) });
    }
  }
  return derived;
}

function textsIn(tree: Tree): string[] {
  if (tree.kind === "scalar") return [tree.text];
  return (tree.kind === "list" ? tree.items : [...tree.fields.values()]).flatMap(textsIn);
}

function undeclared(name: string, masked: string, { params }: Template): Fault {
  return {
    code: "undeclared-placeholder",
    message: `{{${name}}} is not in PARAMS.yml`,
    fix: `declare ${name} there, or write \\{{${name}}} for the text itself`,
    hint: nearestOf(name, params.keys()),
    file: "TASK.md",
    line: masked.slice(0, masked.indexOf(OPEN + name + CLOSE)).split("\n").length,
  };
}

function lintNames({ params, faults }: Template): void {
  const taken = new Map<string, string>();
  for (const name of params.keys()) {
    const other = taken.get(variableName(name));
    taken.set(variableName(name), name);
    if (other === undefined) continue;
    const message = `the params ${shown(other)} and ${shown(name)} would both be TWOKEY_VAR_${variableName(name)}`;
    faults.push({ code: "param-name-clash", message, fix: "rename one", file: "TASK.md" });
  }
}

function readExamples(template: Template, text: string, ignore: Ignore): void {
  const file = asMapping(parseTree(text), "EXAMPLES.yml");
  ignoreOthers(file, ["examples", "not_for"], ignore, "EXAMPLES.yml: ");
  for (const item of itemsAt(file, "examples")) {
    const example = asMapping(item, "an example");
    ignoreOthers(example, ["name", "when_to_pick", "params"], ignore, "examples.");
    const given = asMapping(field(example, "params"), "params").fields;
    const faults: Fault[] = [];
    for (const [name, tree] of given) {
      const param = template.params.get(name);
      if (param) attempt(faults, () => typedValue(param, tree));
      else faults.push(unknownParam(name, tree, template.params));
    }
    for (const { name, isRequired } of given.size > 0 ? template.params.values() : []) {
      if (isRequired && !given.has(name))
        faults.push({
          code: "missing-required-param",
          message: `an example lacks ${name}`,
          fix: "add it",
          line: item.line,
        });
    }
    for (const fault of faults) template.warnings.push({ ...fault, file: "EXAMPLES.yml" });
    // An agent would copy a wrong example.
    if (faults.some(({ code }) => code !== "missing-required-param")) continue;
    const params = Object.fromEntries([...given].map(([name, tree]) => [name, flowOf(tree)]));
    template.examples.push({ name: textAt(example, "name"), whenToPick: textAt(example, "when_to_pick"), params });
  }
  template.notFor = textsAt(file, "not_for");
}

function flowOf(tree: Tree): string {
  if (tree.kind === "list") return `[${tree.items.map(flowOf).join(", ")}]`;
  if (tree.kind === "mapping") return "{}";
  return tree.isPlain && /^[\w.-]+$/.test(tree.text) ? tree.text : JSON.stringify(tree.text);
}
