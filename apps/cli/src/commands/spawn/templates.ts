import { oneLine } from "@twokey/runs/internal";
import { loadCatalogue } from "@twokey/spawn";
import { faultLine, locateTemplates, readTemplates, type Template } from "@twokey/spawn/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";

export function templates({ json }: Options, dir = process.env.TWOKEY_TEMPLATES || "."): number {
  const folder = locateTemplates(dir);
  const all = [...loadCatalogue(readTemplates(folder)).values()];
  if (json) printJson(all.map(dataOf));
  else printLines(process.stdout, all.length > 0 ? all.flatMap(linesOf) : [`There are no templates in ${folder}.`]);
  return all.some(({ faults }) => faults.length > 0) ? 1 : 0;
}

function dataOf({ name, title, description, params, examples, notFor, faults, warnings, ignored }: Template) {
  const rows = [...params.values()].map(({ isRequired, type = "string", ...param }) => ({
    ...param,
    type,
    required: isRequired,
  }));
  return { name, title, description, params: rows, examples, notFor, faults, warnings, ignored: [...ignored] };
}

function linesOf(template: Template): string[] {
  const { name, title, params, faults, warnings, ignored } = dataOf(template);
  const details = [
    ...params.map((param) => {
      const usual = param.default === undefined ? "optional" : `default ${param.default}`;
      return `${param.name}: ${param.type}, ${param.required ? "required" : usual}`;
    }),
    ...faults.map((fault) => `✗ ${fault.code}: ${faultLine(fault)}`),
    ...warnings.map((fault) => `warning: ${faultLine(fault)}`),
    ...(ignored.length > 0 ? [`not acted on: ${ignored.join(", ")}`] : []),
  ];
  return [oneLine(title ? `${name}: ${title}` : name), ...details.map((line) => `  ${oneLine(line)}`)];
}
