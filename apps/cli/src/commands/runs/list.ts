import path from "node:path";
import { clip } from "@twokey/core/internal";
import { listRuns, type RunSummary } from "@twokey/runs";
import { oneLine } from "@twokey/runs/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { paintStatus } from "../../terminal/status.ts";
import { formatAge, paletteFor } from "../../terminal/text.ts";

const GAP = "  ";
const NARROWEST_GOAL = 16;

interface Column {
  heading: string;
  cell(run: RunSummary): string;
  /** On a narrow terminal, the columns with the lowest of these go first. */
  worth: number;
}

const COLUMNS: readonly Column[] = [
  { heading: "RUN", worth: Infinity, cell: (run) => run.runId },
  { heading: "STATUS", worth: Infinity, cell: (run) => run.status },
  { heading: "NOW", worth: 5, cell: nowOf },
  { heading: "ITER", worth: 1, cell: (run) => String(run.iterations) },
  { heading: "COST", worth: 4, cell: costOf },
  { heading: "STARTED", worth: 3, cell: (run) => formatAge(Date.now() - Date.parse(run.startedAt)) },
  { heading: "FOLDER", worth: 2, cell: (run) => clip(oneLine(path.basename(run.folder ?? "?")), 16) },
];

const AWAITED = {
  contract: "! approve Seal",
  plan: "! approve plan",
  note: "! answer",
  amendments: "! approve tests",
  commands: "! approve commands",
};

const DOING: Partial<Record<RunSummary["doing"][number], string>> = {
  draft: "drafting",
  "try-draft": "drafting",
  solve: "drafting",
  plan: "planning",
  prepare: "preparing",
  work: "working",
  "run-script": "working",
  verify: "checking",
  "check-merge": "checking",
  "sync-folder": "applying",
  arbitrate: "reviewing",
  review: "reviewing",
  land: "merging",
  accept: "merging",
};

export function list({ json = false }: Options): number {
  const runs = listRuns();
  if (json) printJson(runs);
  else if (runs.length === 0)
    printLines(process.stdout, ["There are no runs yet. `twokey demo` shows what one looks like."]);
  else printLines(process.stdout, table(runs, process.stdout.columns || Number(process.env.COLUMNS) || 160));
  return 0;
}

function table(runs: readonly RunSummary[], width: number): string[] {
  const palette = paletteFor(process.stdout);
  let shown = COLUMNS.flatMap(({ heading, cell, worth }) => {
    const cells = [heading, ...runs.map(cell)];
    const size = cells.reduce((widest, { length }) => Math.max(widest, length), 0);
    return cells.some((text, row) => row > 0 && text !== "") ? { cells, size, worth } : [];
  });
  const room = () => shown.reduce((left, { size }) => left - size - GAP.length, width);
  // What a run needs of a person counts for more than its goal.
  for (let least = 1; least < 5 && room() < NARROWEST_GOAL; least += 1)
    shown = shown.filter(({ worth }) => worth > least);
  const line = (row: number, goal: string) =>
    clip([...shown.map(({ cells, size }) => cells[row]?.padEnd(size)), goal].join(GAP).trimEnd(), width);
  const waiting = runs.filter(({ awaits }) => awaits).length;
  return [
    palette.dim(line(0, "GOAL")),
    ...runs.map(({ goal, reason, status, awaits }, at) => {
      const text = line(at + 1, oneLine((goal ?? reason?.message ?? "").slice(0, 300)));
      return awaits ? palette.yellow(text) : text.replace(status, paintStatus(status, palette));
    }),
    ...(waiting > 0 ? ["", clip(`! ${waiting} waiting for you: twokey runs watch ID`, width)] : []),
  ];
}

function nowOf({ awaits, doing, reason, tasks, status }: RunSummary): string {
  if (awaits) return AWAITED[awaits];
  if (status !== "RUNNING") return reason && reason.code !== "interrupted" ? reason.code : "";
  const done = tasks.filter((task) => task.status === "DONE").length;
  const step = doing.map((kind) => DOING[kind]).find(Boolean) ?? "deciding";
  return tasks.length > 1 ? `${step} ${done}/${tasks.length}` : step;
}

/** A plus says that some calls reported less than that takes. */
function costOf({ spend: { usd, tokens, unknownCalls, unpricedCalls } }: RunSummary): string {
  if (usd !== undefined) return `$${usd.toFixed(usd < 0.01 ? 3 : 2)}${unknownCalls + unpricedCalls > 0 ? "+" : ""}`;
  if (tokens === 0) return "-";
  const count =
    tokens >= 1e6 ? `${(tokens / 1e6).toFixed(1)}M` : tokens >= 1e3 ? `${Math.round(tokens / 1e3)}k` : tokens;
  return `${count}${unknownCalls > 0 ? "+" : ""} tok`;
}
