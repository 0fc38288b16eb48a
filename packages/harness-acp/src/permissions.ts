import type { ClientContext, PermissionOption, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import { type TurnRequest, withoutFlags } from "@twokey/harness-kit";
import type { OpenSession } from "./session.ts";

type Access = TurnRequest["access"];

const READING_KINDS = ["read", "search"];
/** Agents that have a mode of this name ask before they write in it. */
const ASKING_MODE = "default";

/** The flags by which common agents stop asking. */
const NO_ASKING = {
  "--yolo": 0,
  "-y": 0,
  "--approval-mode": 1,
  "--allowed-tools": 1,
  "--auto": 1,
  "--skip-permissions-unsafe": 0,
  "--dangerously-skip-permissions": 0,
} as const;

export function argsFor(access: Access, args: readonly string[]): readonly string[] {
  return access === "write" ? args : withoutFlags(args, NO_ASKING);
}

/** Takes a reviewer out of a mode in which the user's settings let the agent act without asking. */
export async function requireAsking(agent: ClientContext, { sessionId, modes }: OpenSession): Promise<void> {
  if (modes?.currentModeId === ASKING_MODE || !modes?.availableModes.some(({ id }) => id === ASKING_MODE)) return;
  await agent.request("session/set_mode", { sessionId, modeId: ASKING_MODE });
}

/** Answers for the one call: an agent may store an "always", and then apply it to a reviewer or to the user's own work. */
export function answerPermission(
  access: Access,
  toolKind: string | undefined,
  options: readonly PermissionOption[],
): RequestPermissionResponse {
  const isAllowed = access === "write" || READING_KINDS.includes(toolKind ?? "");
  const offered = (kind: PermissionOption["kind"]) => options.find((option) => option.kind === kind);
  const option = (isAllowed ? offered("allow_once") : undefined) ?? offered("reject_once");
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}
