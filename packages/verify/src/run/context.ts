import type { ObjectId } from "@twokey/core";
import type { Allowance, Output, Scope, Start } from "@twokey/core/internal";
import type { Confine } from "@twokey/sandbox/internal";
import type { CleanRoom, Worktree } from "@twokey/workspace";
import type { Environment, Secrets } from "@twokey/workspace/internal";
import type { Bar } from "../bar.ts";
import type { CustomRung } from "./custom-rung.ts";
import type { RungName } from "./execute.ts";

/** What the ladder needs from its caller. */
export interface VerifyContext {
  bar: Bar;
  worktree: Worktree;
  start: Start;
  /** Absent when the contract says to verify in place. */
  room?: CleanRoom;
  /** The room is handed down from a run whose worker has been in the user's folder, so nothing is taken from there. */
  isInherited?: boolean;
  /** A worker is in the user's folder, so an artifact may be there alone, and logs may name its paths. */
  inFolder?: boolean;
  /** Masked in all output. A change that adds one, or any other secret, is red. */
  secrets?: Secrets;
  /** What the worker's own change is from, if not the start tree. It has the user's later edits, or other tasks' work. */
  ownBase?: ObjectId;
  /** For one of several rooms that a plan's tasks share: the run's own bar, for whose tree dependencies were installed. */
  origin?: Bar;
  /** What the diff from `base` is held to. */
  scope?: Scope & { base: ObjectId };
  /** What the snapshot must hold, or must not. */
  outputs?: readonly Output[];
  /** Added to the environment of every command. */
  env?: Environment;
  /** What the contract's custom checks name. */
  rungs?: Readonly<Record<string, CustomRung>>;
  /** The tree also holds other tasks' work, which has been past a tripwire of its own. */
  isMerged?: boolean;
  /** The leave that has been given so far. */
  allowances?: readonly Allowance[];
  /** The tests that are already known to flake. */
  flaky?: readonly string[];
  /** The same tree has just been run, so no result may come from a cache. */
  isRepeat?: boolean;
  /** Absent, commands run with the user's rights. */
  confine?: Confine;
  /** The folder for the full output of this step's commands. */
  logFolder: string;
  timeoutMs: number;
  signal: AbortSignal;
  /** Called as each command starts. */
  onRung?(rung: RungName): void;
}

export function withValues(env: Environment, change: (value: string) => string): Environment {
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, change(value)]));
}
