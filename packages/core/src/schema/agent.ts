import * as z from "zod";

export const Role = z.enum([
  "worker",
  "approver",
  "judge",
  "refuter",
  "critic",
  "author",
  "reference",
  "planner",
  "arbiter",
]);
export type Role = z.infer<typeof Role>;

const Tokens = z.int().nonnegative();

/** What one call used. The four counts do not overlap, and `output` includes reasoning. */
export const Usage = z.object({
  input: Tokens,
  output: Tokens,
  cacheRead: Tokens,
  cacheWrite: Tokens,
  costUsd: z.number().nonnegative().optional(),
});
export type Usage = z.infer<typeof Usage>;

/** The ways a call to an agent can end without a reply. Each `detail` is the agent's own message. */
export const AgentFailure = z.discriminatedUnion("status", [
  z.object({ status: z.literal("crashed"), detail: z.string() }),
  z.object({ status: z.literal("timed-out"), limit: z.enum(["deadline", "idle"]) }),
  z.object({ status: z.literal("unauthorized"), detail: z.string(), remedy: z.string().optional() }),
  /** Waiting may mend it: a rate or usage limit, or with `isOutage` a provider that is down. */
  z.object({
    status: z.literal("limited"),
    detail: z.string(),
    resetsAt: z.number().optional(),
    isOutage: z.literal(true).optional(),
  }),
  z.object({ status: z.literal("cancelled") }),
]);
export type AgentFailure = z.infer<typeof AgentFailure>;

/** A conversation that an agent can continue. Having none is absence: there is no placeholder id. */
export const Session = z.object({
  id: z.string().min(1),
  /** What the session has used so far, for agents that report only that. */
  total: Usage.optional(),
  /** Where it was begun. It is continued nowhere else. */
  origin: z.object({ harness: z.string(), cwd: z.string() }).optional(),
});
export type Session = z.infer<typeof Session>;
