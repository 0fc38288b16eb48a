import type { Command } from "@twokey/core";
import type { Untimed } from "@twokey/core/internal";
import type { RunContext } from "./context.ts";

/** Carries out one kind of command and returns what happened. There is no policy in one: that is the reducer's. */
export type Performer<Type extends Command["type"]> = (
  run: RunContext,
  command: Extract<Command, { type: Type }>,
  signal: AbortSignal,
) => Promise<Untimed>;
