import type { WaveAgent } from "../document.ts";
import type { Member } from "./roles.ts";

const LONGEST_SUMMARY = 2500;

const REQUIREMENTS: Readonly<Record<string, string>> = {
  "completion contract": "The interface is defined and implemented.",
  "completion integrated": "The work is wired into the code that uses it.",
  "completion authoritative": "The work is wired in, and replaces the old way of doing it.",
  "completion live": "The work is wired in, and runs in the live environment.",
  "durability ephemeral": "Its state holds for as long as the process runs.",
  "durability durable": "Its state survives a restart.",
  "proof unit": "Unit tests show that it works.",
  "proof integration": "Integration tests show that it works.",
  "proof live": "Evidence from the live environment shows that it works.",
  "doc-impact owned": "The documents that this task owns are up to date.",
  "doc-impact shared-plan": "Your reply says what the shared plan documents must now say.",
};

export function taskGoal({ title, prompt, exitContract }: WaveAgent): string {
  const requirements = exitContract.flatMap(({ key, value }) => {
    const sentence = REQUIREMENTS[`${key} ${value}`];
    return sentence ? `- ${sentence} (${key}: ${value})` : [];
  });
  return [title, prompt, ...(requirements.length > 0 ? [["Requirements:", ...requirements].join("\n")] : [])].join(
    "\n\n",
  );
}

/** The author of acceptance and every gate see only this goal, so it tells what each task is to do. */
export function waveGoal(title: string, tasks: readonly Member[]): string {
  const summaries = tasks.map(({ id, title: own, prompt, owns, deliverables, proofs }) => {
    const paths = (label: string, lines: readonly { text: string }[]) =>
      lines.length > 0 ? [`${label}: ${lines.map(({ text }) => text).join(", ")}`] : [];
    const isCut = prompt.length > LONGEST_SUMMARY;
    return [
      `Task ${id}: ${own}`,
      isCut ? `${prompt.slice(0, LONGEST_SUMMARY)} [...]` : prompt,
      ...paths("It owns", isCut ? owns : []),
      ...paths("It delivers", [...deliverables, ...proofs]),
    ].join("\n");
  });
  return [title, "The wave is done when all of these tasks are, and their work fits together.", ...summaries].join(
    "\n\n",
  );
}
