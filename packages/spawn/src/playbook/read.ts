import path from "node:path";
import { nearestOf } from "@twokey/contract/internal";
import type { Plan } from "@twokey/core";
import { overlay } from "@twokey/core/internal";
import { faultLine, listed, shown } from "../fault.ts";
import {
  asMapping,
  countAt,
  field,
  type Ignore,
  ignoreOthers,
  itemsAt,
  misshapen,
  textAt,
  textsAt,
} from "../fields.ts";
import { readText } from "../files.ts";
import { checksAt } from "../task/checks.ts";
import { TASK_KEYS } from "../task/task.ts";
import { valuesOf, varsAt } from "../task/vars.ts";
import { loadCatalogue } from "../template/catalogue.ts";
import { readTemplates } from "../template/sources.ts";
import { type Mapping, parseTree, scalar, type Tree } from "../tree.ts";
import { inFile, usageError } from "./in-file.ts";
import { locatePlaybook } from "./locate.ts";
import { type Listing, readStaticTasks } from "./static-tasks.ts";

export interface PlaybookRead {
  plan: Plan;
  goal: string;
  /** For the final acceptance. */
  checks: string[];
  vars: Record<string, string>;
  run: { maxTaskAttempts?: number; maxDurationMs?: number; workers?: number };
}

const KEYS = ["version", "name", "description", "variables", "inputs", "checks", "goals", "run", "tasks"];
const UNITS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Throws a `UsageError` with file and line for a fault in playbook.yml or a static task. One in a template is a notice. */
export function readPlaybook(dir: string): PlaybookRead {
  const file = locatePlaybook(dir);
  const folder = path.dirname(file);
  const ignored = new Map<string, Set<string>>();
  const ignoreIn =
    (where: string): Ignore =>
    (key) =>
      ignored.set(key, (ignored.get(key) ?? new Set<string>()).add(path.relative(folder, where)));
  const { name, description, goals, checks, vars, run, listings } = inFile(file, () =>
    readSettings(file, ignoreIn(file)),
  );
  const statics = readStaticTasks(folder, vars, { listings, ignoreIn });
  if (statics.length === 0)
    throw usageError(file, {
      message: "the playbook has no tasks",
      fix: `write ${path.join(folder, "tasks/<id>/TASK.md")}`,
    });

  const templates = readTemplates(path.join(folder, "templates"));
  const remarks = [...loadCatalogue(templates).values()].flatMap((template) => {
    for (const key of template.ignored) ignoreIn(path.join(folder, "templates", template.name))(key);
    const lineOf = (fault: (typeof template.faults)[number]) =>
      faultLine({ ...fault, file: `templates/${template.name}/${fault.file}` });
    return [
      ...template.faults.map((fault) => `the template ${template.name} cannot be used: ${lineOf(fault)}`),
      ...template.warnings.map(lineOf),
    ];
  });
  const notices = [...ignored].map(([key, places]) => {
    const hint =
      key.length > 4
        ? nearestOf(
            key,
            [...KEYS, ...TASK_KEYS].filter((known) => known !== key),
          )
        : undefined;
    return `${shown(key)} is not acted on (${listed([...places], 3)})${hint ? `; did you mean "${hint}"?` : ""}`;
  });
  const attempts = run.maxTaskAttempts ?? 1;
  const playbook = { name, templates, ...(attempts > 1 && { attempts }), notices: [...notices, ...remarks] };
  const about =
    description ??
    `Carry out the playbook ${name}: ${listed(
      statics.map(({ title }) => title),
      20,
      "; ",
    )}.`;
  return {
    plan: { version: 1, tasks: statics.map(({ task }) => task), playbook },
    goal: [about, ...goals].join("\n\n"),
    checks,
    vars,
    run,
  };
}

function readSettings(file: string, ignore: Ignore) {
  const root = asMapping(parseTree(readText(file)), "the playbook");
  if (root.fields.size === 0) throw misshapen(root, "the file is empty", "give it at least a line `name: <name>`");
  const version = countAt(root, "version", 1) ?? 1;
  if (version > 1)
    throw misshapen(
      field(root, "version") ?? root,
      `it has version ${version}, and this twokey reads version 1`,
      "upgrade twokey",
    );
  ignoreOthers(root, KEYS, ignore);
  const goals = itemsAt(root, "goals").map((goal) => asMapping(withKey(goal, "description"), "a goal"));
  for (const goal of goals) ignoreOthers(goal, ["id", "description", "checks"], ignore, "goals.");
  const defaults = [...varsAt(root, "inputs")].map(([name, input]): [string, Tree] => {
    if (input.kind !== "mapping") return [name, input];
    ignoreOthers(input, ["default", "description"], ignore, "inputs.*.");
    return [name, field(input, "default") ?? scalar("", true)];
  });
  return {
    name: textAt(root, "name") ?? path.basename(path.resolve(file, "..")),
    description: textAt(root, "description"),
    goals: goals.flatMap((goal) => textAt(goal, "description") ?? []),
    checks: [root, ...goals].flatMap((owner) => checksAt(owner, "checks", ignore)),
    vars: overlay(valuesOf(varsAt(root, "variables")), valuesOf(new Map(defaults))),
    run: runOf(asMapping(field(root, "run"), "run"), ignore),
    listings: itemsAt(root, "tasks").map((item) => listingOf(asMapping(withKey(item, "id"), "a task"), file, ignore)),
  };
}

/** Text alone stands for a mapping with that one key. */
function withKey(tree: Tree, key: string): Tree {
  return tree.kind === "scalar" ? { kind: "mapping", line: tree.line, fields: new Map([[key, tree]]) } : tree;
}

function listingOf(entry: Mapping, file: string, ignore: Ignore): Listing {
  ignoreOthers(entry, ["id", "path", "depends_on"], ignore, "tasks.");
  const written = textAt(entry, "path") ?? textAt(entry, "id");
  if (written === undefined)
    throw misshapen(entry, "a task has neither an id nor a path", "give it its folder's name as id");
  const parts = written.split("/").filter((part) => !["", ".", "TASK.md"].includes(part));
  const id = parts.filter((part, index) => part !== "tasks" || index === parts.length - 1).join("/");
  return { id, file, line: entry.line, ...(field(entry, "depends_on") && { dependsOn: textsAt(entry, "depends_on") }) };
}

function runOf(run: Mapping, ignore: Ignore): PlaybookRead["run"] {
  ignoreOthers(run, ["maxTaskAttempts", "maxDuration", "workers"], ignore, "run.");
  const [maxTaskAttempts, workers] = [countAt(run, "maxTaskAttempts", 1), countAt(run, "workers", 1)];
  const maxDurationMs = durationOf(run);
  return {
    ...(maxTaskAttempts && { maxTaskAttempts }),
    ...(maxDurationMs && { maxDurationMs }),
    ...(workers && { workers }),
  };
}

function durationOf(run: Mapping): number | undefined {
  const text = textAt(run, "maxDuration");
  if (text === undefined || /^(?:infinite|infinity|none)$/i.test(text)) return undefined;
  let total = 0;
  const part = /(\d{1,12}(?:\.\d{1,6})?) ?(ms|s|m|h|d)(?:ec(?:ond)?s?|in(?:ute)?s?|(?:ou)?rs?|ays?)? ?/gy;
  const rest = text.toLowerCase().replace(part, (_, amount: string, unit: string) => {
    total += Number(amount) * (UNITS[unit] ?? 0);
    return "";
  });
  if (rest === "" && total >= 1) return Math.round(total);
  throw misshapen(
    field(run, "maxDuration") ?? run,
    `maxDuration cannot be ${shown(text)}`,
    "give a time with its unit, such as 90s, 2m or 6h",
  );
}
