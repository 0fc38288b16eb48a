import { type ApprovalPreview, clip, counted } from "@twokey/core/internal";
import { oneLine, plain } from "@twokey/runs/internal";
import { field, type Palette } from "./text.ts";

/** The lines of a test diff that a result shows. A question shows them all. */
export const DIFF_SHOWN = 80;
const MOST_NAMED = 30;

export function amendmentLines(amendments: readonly { message: string }[]): string[] {
  const lines = amendments.slice(0, MOST_NAMED).map(({ message }) => clip(oneLine(message), 600));
  return amendments.length > MOST_NAMED ? [...lines, `… and ${amendments.length - MOST_NAMED} more`] : lines;
}

/** What a person is asked to allow, and the change to the tests. */
export function approvalLines({ proposals, diff }: ApprovalPreview, palette: Palette, most = Infinity): string[] {
  const lines = plain(diff)
    .split("\n")
    .filter((line) => line !== "" && !/^(?:diff --git|index) /.test(line));
  const paint = (line: string) => {
    if (/^(?:@@|--- (?:a\/|\/dev)|\+\+\+ (?:b\/|\/dev))/.test(line)) return palette.dim(line);
    return line.startsWith("+") ? palette.green(line) : line.startsWith("-") ? palette.red(line) : line;
  };
  return [
    ...field("To approve", amendmentLines(proposals).map(palette.yellow), palette),
    ...(lines.length > 0 ? ["", ...lines.slice(0, most).map(paint)] : []),
    ...(lines.length > most ? [palette.dim(`… and ${counted(lines.length - most, "more line")}`)] : []),
  ];
}

/** The worker's last message, marked as its own claim. */
export function summaryLines(summary: string | null | undefined, palette: Palette, most = Infinity): string[] {
  const lines = plain(summary ?? "")
    .split("\n")
    .filter((line) => line.trim() !== "");
  const rest =
    lines.length > most
      ? [palette.dim(`… and ${counted(lines.length - most, "more line")}, which \`runs show\` has`)]
      : [];
  return field("Worker says", [...lines.slice(0, most).map((line) => `${palette.dim("│")} ${line}`), ...rest], palette);
}
