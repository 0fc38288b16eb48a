import { didYouMean } from "@twokey/contract/internal";
import type { Check } from "@twokey/core";
import type { Wave } from "@twokey/core/internal";
import type { EvalTarget } from "../document.ts";
import { fault, placed, quoted } from "../fault.ts";
import { type Benchmark, readCatalog } from "./catalog.ts";
import type { Compilation } from "./compilation.ts";
import { type Bounds, boundsOf, tighter } from "./threshold.ts";

interface Evals {
  evals: Wave["evals"];
  checks: Check[];
  /** For the benchmarks that nothing measures. */
  rubric?: string;
}

const RULE = "every benchmark of the family that can be measured, or else its first";

export async function compileEvals(compilation: Compilation): Promise<Evals> {
  const { document, config, around, warnings } = compilation;
  const result: Evals = { evals: [], checks: [] };
  const [first] = document.evals;
  if (!first) return result;
  const text = await around.read(config.catalogPath);
  if (text === undefined) {
    const names = "pinned" in first.selection ? first.selection.pinned.join(", ") : first.selection.family;
    throw fault(first.at, `there is no benchmark catalog in which to find ${names}; add ${config.catalogPath}`);
  }
  const catalog = readCatalog(text, config.catalogPath);
  const judged: string[] = [];

  for (const target of document.evals) {
    const { id, objective, threshold, selection } = target;
    const tell = (detail: string) => compilation.tell("Eval targets", undefined, detail);
    tell("pinned" in selection ? `${id} is pinned:` : `${id} is delegated to ${selection.family} (${RULE}):`);
    const benchmarks = choose(target, catalog, config.catalogPath).map((benchmark) => {
      const { command, reference } = benchmark;
      const bounds = measure(benchmark, target);
      const run = bounds && command;
      if (run) result.checks.push({ kind: "metric", run, ...bounds });
      else judged.push(`- ${id}: ${objective}\n  Threshold: ${threshold}\n  ${benchmark.id}: ${benchmark.description}`);
      if (command && !run)
        warnings.add(placed(target.at, `${benchmark.id} has a command and no numeric threshold, so it is judged`));
      tell(`  ${benchmark.id} is ${run ? `measured by ${run}` : "judged, not measured"}`);
      if (reference) tell(`    for reference only: ${reference}`);
      return { id: benchmark.id, run, reference };
    });
    const isInWords = boundsOf(threshold, undefined) === undefined;
    if (isInWords && benchmarks.every(({ run }) => run)) {
      judged.push(
        `- ${id}: ${objective}\n  Threshold: ${threshold}\n  Its benchmarks are measured, and are among the checks below.`,
      );
      tell("  its threshold is in words, and so is judged too");
    }
    result.evals.push({ id, objective, threshold, benchmarks });
  }
  const opening =
    "No command decides these eval targets. Judge from the change and the checks whether each meets its threshold.";
  return { ...result, rubric: judged.length > 0 ? [opening, ...judged].join("\n") : undefined };
}

function choose(target: EvalTarget, catalog: readonly Benchmark[], file: string): Benchmark[] {
  const { selection, at } = target;
  const unknown = (what: string, name: string, key: "id" | "family") =>
    fault(
      at,
      `${file} has no ${what} ${quoted(name)}; ${didYouMean(name, [...new Set(catalog.map((one) => one[key]))])}`,
    );
  if ("pinned" in selection) {
    return selection.pinned.map((id) => {
      const [found, twin] = catalog.filter((benchmark) => benchmark.id === id);
      if (!found) throw unknown("benchmark", id, "id");
      if (twin) throw fault(twin.at(), `the benchmark ${id} is in the family ${found.family} too; rename one`);
      return found;
    });
  }
  const family = catalog.filter((benchmark) => benchmark.family === selection.family);
  if (family.length === 0) throw unknown("benchmark family", selection.family, "family");
  const measured = family.filter((benchmark) => measure(benchmark, target));
  return measured.length > 0 ? measured : family.slice(0, 1);
}

/** Where both the entry and the target give a number, both hold. */
function measure(benchmark: Benchmark, target: EvalTarget): Bounds | undefined {
  const { id, command, threshold, direction } = benchmark;
  if (!command) return undefined;
  const own = boundsOf(threshold, direction);
  const remedy = 'does not say whether more or less is better; write it as "<= N" or ">= N"';
  if (own === "undirected") throw fault(benchmark.at(), `the threshold of ${id} ${remedy}`);
  const isOneSided = own && (own.min === undefined || own.max === undefined);
  const implied = own?.max === undefined ? "higher-is-better" : "lower-is-better";
  const asked = boundsOf(target.threshold, isOneSided ? implied : direction);
  if (asked === "undirected") throw fault(target.at, `the threshold of ${target.id} ${remedy}`);
  if (!own && !asked) return undefined;
  const bounds = tighter(own ?? {}, asked ?? {});
  if ((bounds.min ?? -Infinity) <= (bounds.max ?? Infinity)) return bounds;
  throw fault(target.at, `${id} would have to be at least ${bounds.min} and at most ${bounds.max}; mend a threshold`);
}
