import type { TripwireRule } from "@twokey/core/internal";
import type { Node } from "../syntax/tree.ts";

/** Something in a file that sets off a rule, or that a reviewer should look at. */
export interface Sign {
  /** Absent for a weak sign, which is only ever a flag. */
  rule?: TripwireRule;
  severity?: "low" | "medium";
  /** Completes "This line ...". It holds no local name, so that renaming one changes nothing. */
  what: string;
  /** The offset in the source. */
  at: number;
  /** Equal for two signs whose code differs only in names and layout. */
  shape: string;
  /** What becomes of it in a file that no test imports, where that matters. */
  unlessImported?: "ignore" | "flag";
}

const LARGEST_SHAPE = 40;

export function signAt(node: Node, what: string, rest: Partial<Sign> = {}): Sign {
  let statement = node;
  // A condition is taken without the code that it guards, which the worker may edit freely.
  while (statement.parent && /^(?:op|call|member|return)$/.test(statement.parent.kind)) statement = statement.parent;
  const parts = [statement];
  for (const { kids } of parts) parts.push(...kids.slice(0, LARGEST_SHAPE - parts.length));
  const shape = parts.map(({ kind, text }) => (/^(?:name|var|let)$/.test(kind) ? "_" : `${kind}:${text}`)).join(" ");
  return { what, at: node.at, shape, ...rest };
}

export function unread(why: string): Sign {
  return {
    severity: "medium",
    what: `${why}, so the tripwire may have missed something in this file`,
    at: 0,
    shape: "unread",
  };
}
