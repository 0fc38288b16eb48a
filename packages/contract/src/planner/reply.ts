import { type Plan, UsageError } from "@twokey/core";
import { excessOfJson } from "@twokey/core/internal";
import { compilePlan } from "../plan/compile.ts";
import type { PlanSource } from "../plan/source.ts";
import { type Fields, isFields, jsonObjectsIn } from "../prompts/json-in-text.ts";
import { asList } from "../source.ts";
import { LAST_REQUEST } from "./prompt.ts";

// As with an author, spelling is forgiven wherever the meaning is plain, since each plan that goes back costs a call.

/** An agent does not choose agents. The other keys are remarks, which say nothing about the work. */
const DROPPED = ["executor", "title", "label", "comment", "why", "reason", "rationale"];

/** The last plan in a planner's reply. Throws a `UsageError` that tells the planner what to mend. */
export function readPlanReply(whole: string): Plan {
  // The goal or a note may quote a plan, so a reply that repeats its prompt is read from where the prompt ends.
  const reply = whole.split(LAST_REQUEST).at(-1) ?? whole;
  const lists = jsonObjectsIn(reply, ["phases", "tasks", "plan"])
    .map((object) => (isFields(object.plan) ? object.plan : object))
    .map((object) => object.phases ?? object.tasks ?? object.plan)
    .filter((list) => list !== undefined);
  // Prose after the plan may quote a file such as turbo.json, which has "tasks" too.
  const written = lists.findLast(hasGoal) ?? bareList(reply) ?? lists.findLast(Array.isArray);
  if (written === undefined) throw new UsageError(whyNone(reply));
  const phases: unknown = asList(written).map((phase) => (isFields(phase) ? tidied(phase) : phase));
  // Its shape is checked when it is compiled.
  return compilePlan({ phases } as PlanSource);
}

function bareList(reply: string): unknown {
  const start = reply.search(/(?:^|\n)\[\s{0,200}\{/);
  if (start === -1) return undefined;
  const end = [...reply.matchAll(/\}\s{0,200}\]/g)].at(-1);
  try {
    const json = reply.slice(start, end && end.index + end[0].length);
    const list: unknown = excessOfJson(json) ? undefined : JSON.parse(json);
    return hasGoal(list) ? list : undefined;
  } catch {
    return undefined;
  }
}

function whyNone(reply: string): string {
  const none = `no JSON object with "phases" is in a reply that ends ${JSON.stringify(reply.trim().slice(-200))}; reply with the whole plan as one`;
  const start = reply.search(/\{\s{0,200}"/);
  if (start === -1 || !/"(?:phases|tasks)"/.test(reply)) return none;
  try {
    JSON.parse(reply.slice(start, reply.lastIndexOf("}") + 1 || undefined));
    return none;
  } catch (error) {
    return `${none}; as JSON it fails with: ${error instanceof Error ? error.message : error}`;
  }
}

/** A null or an empty text is a key that was left out. */
function tidied(phase: Fields): Fields {
  return Object.fromEntries(
    Object.entries(phase).filter(([key, value]) => value !== null && value !== "" && !DROPPED.includes(key)),
  );
}

function hasGoal(list: unknown): boolean {
  return asList(list).some((phase) => isFields(phase) && "goal" in phase);
}
