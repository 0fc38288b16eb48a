import { nearestOf } from "@twokey/contract/internal";
import type { Job, PlanTask } from "@twokey/core/internal";
import { Refusal, shown } from "../fault.ts";
import {
  asMapping,
  countAt,
  field,
  flagAt,
  type Ignore,
  ignoreOthers,
  itemsAt,
  misshapen,
  textAt,
  textsAt,
} from "../fields.ts";
import { faultInId, invocationText } from "../invocation.ts";
import { hasSlot } from "../slots.ts";
import type { Mapping } from "../tree.ts";
import { checksAt, haltingOf } from "./checks.ts";
import { pathsAt } from "./paths.ts";
import type { Rendered } from "./render.ts";
import { valuesOf, varsAt } from "./vars.ts";

export type JobTask = PlanTask & { job: Job };

export const TASK_KEYS = [
  ...["id", "name", "title", "description", "depends_on", "inputs", "outputs", "output_scope", "checks", "tests"],
  ...["passthrough", "mode", "spawn", "converge", "spawns", "vars", "temporary", "handoff"],
];
const MODES: readonly Job["mode"][] = ["leaf", "spawner", "converger", "gateway"];
const SPAWN_KEYS = ["template", "min_children", "max_children", "apply"];
const DEFAULT_MOST_CHILDREN = 1000;

/** What a `TASK.md` asks for. `dependsOn` is as it was written. */
export function taskOf(
  id: string,
  file: Rendered,
  { text, vars }: Pick<Job, "text" | "vars">,
  ignore: Ignore,
): JobTask {
  const { front } = file;
  const body = file.body.trim();
  refuseOutdated(front);
  ignoreOthers(front, TASK_KEYS, ignore);
  const mode = modeOf(front, body);
  if (mode === "gateway" && body !== "") {
    const fix = "delete the body, or make the task a leaf";
    throw new Refusal({ code: "gateway-has-body", message: "a gateway cannot have a body", fix, line: file.bodyLine });
  }
  const job: Job = { mode, text, vars, inputs: pathsAt(front, "inputs"), outputs: pathsAt(front, "outputs") };
  const hasChildren = mode === "spawner" || mode === "converger";
  if (hasChildren) Object.assign(job, childrenOf(front, ignore));
  if (hasChildren && body === "" && job.spawns) job.script = "";
  else if (mode !== "gateway" && flagAt(front, "passthrough")) job.script = scriptOf(file);
  if (job.script !== undefined && file.hasUntaggedFence) ignore("a fence without a language");
  const { halting, prompt } = mode === "converger" ? haltingOf(field(front, "converge"), ignore) : {};
  if (halting) job.halting = halting;
  else if (field(front, "converge")) ignore("converge");
  if (
    halting &&
    !(halting.when.length > 0 || halting.check || halting.prints || prompt || body.includes("halt.marker"))
  ) {
    const fix = "add halt_when or wave_check under converge, or have the body write $TWOKEY_TASK_DIR/halt.marker";
    const { line } = field(front, "converge") ?? field(front, "mode") ?? front;
    throw new Refusal({ code: "converger-no-halt-signal", message: "nothing would halt this converger", fix, line });
  }
  const handoff = mode === "gateway" ? undefined : handoffOf(front, ignore);
  if (handoff) job.handoff = { artifact: handoff.artifact?.path };
  else if (field(front, "handoff")) ignore("handoff");
  if (handoff?.artifact && !job.outputs.some(({ path }) => path === handoff.artifact?.path))
    job.outputs.push(handoff.artifact);
  const parts = [
    titleOf(front) ?? id,
    textAt(front, "description"),
    job.script === undefined && body,
    handoff?.generate,
    prompt,
  ];
  return {
    id,
    goal: parts.filter(Boolean).join("\n\n"),
    dependsOn: textsAt(front, "depends_on"),
    verify: [...checksAt(front, "checks", ignore), ...checksAt(front, "tests", ignore)],
    owns: [],
    forbids: [],
    delivers: [],
    ...(flagAt(front, "temporary") && { temporary: true }),
    job,
  };
}

export function titleOf(front: Mapping): string | undefined {
  return textAt(front, "title") ?? textAt(front, "name");
}

/** What a person is to be shown, and how the agent is to make it. */
function handoffOf(
  front: Mapping,
  ignore: Ignore,
): { artifact?: Job["outputs"][number]; generate?: string } | undefined {
  const given = field(front, "handoff");
  if (!given) return undefined;
  if (given.kind === "scalar") return { generate: given.text };
  const block = asMapping(given, "handoff");
  ignoreOthers(block, ["artifact", "format", "generate"], ignore, "handoff.");
  return { artifact: pathsAt(block, "artifact")[0], generate: textAt(block, "generate") };
}

function refuseOutdated(front: Mapping): void {
  for (const key of ["seed", "seeds", "from_seed"]) {
    const line = front.fields.get(key)?.line;
    if (line === undefined) continue;
    const fix = `replace ${key} by \`mode: spawner\`, with a body that writes <id>/spawn.yml files`;
    throw new Refusal({ code: "removed-field", message: `${key} was removed from the format`, fix, line });
  }
  const tests = field(front, "tests");
  if (tests && field(front, "checks"))
    throw misshapen(tests, "it has both checks and tests", "put them all under checks");
}

function modeOf(front: Mapping, body: string): Job["mode"] {
  const written = textAt(front, "mode")?.toLowerCase();
  const spawn = front.fields.get("spawn") ?? (itemsAt(front, "spawns").length > 0 ? field(front, "spawns") : undefined);
  const converge = field(front, "converge");
  if (written === undefined) {
    if (converge && field(front, "spawn"))
      throw misshapen(converge, "it has both spawn and converge, and no mode", "add `mode: converger`, or remove one");
    if (converge) return "converger";
    if (spawn) return "spawner";
    return body === "" && !flagAt(front, "passthrough") && !field(front, "handoff") ? "gateway" : "leaf";
  }
  const mode = MODES.find((known) => known === (written === "task" ? "leaf" : written));
  if (!mode) {
    const { fault } = misshapen(
      field(front, "mode") ?? front,
      `there is no mode ${shown(written)}`,
      `give one of ${MODES.join(", ")}`,
    );
    throw new Refusal({ ...fault, hint: nearestOf(written, MODES) });
  }
  if (spawn && (mode === "leaf" || mode === "gateway"))
    throw misshapen(spawn, `a ${mode} cannot have children`, "make it `mode: spawner`, or remove this field");
  return mode;
}

function scriptOf({ script, bodyLine }: Rendered): string {
  if (script?.includes("\0") === false) return script;
  const message = script ? "the script holds a NUL character" : "it is passthrough, and its body has no shell fence";
  const fix = script ? "remove it" : "put the script in a fence that opens with ```bash";
  throw new Refusal({ code: "passthrough-no-script", message, fix, line: bodyLine });
}

function childrenOf(front: Mapping, ignore: Ignore): Pick<Job, "children" | "template" | "spawns"> {
  const block = asMapping(field(front, "spawn"), "spawn");
  for (const [key, { line }] of block.fields) {
    if (SPAWN_KEYS.includes(key)) continue;
    const [message, fix] = [`${shown(key)} is not a key of spawn`, `use only ${SPAWN_KEYS.join(", ")}`];
    throw new Refusal({ code: "unknown-field", message, fix, line, hint: nearestOf(key, SPAWN_KEYS) });
  }
  if ((textAt(block, "apply") ?? "auto") !== "auto") ignore("spawn.apply");
  const min = countAt(block, "min_children", 0) ?? 0;
  const max = countAt(block, "max_children", 0) ?? Math.max(min, DEFAULT_MOST_CHILDREN);
  if (min > max) throw misshapen(block, `min_children (${min}) is above max_children (${max})`, "lower it");
  const template = textAt(block, "template");
  const spawns = spawnsOf(front, template, ignore);
  return { children: { min, max }, ...(template && { template }), ...(spawns.length > 0 && { spawns }) };
}

function spawnsOf(front: Mapping, usual: string | undefined, ignore: Ignore): NonNullable<Job["spawns"]> {
  const ids = new Set<string>();
  return itemsAt(front, "spawns").map((item) => {
    const entry = asMapping(item, "an item of spawns");
    ignoreOthers(entry, ["id", "template", "vars", "params", "depends_on"], ignore, "spawns.");
    const [id, template = usual] = [textAt(entry, "id"), textAt(entry, "template")];
    if (!id || !template) throw misshapen(item, "an item of spawns lacks an id or a template", "give it both");
    const fault = hasSlot(id) ? undefined : faultInId(id);
    if (fault) throw new Refusal({ ...fault, line: item.line });
    if (ids.has(id)) throw misshapen(item, `spawns has the id ${shown(id)} twice`, "rename one");
    ids.add(id);
    const given = new Map([...varsAt(entry, "vars"), ...varsAt(entry, "params")]);
    const params = Object.fromEntries(
      valuesOf(given).map(([name, text]) => {
        const tree = given.get(name);
        return [
          name,
          tree?.kind === "list" ? tree.items.map((part) => (part.kind === "scalar" ? part.text : "")) : text,
        ];
      }),
    );
    return { id, text: invocationText({ template, dependsOn: textsAt(entry, "depends_on"), params }) };
  });
}
