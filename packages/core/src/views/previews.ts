import type { Proposal } from "../schema/amendment.ts";
import type { Contract } from "../schema/contract.ts";
import type { RungResult } from "../schema/evidence.ts";
import type { Sha256, TaskId } from "../schema/ids.ts";
import type { Objection } from "../schema/objection.ts";
import type { Plan } from "../schema/plan.ts";
import type { RunMode } from "../schema/settings.ts";

/**
 * Why a path is taken from Seal. A `manifest` is protected only in the parts that steer the runner, and a file
 * with `inline-tests` only in its test blocks; the others are protected whole, also against being added.
 */
export type Guard = "chosen" | "script" | "test" | "runner" | "manifest" | "inline-tests";

/** What Seal shows about a bar, beyond the contract itself. */
export interface BarPreview {
  inferredSetup?: string;
  inferredBuild?: string;
  hasTests: boolean;
  /** The greens in a row that the command checks need. */
  repeat: number;
  /** The files that exist now, by why they are protected. New files of the same kinds are protected too. */
  protected: Record<Guard, string[]>;
  unprotectedInline: string[];
  /** What a check names that does not exist yet, and that the worker will therefore write. */
  awaited: string[];
  /** The globs of `protect` and `unprotect` that match no file yet. */
  idleGlobs: string[];
}

/** What is about to be frozen. */
export interface SealPreview extends BarPreview {
  /** Present for a task of a plan. */
  task?: TaskId;
  contract: Contract;
  contractHash: Sha256;
  /** The worker will be in the user's own folder. */
  inFolder?: boolean;
  /** Whether there is an author to send feedback to. */
  hasAuthor: boolean;
  /** What was found against a contract that a person gave or edited. They may seal it all the same. */
  objections: readonly Objection[];
  /** The checks that were not green when the draft was tried. Absent for a contract that has not been. */
  red?: readonly RungResult[];
}

/** What a person is asked to allow. */
export interface ApprovalPreview {
  /** Present for a task of a plan. */
  task?: TaskId;
  proposals: (Proposal & { message: string })[];
  /** The change to the protected files, as a patch. Empty where no change to one is asked about. */
  diff: string;
  /** The worker's last message, which is its own claim. */
  summary?: string;
}

/** The commands of a draft that its author has made up, before they first run. */
export interface CommandsPreview {
  /** Present for a task of a plan. */
  task?: TaskId;
  commands: string[];
  /** The draft's new files, which they may run. */
  files: NonNullable<Contract["files"]>;
}

/** What is about to be frozen at a plan's Seal, and how it would run. */
export interface PlanPreview {
  plan: Plan;
  planHash: Sha256;
  mode: RunMode;
  concurrency: number;
  /** The tasks that would run together if each took as long as the next. In fact none waits for a whole wave. */
  waves: TaskId[][];
  /** Whether there is a planner to send feedback to. */
  hasPlanner: boolean;
}
