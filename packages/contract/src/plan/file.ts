import { type Plan, UsageError } from "@twokey/core";
import type { Executor, PlanTask } from "@twokey/core/internal";
import { Document, isScalar, visit } from "yaml";
import { isEmpty, readYaml, valueIn } from "../yaml/read.ts";
import { compilePlan } from "./compile.ts";
import { defaultId } from "./ids.ts";
import { type Phase, type PlanSource, parsePlanSource } from "./source.ts";

const NUMBERS = ["version", "group"];

/** Reads a plan as people save it, as YAML or JSON. Whatever is wrong with it is named with its file and line. */
export function readPlanText(text: string, file: string): PlanSource {
  return readYaml(text, file, (document, at) => {
    typeValues(document, at);
    const source = parsePlanSource(isEmpty(document) ? [] : valueIn(document));
    compilePlan(source);
    return source;
  });
}

/** A plan as a file that reads back to the same hash, without what goes without saying. */
export function planText({ version, tasks }: Plan): string {
  const order = orderOf(tasks);
  const named = new Set(order.flatMap(({ dependsOn }) => dependsOn ?? []));
  const phases = tasks.map(
    (task, index): Phase => ({
      id: task.id === defaultId(index) && !named.has(task.id) ? undefined : task.id,
      goal: task.goal,
      ...order[index],
      verify: shortest(task.verify),
      owns: shortest(task.owns),
      forbids: shortest(task.forbids),
      delivers: shortest(task.delivers),
      capabilities: shortest(task.capabilities ?? []),
      rubric: task.rubric,
      temporary: task.temporary,
      executor: task.executor && executorSource(task.executor),
    }),
  );
  return new Document({ version, phases }, { aliasDuplicateObjects: false }).toString({ lineWidth: 0 });
}

/** Groups are written where they can be, since the lists that they stand for grow with the square of the plan. */
function orderOf(tasks: readonly PlanTask[]): { dependsOn?: string[]; group?: number }[] {
  const positions = new Map(tasks.map(({ id }, index) => [id, index]));
  const bandStarts: (number | undefined)[] = [];
  for (const [index, { dependsOn }] of tasks.entries()) {
    const start = dependsOn.length;
    const isTopOfPlan = dependsOn.every((id) => (positions.get(id) ?? start) < start);
    bandStarts.push(isTopOfPlan && (start === index || (start > 0 && start === bandStarts.at(-1))) ? start : undefined);
  }
  let group = 0;
  return tasks.map(({ dependsOn }, index) => {
    const start = bandStarts[index];
    if (start === undefined) return { dependsOn };
    if (bandStarts[start + 1] !== start) return {};
    if (start === index) group += 1;
    return { group };
  });
}

function shortest(items: string[]): string | string[] | undefined {
  return items.length > 1 ? items : items[0];
}

function executorSource({ harness = "", model }: Executor): Phase["executor"] {
  if (harness.includes(":")) return { harness, model };
  return model === undefined ? harness || undefined : `${harness}:${model}`;
}

function typeValues(document: Document, at: (offset?: number) => string): void {
  visit(document, {
    Value(_, { tag, range }) {
      // YAML drops the "!" of `! grep x` and all of `!docs`, which would turn a check round or lift a limit.
      if (tag?.startsWith("!"))
        throw new UsageError(
          `${at(range?.[0])}: YAML reads ${tag} as a tag; put quotes around a command that starts with "!", and use forbids for a negated glob`,
        );
    },
    Pair(_, { key, value }) {
      if (value === null) return visit.REMOVE;
      if (!isScalar(value) || value.tag) return undefined;
      const text = String(value.value).trim();
      if (value.type === "PLAIN" && /^(?:|~|null|Null|NULL)$/.test(text)) return visit.REMOVE;
      if (NUMBERS.includes(String(key)) && /^[+-]?\d+(?:\.\d+)?$/.test(text)) value.value = Number(text);
      if (String(key) === "temporary" && /^(?:true|yes|on|false|no|off)$/i.test(text))
        value.value = /^(?:t|y|on)/i.test(text);
      return undefined;
    },
  });
}
