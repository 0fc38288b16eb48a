import path from "node:path";
import type { WaveAgent } from "../document.ts";
import { placed } from "../fault.ts";
import type { Compilation } from "./compilation.ts";

/** Each step of closure, in order, with Wave's name for its role, its config keys' prefix and its usual id. */
export const STEPS = [
  { name: "eval", role: "cont-eval", key: "contEval", id: "E0" },
  { name: "security", role: "security", key: "security", capability: "security-review" },
  { name: "integration", role: "integration", key: "integration", id: "A8" },
  { name: "docs", role: "documentation", key: "documentation", id: "A9" },
  { name: "qa", role: "cont-qa", key: "contQa", id: "A0" },
] as const;

export type ClosureStep = (typeof STEPS)[number]["name"];

export interface Member extends WaveAgent {
  /** As Wave's config names it, under `byRole`. */
  role: string;
  step?: ClosureStep;
  /** What made it a steward. */
  boundBy?: string;
  report?: string;
  /** Which tasks it waits for: those of every lower stage. A steward that edits nothing has none. */
  stage?: number;
}

const STAGES = { design: 0, implementation: 1, eval: 2, docs: 3 };
const SPECIALISTS = ["infra", "deploy", "research"];

/** Each agent with its role. An evaluator that owns more than its report tunes, and so is a task too. */
export async function bindRoles(compilation: Compilation): Promise<Member[]> {
  const members = bindSteps(compilation);
  const work = members
    .filter(({ stage }) => stage !== undefined)
    .flatMap((task) => [...task.owns, ...task.deliverables, ...task.proofs]);
  const taken = new Set(work.map(({ text }) => text));
  const withReport = async (member: Member): Promise<Member> => {
    if (member.stage !== undefined) return member;
    const report = await reportOf(member, taken, compilation);
    const isOther = ({ text }: { text: string }) => text !== report;
    if (member.step !== "eval" || !member.owns.some(isOther)) return { ...member, report };
    const [deliverables, proofs] = [member.deliverables.filter(isOther), member.proofs.filter(isOther)];
    return { ...member, report, deliverables, proofs, stage: STAGES.eval };
  };
  return Promise.all(members.map(withReport));
}

/** twokey writes over a report. So it is never a task's file, nor one that is there with another purpose. */
async function reportOf(
  { owns, step = "eval" }: Member,
  taken: ReadonlySet<string>,
  { around }: Compilation,
): Promise<string | undefined> {
  const pages = owns.map(({ text }) => text).filter((file) => /^[^*]*\.md$/i.test(file) && !taken.has(file));
  for (const page of pages.toSorted((a, b) => Number(b.includes(step)) - Number(a.includes(step)))) {
    const text = await around.read(page);
    if (text === undefined || /review|report|wave-\d/i.test(page) || /^(?:Verdict:|\[wave-\w+\])/m.test(text))
      return page;
  }
  return undefined;
}

/** A role prompt or a capability says more than an id, so an id binds only a step that is still free. */
function bindSteps({ document, config, warnings }: Compilation): Member[] {
  const imports = ({ rolePrompts }: WaveAgent, role: string, key = role) =>
    rolePrompts.some(
      ({ text }) =>
        text === config.roles[`${key}RolePromptPath`] || path.posix.basename(text) === `wave-${role}-role.md`,
    );
  const declared = new Map(
    document.agents.map((agent) => {
      const byPrompt = STEPS.find(({ role, key }) => imports(agent, role, key));
      const byCapability = STEPS.find((step) => "capability" in step && agent.capabilities.includes(step.capability));
      return [agent, { step: byPrompt ?? byCapability, boundBy: byPrompt ? "role prompt" : "capability" }];
    }),
  );
  const taken = new Set([...declared.values()].map(({ step }) => step));

  return document.agents.map((agent): Member => {
    const own = declared.get(agent);
    if (own?.step) return steward(agent, own.step, own.boundBy);
    const byId = STEPS.find((step) => {
      const id = config.roles[`${step.key}AgentId`] ?? ("id" in step ? step.id : "");
      return String(id).toLowerCase() === agent.id.toLowerCase();
    });
    if (byId && !taken.has(byId)) return steward(agent, byId, "id");
    if (byId)
      warnings.add(placed(agent.at, `${agent.id} is an implementer, since another agent has the role ${byId.name}`));
    if (imports(agent, "design") || agent.capabilities.includes("design"))
      return { ...agent, role: "design", stage: STAGES.design };
    const words = [...agent.capabilities.map((name) => name.split("-")[0]), ...agent.title.toLowerCase().split(/\W/)];
    return {
      ...agent,
      role: SPECIALISTS.find((role) => words.includes(role)) ?? "implementation",
      stage: STAGES.implementation,
    };
  });
}

function steward(agent: WaveAgent, { name, role }: (typeof STEPS)[number], boundBy: string): Member {
  const member = { ...agent, role, step: name, boundBy };
  return name === "docs" ? { ...member, stage: STAGES.docs } : member;
}
