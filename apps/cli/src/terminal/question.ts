import { listOf } from "@twokey/core/internal";
import type { Question } from "@twokey/runs/internal";

export function describeQuestion(question: Question): string {
  if (question.kind === "note") return `An agent asks: ${question.note.text}`;
  if (question.kind === "amendments")
    return `These need your approval: ${listOf(
      question.preview.proposals.map(({ message }) => message),
      3,
    )}.`;
  if (question.kind === "commands") return "The author's commands wait for your approval.";
  return `The ${question.kind} waits for your approval at Seal.`;
}
