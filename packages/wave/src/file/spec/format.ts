import * as z from "zod";

// The fields of Wave's spec that say what is to be done. The others are passed over, as Wave's own launcher does.

const Text = z.string().optional();
const Word = z
  .string()
  .trim()
  .regex(/^[^\r\n]+$/, "it must be one line, and not empty");
const Words = z.union([Word.transform((one) => [one]), z.array(Word)]).default([]);
const Texts = z.union([z.string().transform((one) => [one]), z.array(z.string())]).default([]);
const Context7 = z.object({ bundle: Text, query: Text }).optional();

const Agent = z.object({
  agentId: z.string().regex(/^[A-Za-z0-9][\w.-]*$/, "use an id such as A1"),
  title: Text,
  rolePromptPaths: Words,
  skills: Words,
  executor: z.record(z.string(), z.unknown()).default({}),
  context7: Context7,
  components: Words,
  capabilities: Words,
  deliverables: Words,
  proofArtifacts: z.array(z.union([Word, z.object({ path: Word, kind: Text, requiredFor: Words })])).default([]),
  exitContract: z.record(z.string(), Text).default({}),
  primaryGoal: z.string().trim().min(1),
  collaborationNotes: Texts,
  requiredContext: Texts,
  earlierWaveOutputs: Texts,
  ownedPaths: Words,
  requirements: Texts,
  validationCommand: z.union([z.literal("").transform(() => []), Words]).default([]),
  outputSummary: Texts,
  deployEnvironmentId: Text,
});
export type AgentSpec = z.infer<typeof Agent>;

export const Spec = z.object({
  schemaVersion: z.literal(1, "this twokey reads schemaVersion 1; for a later one, upgrade twokey"),
  wave: z.int().min(0).optional(),
  title: z.string().trim().min(1),
  commitMessage: Text,
  sequencingNote: Text,
  referenceRule: Text,
  dependsOn: Words,
  deployEnvironments: z
    .array(z.object({ id: Word, kind: Word, isDefault: z.boolean().optional(), notes: Text }))
    .default([]),
  context7Defaults: Context7,
  evalTargets: z
    .array(
      z.object({
        id: Word,
        selection: Word,
        benchmarkFamily: Text,
        benchmarks: Words,
        objective: Text,
        threshold: Text,
      }),
    )
    .default([]),
  componentPromotions: z.array(z.object({ componentId: Word, targetLevel: Word })).default([]),
  agents: z.array(Agent).min(1),
});
export type Spec = z.infer<typeof Spec>;
