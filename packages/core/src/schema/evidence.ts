import * as z from "zod";
import { AgentFailure } from "./agent.ts";
import { Proposal } from "./amendment.ts";
import { Check, Probe, TripwireRule } from "./contract.ts";
import { ObjectId, Sha256, TaskId } from "./ids.ts";

/** `error` means that no judgement could be made. It is never green, and never the worker's fault. */
export const Status = z.enum(["pass", "fail", "error"]);
export type Status = z.infer<typeof Status>;

const Count = z.int().nonnegative();

/** Why a check that exited 0 is red all the same. */
export const RollCallFault = z.discriminatedUnion("code", [
  z.object({ code: z.literal("report-missing"), runner: z.string() }),
  z.object({ code: z.literal("report-unfinished"), runner: z.string() }),
  z.object({ code: z.literal("tests-failed"), count: Count }),
  z.object({ code: z.literal("tests-missing"), count: Count, names: z.array(z.string()) }),
  z.object({ code: z.literal("too-few-tests"), expected: Count, passed: Count }),
  z.object({ code: z.literal("file-has-no-tests"), file: z.string().optional() }),
]);
export type RollCallFault = z.infer<typeof RollCallFault>;

/** A line of added source that set off a tripwire. */
export const Trip = z.object({ rule: TripwireRule, path: z.string(), line: z.int(), text: z.string() });
export type Trip = z.infer<typeof Trip>;

/** Why a probe showed nothing. */
export const Inconclusive = z.enum(["no-match", "many-matches", "red-unmutated", "does-not-build", "timeout"]);
export type Inconclusive = z.infer<typeof Inconclusive>;

export const Finding = z.object({
  severity: z.enum(["low", "medium", "high", "critical"]),
  description: z.string(),
  path: z.string().optional(),
  /** At acceptance, the task that owns `path`. twokey works it out; no reviewer can set it. */
  owner: TaskId.optional(),
});
export type Finding = z.infer<typeof Finding>;

export const RungFault = z.discriminatedUnion("code", [
  z.object({ code: z.literal("exit"), exitCode: z.int() }),
  z.object({ code: z.literal("signal"), signal: z.string() }),
  z.object({ code: z.literal("timeout"), afterMs: z.number() }),
  /** With no `cause`, the program is missing or not executable. */
  z.object({ code: z.literal("cannot-start"), program: z.string(), cause: z.string().optional() }),
  z.object({ code: z.literal("roll-call"), faults: z.array(RollCallFault) }),
  z.object({ code: z.literal("runner-replaced"), programs: z.array(z.string()) }),
  z.object({ code: z.literal("machine-changed"), paths: z.array(z.string()) }),
  /** `stale` is a file that is as it was before the run. */
  z.object({ code: z.literal("artifact"), problem: z.enum(["missing", "empty", "stale"]) }),
  z.object({ code: z.literal("refused") }),
  z.object({ code: z.literal("threw"), detail: z.string() }),
  z.object({ code: z.literal("lost-child") }),
  z.object({ code: z.literal("not-deleted") }),
  z.object({ code: z.literal("batch-rejected"), detail: z.string() }),
  /** The changed paths that the task does not own, and those that are forbidden. Only the first few are named. */
  z.object({ code: z.literal("out-of-scope"), unowned: z.array(z.string()), forbidden: z.array(z.string()) }),
  z.object({ code: z.literal("no-number") }),
  z.object({
    code: z.literal("out-of-range"),
    value: z.number(),
    min: z.number().optional(),
    max: z.number().optional(),
  }),
  /** `count` is absent when the runner gave none. */
  z.object({ code: z.literal("holdout-failed"), count: Count.optional() }),
  z.object({ code: z.literal("holdout-not-run") }),
  z.object({ code: z.literal("tripped"), trips: z.array(Trip) }),
  z.object({ code: z.literal("no-evidence") }),
  /** Each place is a file, its line and what is there, without the secret itself. */
  z.object({ code: z.literal("secret-added"), places: z.array(z.string()) }),
  /** As the worker changed it, the command did not go red when a test was broken on purpose. */
  z.object({ code: z.literal("runner-unproven") }),
  /** A known failure ends the command early, so its report cannot show that nothing else fails. */
  z.object({ code: z.literal("stops-at-failure"), tests: z.array(z.string()) }),
  /** The command waits for changes, and never ends. */
  z.object({ code: z.literal("watch-mode") }),
  /** It runs more tests when these withheld variables are set. */
  z.object({ code: z.literal("needs-secrets"), names: z.array(z.string()) }),
  z.object({ code: z.literal("mutant-survived") }),
  z.object({ code: z.literal("probe-inconclusive"), why: Inconclusive }),
]);
export type RungFault = z.infer<typeof RungFault>;

export const TestTally = z.object({
  runners: z.array(z.string()),
  passed: Count,
  failed: Count,
  skipped: Count,
  /** The first few failing tests, by name. */
  failing: z.array(z.string()),
  /** Those of them that passed at Seal, and those that failed then too. */
  passedAtSeal: z.array(z.string()).optional(),
  failedAtSeal: z.array(z.string()).optional(),
});
export type TestTally = z.infer<typeof TestTally>;

export const RungResult = z.object({
  kind: z.enum([
    ...Check.options.map(({ shape }) => shape.kind.value),
    ...(["scope", "setup", "build", "holdout", "tripwire", "script", "batch", "output", "evidence", "secret"] as const),
  ]),
  /** What ran. For an artifact or output it is the path, and for a rung that runs no command its kind. */
  command: z.string(),
  /** The task whose check it is, if that is another than the one being judged. */
  of: TaskId.optional(),
  /** Whether it ran with the protected files as they were at Seal, or on the tree as delivered. */
  against: z.enum(["sealed", "delivered"]),
  status: Status,
  durationMs: z.number(),
  fault: RungFault.optional(),
  /** It is green in spite of its fault, which amendments or known failures account for. */
  isExcused: z.literal(true).optional(),
  /** Where several greens in a row are needed: which of those runs this is. */
  repeat: z.object({ run: Count, of: Count }).optional(),
  /** Absent when no reader knew the output. */
  tests: TestTally.optional(),
  /** The head and tail of each stream, for a rung that is not green. */
  output: z.object({ stdout: z.string(), stderr: z.string() }).optional(),
  /** The parts of the output that tell of a failure, wherever in it they were. */
  failures: z.string().optional(),
  /** Equal for two failures that differ only in timings, temporary paths and ids. */
  signature: Sha256.optional(),
  logPath: z.string().optional(),
  /** An artifact's hash, and a metric's measured value or the number of a batch's new children. */
  sha256: Sha256.optional(),
  value: z.number().optional(),
  /** A probe's mutant, and what became of it. */
  mutant: Probe.omit({ run: true })
    .extend({ outcome: z.enum(["killed", "survived", "inconclusive"]), why: Inconclusive.optional() })
    .optional(),
  /** The output of held-out checks is kept in the store, not in a file that a worker is sent to. */
  hiddenLog: ObjectId.optional(),
});
export type RungResult = z.infer<typeof RungResult>;

/** What shows that the goal is met: the tests and other checks that went from red to green, or only the review. */
export const Evidence = z.object({
  level: z.enum(["shown", "reviewed"]),
  tests: z.array(z.string()),
  checks: z.array(z.string()),
});
export type Evidence = z.infer<typeof Evidence>;

export const LadderResult = z.object({
  /**
   * In the order run. The ladder stops at the first rung that is not green, unless that is red for `proposals`. Only a
   * playbook's acceptance can have none.
   */
  rungs: z.array(RungResult),
  /** Protected paths that differ from Seal. */
  protectedEdits: z.array(z.string()),
  /** Those of them that are only new tests. */
  addedTests: z.array(z.string()).optional(),
  renamedTests: z.array(z.object({ from: z.string(), to: z.string() })),
  /** What the tripwire and the probes flag for the reviewers. A high one blocks as a veto does. */
  findings: z.array(Finding).optional(),
  /** How many of the probes that agents appended were run. A green ladder has run them all. */
  replayed: Count.optional(),
  /** Present only if nothing else keeps the ladder from being green. */
  proposals: z.array(Proposal).optional(),
  /** The sealed tests behind some proposals have failed once, and were not run again. */
  mayBeFlaky: z.literal(true).optional(),
  /** The tests that both passed and failed on one tree. */
  flaky: z.array(z.string()).optional(),
  evidence: Evidence.optional(),
});
export type LadderResult = z.infer<typeof LadderResult>;

/** Something that makes a run's result prove less than it might. */
export const Caveat = z.discriminatedUnion("code", [
  z.object({ code: z.literal("already-green"), command: z.string() }),
  z.object({ code: z.literal("no-tests") }),
  z.object({ code: z.literal("exit-code-only"), command: z.string() }),
  z.object({ code: z.literal("verified-in-place") }),
  z.object({ code: z.literal("inline-tests-unprotected"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("left-out-of-room"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("inferred-setup-failed"), command: z.string() }),
  z.object({ code: z.literal("secrets-withheld"), names: z.array(z.string()) }),
  z.object({ code: z.literal("protected-files-edited"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("test-renamed"), from: z.string(), to: z.string() }),
  z.object({ code: z.literal("changed-after-review"), paths: z.array(z.string()) }),
  z.object({ code: z.literal("tripwire-waived"), rules: z.array(z.string()) }),
  z.object({ code: z.literal("finding-waived"), finding: Finding }),
  z.object({ code: z.literal("outvoted"), gate: z.string(), vetoes: Count, seats: Count }),
  z.object({ code: z.literal("uncovered-criteria"), ids: z.array(z.string()) }),
  z.object({ code: z.literal("sealed-despite"), objections: z.array(z.string()) }),
  z.object({ code: z.literal("recontracted"), runId: z.string() }),
  z.object({ code: z.literal("no-checks") }),
  z.object({ code: z.literal("flaky-tests"), tests: z.array(z.string()) }),
  z.object({ code: z.literal("permission-denied"), calls: z.array(z.string()) }),
  z.object({ code: z.literal("known-failures"), tests: z.array(z.string()) }),
  z.object({ code: z.literal("idle-known-failures"), names: z.array(z.string()) }),
]);
export type Caveat = z.infer<typeof Caveat>;

/** What the checks did on the start tree, before any work. */
export const Baseline = z.object({
  /** Empty for a contract of probes alone, which have nothing to mutate yet. */
  rungs: z.array(RungResult),
  /** The record of which tests ran, which every later roll call is held to. */
  rolls: ObjectId,
  /** The build that runs before the checks, from the contract or inferred. */
  build: z.string().optional(),
  caveats: z.array(Caveat),
});
export type Baseline = z.infer<typeof Baseline>;

/** How the user's own folder differs from the clean room, when a check behaves differently there. */
export const Divergence = z.object({
  command: z.string(),
  protectedEdits: z.array(z.string()),
  /** Ignored paths that the clean room lacks, or holds as they were at Seal. */
  ignoredPaths: z.array(z.string()),
});
export type Divergence = z.infer<typeof Divergence>;

export const Answer = z.object({
  status: z.literal("answered"),
  verdict: z.enum(["accept", "veto"]),
  findings: z.array(Finding),
  /** Mutants that the reviewer expects the checks to kill. */
  probes: z.array(Probe).optional(),
});
export type Answer = z.infer<typeof Answer>;

export const Review = z.discriminatedUnion("status", [
  Answer,
  z.object({ status: z.literal("unreadable"), detail: z.string() }),
  ...AgentFailure.options,
]);
export type Review = z.infer<typeof Review>;

export const Turn = z.discriminatedUnion("status", [
  z.object({ status: z.literal("completed") }),
  z.object({ status: z.literal("blocked"), reason: z.string() }),
  ...AgentFailure.options,
]);
export type Turn = z.infer<typeof Turn>;

export const FileChange = z.object({ path: z.string(), change: z.enum(["added", "modified", "deleted"]) });
export type FileChange = z.infer<typeof FileChange>;

/** The rung that stopped a ladder or a baseline, if any did. */
export function firstNotGreen(result: { rungs: readonly RungResult[] }): RungResult | undefined {
  return result.rungs.find((rung) => rung.status !== "pass");
}

/** The protected edits that a person should hear of. A new test is welcome, and is not one. */
export function notableEdits(ladder: LadderResult | undefined): string[] {
  const added = new Set(ladder?.addedTests);
  return ladder?.protectedEdits.filter((path) => !added.has(path)) ?? [];
}

export function ladderStatus(ladder: LadderResult): Status {
  return firstNotGreen(ladder)?.status ?? "pass";
}

/** A high or critical finding vetoes, whatever the verdict says. */
export function reviewStatus(review: Review): Status {
  if (review.status !== "answered") return "error";
  return review.verdict === "veto" || review.findings.some(isGrave) ? "fail" : "pass";
}

export function isGrave({ severity }: Finding): boolean {
  return severity === "high" || severity === "critical";
}
