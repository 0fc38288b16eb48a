import { nearestOf } from "@twokey/contract/internal";
import { overlay, variableIn } from "@twokey/core/internal";
import { attempt, type Fault, faultLine, listed, shown } from "../fault.ts";
import type { Invocation } from "../invocation.ts";
import { fillProse, type Value } from "../slots.ts";
import { type JobTask, taskOf } from "../task/task.ts";
import { yamlOf } from "../tree.ts";
import { type Catalogue, ID_PLACEHOLDER, type Template } from "./catalogue.ts";
import { looseTree, sampleOf, typedValue, unknownParam } from "./params.ts";

type Vars = Readonly<Record<string, string>>;

/** The task that an invocation asks for. If there is none, all the reasons are added to `faults`. */
export function expand(
  id: string,
  invocation: Invocation,
  catalogue: Catalogue,
  inherited: Vars,
  faults: Fault[],
): JobTask | undefined {
  const template = catalogue.get(invocation.template);
  if (!template) return void faults.push(notFound(invocation.template, catalogue));
  const { compiled } = template;
  if (!compiled)
    return void faults.push(...template.faults.slice(0, 20).map((fault) => faultyTemplate(template, fault)));
  const before = faults.length;
  const values = bind(template, invocation, inherited, faults);
  if (faults.length > before) return undefined;
  const lookup = (name: string) => values.get(name) ?? (name === ID_PLACEHOLDER ? id : undefined);
  for (const [name, text] of compiled.derived) values.set(name, values.get(name) ?? fillProse(text, lookup));
  const own = [...values].map(
    ([name, value]) => [name, typeof value === "object" ? value.join("\n") : (value ?? "")] as const,
  );
  const vars = overlay(compiled.inheritsAll ? Object.entries(inherited) : [], own);
  const found: Fault[] = [];
  const task = attempt(found, () => {
    const file = compiled.render(lookup, vars, found);
    return taskOf(id, file, { text: `---\n${yamlOf(file.front)}---\n${file.body}`, vars }, () => {});
  });
  if (found.length === 0) return task;
  // Their lines are the template's, and the file to change is the invocation.
  for (const fault of new Map(found.map((each) => [each.message, each])).values())
    faults.push({ ...fault, line: undefined });
  return undefined;
}

function bind({ params }: Template, invocation: Invocation, inherited: Vars, faults: Fault[]): Map<string, Value> {
  for (const [name, tree] of invocation.params) if (!params.has(name)) faults.push(unknownParam(name, tree, params));
  const values = new Map<string, Value>();
  for (const param of params.values()) {
    const { name } = param;
    const given = invocation.params.get(name);
    const text = given
      ? invocation.isLoose && given.kind === "scalar"
        ? given.text
        : undefined
      : variableIn(inherited, name) || undefined;
    const tree = text === undefined ? given : looseTree(param, text);
    values.set(name, tree ? attempt(faults, () => typedValue(param, tree)) : param.default);
    if (tree || !param.isRequired) continue;
    const fix = `add it under params:\n  ${sampleOf(param)}`;
    faults.push({ code: "missing-required-param", message: `the param ${name} is required`, fix });
  }
  return values;
}

function notFound(name: string, catalogue: Catalogue): Fault {
  const usable = [...catalogue.values()].filter(({ compiled }) => compiled).map((template) => template.name);
  const hint = nearestOf(name, catalogue.keys()) ?? name.split("/").findLast((part) => catalogue.has(part));
  const choice =
    usable.length > 0 ? `name one of ${listed(usable, 30)}` : "there are none; a person must add one under templates/";
  const fix = hint ? `change the template line to\ntemplate: ${hint}` : choice;
  return { code: "template-not-found", message: `there is no template ${shown(name)}`, fix, hint };
}

function faultyTemplate({ name }: Template, fault: Fault): Fault {
  const message = `${fault.code} in ${faultLine({ ...fault, file: `templates/${name}/${fault.file}` })}`;
  return { code: "invalid-template", message, fix: "name another template, or have a person correct this one" };
}
