import type { Question } from "@twokey/engine";

export function describeQuestion(question: Question): string {
  if (question.kind === "note") return `An agent asks: ${question.note.text}`;
  return `The ${question.kind} waits for your approval at Seal.`;
}
