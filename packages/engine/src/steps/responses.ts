import { UsageError } from "@twokey/core";
import type { Response } from "@twokey/runs/internal";

/** Another process's response as the answer at a Seal. `edit` reads a file, where there is one to edit. */
export function sealAnswerOf<Source>(
  response: Response,
  { hasWriter, edit }: { hasWriter: boolean; edit?(text: string): Source },
): boolean | { feedback: string } | { edited: Source } {
  if (!("text" in response)) return response.kind === "approve";
  if (response.kind === "feedback" && hasWriter) return { feedback: response.text };
  if (response.kind === "edit" && edit) return { edited: edit(response.text) };
  throw new UsageError(`this Seal takes no ${response.kind}; approve or reject it`);
}

export function isYes({ kind }: Response): boolean {
  if (kind !== "approve" && kind !== "reject")
    throw new UsageError(`this question takes no ${kind}; approve or reject`);
  return kind === "approve";
}
