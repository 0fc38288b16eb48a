import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { PathRule, Sandbox, SettledRule } from "./sandbox.ts";

/** The rules for what exists, by real path, one for each path and outermost first. */
export function settle(rules: readonly PathRule[]): SettledRule[] {
  const byPath = new Map<string, SettledRule>();
  for (const rule of rules) {
    try {
      const real = fs.realpathSync(rule.path);
      // People turn a history or a credentials file off by pointing it here, and every program needs it.
      if (real === os.devNull) continue;
      byPath.set(real, { ...rule, path: real, isFolder: fs.statSync(real).isDirectory() });
    } catch {
      // What we cannot reach, the process cannot either.
    }
  }
  return [...byPath.values()].sort((a, b) => a.path.length - b.path.length);
}

/** Whether a write to this real path is allowed, for code that writes on behalf of a sandboxed agent. */
export function mayWrite({ paths }: Sandbox, file: string): boolean {
  return ruleAt(settle(paths), file)?.access === "write";
}

export function ruleAt(rules: readonly SettledRule[], file: string): SettledRule | undefined {
  return rules.findLast((rule) => contains(rule.path, file));
}

/** The rule that would hold at this one's path without it. */
export function outerRule(rules: readonly SettledRule[], rule: SettledRule): SettledRule | undefined {
  return ruleAt(rules, path.dirname(rule.path));
}

export function contains(folder: string, file: string): boolean {
  return `${file}/`.startsWith(path.join(folder, "/"));
}
