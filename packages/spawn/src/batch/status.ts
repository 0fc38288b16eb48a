import { type Fault, oneLine, placeOf, shortened } from "../fault.ts";
import type { Batch, Row } from "./preview.ts";

export type Phase = "preview" | "apply";

/** One bad row, as `EVIDENCE.json` has it: its first fault, and then all of them. */
export interface Evidence {
  version: 1;
  id: string;
  file: string;
  errorCode: string;
  message: string;
  fix: string;
  hint?: string;
  errors: Fault[];
}

export const ROOT_ID = "<spawn-root>";

const MOST_FAULTS = 50;
const MOST_WARNINGS = 20;
const GAP = " ".repeat(8);

type BadRow = Pick<Row, "id" | "file" | "faults" | "note">;

/** The text of `STATUS.md`. Whatever came from a file is indented or on one line, so it cannot forge a row. */
export function statusText(batch: Batch, phase: Phase): string {
  const { rows, isAccepted, previewed, rejected, withdrawn, kept, warnings } = batch;
  const total = previewed + rejected;
  const outcome = isAccepted ? `ok (${total} of ${total})` : `FAILED (${rejected} of ${total})`;
  const good = rows.filter(({ faults }) => faults.length === 0);
  const remarks = [
    ...(isAccepted
      ? []
      : ["Nothing was applied. Correct each row that is not ticked; the whole batch is then read again."]),
    ...withdrawn.map((id) => `withdrawn: ${id}`),
    ...kept.map((id) => `kept: ${id} has started, so it stays although its invocation is gone`),
    ...warnings.slice(0, MOST_WARNINGS).map((warning) => `warning: ${oneLine(warning)}`),
    ...(warnings.length > MOST_WARNINGS ? [`warning: and ${warnings.length - MOST_WARNINGS} more`] : []),
  ];
  const lines = [
    ...good.flatMap((row) => [`- [x] ${row.id}${GAP}→ ok (${oneLine(row.template ?? "")})`, ...noteOf(row)]),
    ...badRows(batch).flatMap(linesOf),
  ];
  const heading = `# spawn — ${new Date().toISOString()} — ${phase} ${outcome}`;
  return `${[heading, lines.join("\n"), remarks.join("\n")].filter(Boolean).join("\n\n")}\n`;
}

/** The first faults, on one line. */
export function summaryOf(batch: Batch): string {
  if (batch.isAccepted) return `${batch.previewed} accepted`;
  const first = evidenceOf(batch).slice(0, 3);
  const parts = first.map(({ id, errorCode, message }) => `${id}: ${errorCode} (${shortened(message, 160)})`);
  return oneLine(
    [...parts, ...(batch.rejected > parts.length ? [`and ${batch.rejected - parts.length} more`] : [])].join("; "),
  );
}

export function evidenceOf(batch: Batch): Evidence[] {
  return badRows(batch).flatMap(({ id, file, faults }) =>
    faults.slice(0, 1).map(({ code, message, fix, hint, file: own = file }) => {
      return { version: 1, id, file: own, errorCode: code, message, fix, hint, errors: faults.slice(0, MOST_FAULTS) };
    }),
  );
}

function badRows({ rows, faults }: Batch): BadRow[] {
  return [...rows, { id: ROOT_ID, file: ".", faults }].filter((row) => row.faults.length > 0);
}

function linesOf(row: BadRow): string[] {
  const { id, file, faults } = row;
  const codes = [...new Set(faults.map(({ code }) => code))];
  const details = faults
    .slice(0, MOST_FAULTS)
    .flatMap((fault) => [
      `${faults.length > 1 ? fault.code : "error"}: ${oneLine(fault.message)}`,
      `file: ${oneLine(placeOf({ file, ...fault }))}`,
      ...(fault.hint === undefined ? [] : [`did you mean: \`${oneLine(fault.hint)}\`?`]),
      "fix:",
      ...fault.fix
        .split("\n", 8)
        .map(
          (line) =>
            `  ${line.startsWith("  ") ? "  " : ""}${shortened(oneLine(line), 1000).replace(/^[-*+](?= \[)/, "\\$&")}`,
        ),
    ]);
  if (faults.length > MOST_FAULTS) details.push(`and ${faults.length - MOST_FAULTS} more`);
  return [
    `- [ ] ${oneLine(id)}${GAP}→ ✗ ${codes.join(", ")}`,
    ...details.map((line) => `      ${line}`),
    ...noteOf(row),
  ];
}

function noteOf({ note }: BadRow): string[] {
  return note === undefined ? [] : [`      note: ${shortened(oneLine(note), 1000)}`];
}
