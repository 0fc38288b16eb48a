import type { TaskStatus } from "@twokey/core/internal";
import type { JSX } from "preact";
import { capital } from "../words.ts";
import { Icon, type IconName } from "./icon.tsx";

type ShownStatus = TaskStatus | "WAITING" | "pass" | "fail" | "error";

const LOOKS: Record<ShownStatus, [tone: string, icon: IconName]> = {
  DONE: ["good", "pass"],
  FAILED: ["bad", "fail"],
  ABORTED: ["bad", "error"],
  INTERRUPTED: ["idle", "pause"],
  RUNNING: ["live", "live"],
  PENDING: ["idle", "wait"],
  WAITING: ["warn", "key"],
  pass: ["good", "pass"],
  fail: ["bad", "fail"],
  error: ["warn", "error"],
};

export const toneOf = (status: ShownStatus): string => LOOKS[status][0];

export function Badge({ status }: { status: ShownStatus }): JSX.Element {
  return (
    <span class={`badge ${toneOf(status)}`}>
      <Icon name={LOOKS[status][1]} />
      {status === "WAITING" ? "Needs you" : capital(status)}
    </span>
  );
}

export function Mark({ status }: { status: ShownStatus }): JSX.Element {
  return (
    <span class={`mark ${toneOf(status)}`} role="img" aria-label={capital(status)}>
      <Icon name={LOOKS[status][1]} />
    </span>
  );
}
