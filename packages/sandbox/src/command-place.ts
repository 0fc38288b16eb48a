import type { RungResult } from "@twokey/core";
import type { Sandbox } from "@twokey/process";
import type { CleanRoom } from "@twokey/workspace";

/** Where one command of the contract runs, and what for. */
export interface CommandPlace {
  step: "setup" | "build" | "check";
  root: string;
  /** Absent in place. */
  room?: CleanRoom["parts"];
  /** What it needs outside `root`. */
  writable?: readonly string[];
  readable?: readonly string[];
}

/** Gives the sandbox for a command. */
export type Confine = (place: CommandPlace) => Promise<Sandbox>;

export function stepOf(kind: RungResult["kind"]): CommandPlace["step"] {
  return kind === "setup" || kind === "build" ? kind : "check";
}
