import * as z from "zod";
import { AgentFailure, Role } from "./agent.ts";
import { Proposal } from "./amendment.ts";
import { Divergence, Finding, Review, RungFault, RungResult } from "./evidence.ts";
import { Objection } from "./objection.ts";

/** Why a run ended short of DONE. */
export const StopReason = z.discriminatedUnion("code", [
  z.object({ code: z.literal("max-iterations"), limit: z.int() }),
  z.object({ code: z.literal("no-diff"), iteration: z.int() }),
  z.object({ code: z.literal("repeated-failure"), command: z.string(), times: z.int() }),
  z.object({ code: z.literal("oscillation"), period: z.int() }),
  z.object({ code: z.literal("harness-crash"), role: Role.optional(), times: z.int(), failure: AgentFailure }),
  z.object({ code: z.literal("outage"), role: Role, times: z.int(), detail: z.string() }),
  z.object({ code: z.literal("unevaluable"), command: z.string(), fault: RungFault }),
  z.object({ code: z.literal("reviewer-error"), gate: z.string(), times: z.int(), review: Review }),
  z.object({ code: z.literal("budget"), of: z.enum(["tokens", "usd", "time"]), limit: z.number(), used: z.number() }),
  z.object({ code: z.literal("auth"), role: Role, detail: z.string(), remedy: z.string().optional() }),
  /** `note` is the number of the note that waits for the operator, if that is the cause. */
  z.object({ code: z.literal("blocked"), quote: z.string(), note: z.int().optional() }),
  /** Before Seal it has the `objections` to the last draft, and after it the adjudicator's `findings`. */
  z.object({ code: z.literal("contract-unsound"), findings: z.array(Finding), objections: z.array(Objection) }),
  /** `proposals` are the first of the `count` that are open. */
  z.object({
    code: z.literal("needs-approval"),
    count: z.int(),
    proposals: z.array(Proposal),
    arbiterFailure: AgentFailure.optional(),
  }),
  z.object({ code: z.literal("setup-failed"), command: z.string(), fault: RungFault }),
  /** Only the first release stopped for this. */
  z.object({ code: z.literal("only-green-in-place"), beforeWork: z.boolean(), divergence: Divergence }),
  z.object({ code: z.literal("plan-unsound"), detail: z.string() }),
  /** The user has edited these paths too, in ways that cannot be merged with the run's work. */
  z.object({ code: z.literal("collision"), paths: z.array(z.string()) }),
  /** The work merges with the user's edits, and the result is not green. */
  z.object({ code: z.literal("red-merge"), rung: RungResult }),
  /** The branch of Seal and the one that is checked out. Absence is a detached HEAD. */
  z.object({ code: z.literal("other-branch"), sealed: z.string().optional(), now: z.string().optional() }),
  /** A task that has no agent to mend it is red: its script, or a check after it. */
  z.object({ code: z.literal("script-failed"), rung: RungResult }),
  z.object({ code: z.literal("batch-rejected"), detail: z.string(), statusPath: z.string().optional() }),
  z.object({ code: z.literal("missing-input"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("max-waves"), limit: z.int() }),
  z.object({ code: z.literal("gave-up"), command: z.string(), wave: z.int() }),
  /** The server, the git remote or a worker of a cluster cannot be used. */
  z.object({ code: z.literal("cluster-failed"), detail: z.string() }),
  z.object({ code: z.literal("seal-rejected") }),
  z.object({ code: z.literal("interrupted") }),
  z.object({ code: z.literal("internal-error"), detail: z.string() }),
  /** `checkouts` hold the work that the log could not take. */
  z.object({
    code: z.literal("log-damaged"),
    line: z.int(),
    detail: z.string(),
    checkouts: z.array(z.string()).optional(),
  }),
]);
export type StopReason = z.infer<typeof StopReason>;
