import { type TurnRequest, withoutFlags } from "@twokey/harness-kit";
import { REVIEWER_AGENT } from "./settings.ts";

export function opencodeArgs({ access, model, session, role }: TurnRequest, extra: readonly string[]): string[] {
  // OpenCode falls back to an agent that can write if `--agent` is repeated, or names one that a server lacks.
  const passed = access === "read" ? withoutFlags(extra, { "--agent": 1, "--attach": 1 }) : extra;
  const unlessPassed = (flag: string, value: string) =>
    passed.some((arg) => arg.split("=")[0] === flag) ? [] : [flag, value];
  return [
    ...["run", "--format", "json"],
    // Only its log says that it is waiting to try a request again.
    ...(passed.includes("--print-logs") ? [] : ["--print-logs"]),
    ...unlessPassed("--log-level", "ERROR"),
    ...(model ? ["--model", model] : []),
    // Without a title it asks a model for one, and does not report those tokens.
    ...(session ? ["--session", session.id] : unlessPassed("--title", `twokey ${role}`)),
    // The user's default agent may be `plan`, which does not edit.
    ...(access === "read" ? ["--agent", REVIEWER_AGENT] : ["--auto", ...unlessPassed("--agent", "build")]),
    ...passed,
  ];
}

/** What OpenCode exports to its children. */
export const NESTING_VARIABLES = ["AGENT", "OPENCODE", "OPENCODE_PID"];
