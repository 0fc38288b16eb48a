import type { Settings } from "@twokey/core";
import { type ApprovalPreview, fact, type Outline, planSealOutline, sealOutline } from "@twokey/core/internal";
import type { Question, RunReading } from "@twokey/runs/internal";

/** What a run waits for a person to decide. */
export type Asking = { id: string; task?: string } & (
  | { kind: "note"; text: string }
  | ({ kind: "amendments" } & ApprovalPreview)
  | { kind: Outline["kind"]; outline: Outline; editable?: string; takesFeedback: boolean }
);

export function askingOf(question: Question, settings: Settings | null): Asking {
  const { id, kind } = question;
  if (kind === "note") return { id, kind, task: question.note.from, text: question.note.text };
  if (kind === "amendments") return { id, kind, ...question.preview };
  if (kind === "plan")
    return {
      id,
      kind,
      outline: planSealOutline(question.preview),
      editable: question.text,
      takesFeedback: question.preview.hasPlanner,
    };
  if (kind === "commands") {
    const { commands, files, task } = question.preview;
    const warnings = ["The author wrote these. They run with your rights, to try its draft before Seal."];
    const outline = { kind, hash: "", facts: fact("Commands", commands, "code"), files, tasks: [], warnings };
    return { id, kind, task, outline, takesFeedback: false };
  }
  const { contract, task, hasAuthor } = question.preview;
  const outline = sealOutline(question.preview, settings ?? undefined, { heldOut: "command" });
  return { id, kind, task, outline, editable: contract.holdout ? undefined : question.text, takesFeedback: hasAuthor };
}

/** The question that a run has stopped on. Its id changes with the log, so an approval covers only what was shown. */
export function askingAtStop({ result: { reason, approval }, events }: RunReading): Asking | undefined {
  const id = `stopped at ${events}`;
  if (reason?.code === "blocked") return { id, kind: "note", task: reason.task ?? "main", text: reason.quote };
  return approval ? { id, kind: "amendments", ...approval } : undefined;
}
