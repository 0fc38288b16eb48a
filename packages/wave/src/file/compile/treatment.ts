import type { SectionKind } from "../document.ts";
import type { Compilation } from "./compilation.ts";
import type { Member } from "./roles.ts";

/** How one section of a wave file was treated. */
export interface Treatment {
  section: string;
  line: number;
  agent?: string;
  treatment: string;
  details: string[];
}

const FOR_PEOPLE = "for people; not acted on";
const NO_TASK = "not acted on, as this agent is no task";

const USUAL: Readonly<Record<Exclude<SectionKind, "Agent">, string>> = {
  Title: "the first line of the run's goal",
  "Commit message": "kept with the plan",
  "Deploy environments": "variables for the checks; the default one also selects skills",
  "Component promotions": "criteria, met only when the checks that cover them pass",
  "Context7 defaults": "the bundle and query of each task that names none",
  "Eval targets": "part of acceptance, before the gates",
  "Depends on": "waves that must be closed before this one starts",
  "Project profile": FOR_PEOPLE,
  "Sequencing note": FOR_PEOPLE,
  "Reference rule": FOR_PEOPLE,
  Other: "not a section of wave files; not acted on",
  Prompt: "the task's goal; File ownership is its scope, and Validation its checks",
  "Role prompts": "context, hashed at Seal",
  Executor: "chooses its agent",
  Deliverables: "artifact rungs: each must have content, and be made in this run",
  "Proof artifacts": "artifact rungs, kept even when ignored, whatever their kind and required-for",
  "Exit contract": "requirements in the task's goal, which its reviewer holds it to",
  Components: "its checks and deliverables cover those criteria",
  Capabilities: "names by which notes reach it",
  Skills: "context, hashed at Seal",
  Context7: "context, hashed at Seal",
  Validation: "the task's checks",
};

/** The sections that mean something for a steward that is no task. */
const OF_REVIEWER: readonly SectionKind[] = ["Executor", "Capabilities", "Other"];

export function treatmentsOf(members: readonly Member[], compilation: Compilation): Treatment[] {
  const byId = new Map(members.map((member) => [member.id, member]));
  return compilation.document.headings.map(({ text, line, kind, agent }) => ({
    section: text,
    line,
    agent,
    treatment: treatmentOf(kind, byId.get(agent ?? "")),
    details: compilation.told(kind, agent),
  }));
}

function treatmentOf(kind: SectionKind, member: Member | undefined): string {
  if (kind === "Agent") return member ? partOf(member) : "";
  if (kind === "Executor" && member?.step && member.stage === undefined)
    return member.step === "eval"
      ? NO_TASK
      : "chooses the gate's reviewer, which takes no arguments or fallbacks from it";
  if (!member?.step || OF_REVIEWER.includes(kind)) return USUAL[kind];
  const isBrief = (kind === "Prompt" || kind === "Role prompts") && member.step !== "eval";
  const inRubric = `in the rubric of the gate ${member.step}`;
  if (member.stage !== undefined) return isBrief ? `${USUAL[kind]}; also ${inRubric}` : USUAL[kind];
  return isBrief ? inRubric : NO_TASK;
}

function partOf({ role, step, boundBy, report, stage }: Member): string {
  if (!step) return role === "design" ? "a task, before the implementers" : "a task";
  return [
    `stands for ${step === "eval" ? "the eval targets" : `the gate ${step}`}, by its ${boundBy}`,
    stage !== undefined && "also a task, after the implementers",
    report && `twokey writes ${report}`,
  ]
    .filter(Boolean)
    .join("; ");
}
