import type { Line, Place } from "./fault.ts";

export const WAVE_SECTIONS = [
  "Deploy environments",
  "Component promotions",
  "Context7 defaults",
  "Eval targets",
  "Depends on",
  "Project profile",
  "Sequencing note",
  "Reference rule",
] as const;

export const AGENT_SECTIONS = [
  "Prompt",
  "Role prompts",
  "Executor",
  "Deliverables",
  "Proof artifacts",
  "Exit contract",
  "Components",
  "Capabilities",
  "Skills",
  "Context7",
  "Validation",
] as const;

export type SectionKind =
  (typeof WAVE_SECTIONS)[number] | (typeof AGENT_SECTIONS)[number] | "Title" | "Commit message" | "Agent" | "Other";

export interface Heading extends Line {
  kind: SectionKind;
  agent?: string;
}

/** A `key: value` bullet. */
export interface Field {
  key: string;
  value: string;
  at: Place;
}

export interface Context7 {
  bundle?: Line;
  query?: string;
}

export interface EvalTarget {
  id: string;
  /** The benchmarks of a pinned target, or the family of a delegated one. */
  selection: { pinned: string[] } | { family: string };
  objective: string;
  threshold: string;
  at: Place;
}

export interface WaveAgent {
  id: string;
  title: string;
  prompt: string;
  /** A folder keeps its last slash. */
  owns: Line[];
  validation: string[];
  deliverables: Line[];
  proofs: Line[];
  rolePrompts: Line[];
  executor: Field[];
  exitContract: Field[];
  components: Line[];
  capabilities: string[];
  skills: string[];
  context7: Context7;
  at: Place;
}

/** What a wave file says, before anything else in the project is read. */
export interface WaveDocument {
  file: string;
  title: string;
  commitMessage?: string;
  environments: { id: string; kind: string; isDefault: boolean; at: Place }[];
  promotions: { id: string; level: string; at: Place }[];
  context7: Context7;
  evals: EvalTarget[];
  /** A lane with the number of one of its waves, or else the path of a wave file. */
  dependsOn: { where: string; wave?: number; at: Place }[];
  agents: WaveAgent[];
  headings: Heading[];
  warnings: string[];
}
