import type { RunView } from "@twokey/runs/internal";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { withQuery } from "../api.ts";
import { usePolled } from "../hooks.ts";
import { Card, Empty, Fold, Pending } from "../parts/layout.tsx";
import { plural } from "../words.ts";
import { type CodeLine, CodeLines } from "./code-lines.tsx";
import type { OfTask } from "./task-picker.tsx";

type PatchPage = Awaited<ReturnType<RunView["patches"]>>;
type Patch = PatchPage["patches"][number];

/** A larger patch starts folded. */
const OPEN_UP_TO = 12_000;

export function Diff({ run, task }: OfTask): JSX.Element {
  const [page, setPage] = useState(0);
  const route = withQuery(`/runs/${run.runId}/diff`, { task, page });
  const { data, error } = usePolled<PatchPage>(route, { version: run.changeId });
  if (!data) return <Pending error={error} />;
  if (data.files === 0) return <Empty>No change so far. Work shows here when a turn ends, or a task lands.</Empty>;
  const turn = (label: string, to: number) => (
    <button type="button" disabled={to < 0 || to >= data.pages} onClick={() => setPage(to)}>
      {label}
    </button>
  );
  return (
    <Card title={`${plural(data.files, "file")} changed`} aside={<Counts lines={data} />}>
      {data.patches.map((patch) => (
        <Fold
          key={patch.path}
          isOpen={patch.text.length <= OPEN_UP_TO}
          summary={
            <>
              <code class="grow">{patch.path}</code>
              {patch.change !== "modified" && <span class="badge idle">{patch.change}</span>}
              {patch.lines && <Counts lines={patch.lines} />}
            </>
          }
        >
          <PatchView patch={patch} />
        </Fold>
      ))}
      {(data.pages > 1 || page > 0) && (
        <div class="row buttons">
          <small class="grow">
            Page {page + 1} of {data.pages}
          </small>
          {turn("Previous", page - 1)}
          {turn("Next", page + 1)}
        </div>
      )}
    </Card>
  );
}

function Counts({ lines }: { lines: { added: number; removed: number } }): JSX.Element {
  return (
    <span class="counts">
      <span class="good">+{lines.added.toLocaleString("en")}</span>{" "}
      <span class="bad">−{lines.removed.toLocaleString("en")}</span>
    </span>
  );
}

function PatchView({ patch }: { patch: Patch }): JSX.Element {
  const lines = useMemo(() => linesOf(patch.text), [patch.text]);
  if (!patch.lines) return <Empty>A binary file, or one too large to compare.</Empty>;
  return (
    <>
      <CodeLines path={patch.path} lines={lines} />
      {!patch.whole && (
        <Empty>
          This patch is cut short. <code>twokey runs diff</code> prints all of it.
        </Empty>
      )}
    </>
  );
}

export function linesOf(patch: string): CodeLine[] {
  let [before, after, isInHunk] = [0, 0, false];
  return patch.split("\n").flatMap((line): CodeLine | [] => {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) [before, after, isInHunk] = [Number(hunk[1]), Number(hunk[2]), true];
    if (line.startsWith("diff ")) isInHunk = false;
    if (hunk || /^(?:\\|(?:old|new) mode)/.test(line)) return { kind: "hunk", text: line };
    if (!isInHunk || line === "") return [];
    const text = line.slice(1);
    if (line.startsWith("+")) return { kind: "added", text, after: after++ };
    if (line.startsWith("-")) return { kind: "removed", text, before: before++ };
    return { text, before: before++, after: after++ };
  });
}
