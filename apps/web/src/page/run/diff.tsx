import type { RunView } from "@twokey/runs/internal";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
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
  const [{ page, iteration, wanted }, show] = useState<{ page: number; iteration?: number; wanted?: string }>({
    page: 0,
  });
  const part = { task, iteration };
  const { data, error } = usePolled<PatchPage>(withQuery(`/runs/${run.runId}/diff`, { ...part, page }), {
    version: run.changeId,
  });
  useEffect(() => {
    if (wanted) document.getElementById(`file:${wanted}`)?.scrollIntoView();
  }, [wanted, data]);
  const turns = run.turns.filter((turn) => turn.task === task);
  const choice = turns.length > 1 && (
    <select
      aria-label="Iteration"
      value={iteration ?? ""}
      onChange={(event) => show({ page: 0, iteration: Number(event.currentTarget.value) || undefined })}
    >
      <option value="">All iterations</option>
      {turns.map((turn) => (
        <option key={turn.iteration} value={turn.iteration}>
          Iteration {turn.iteration}
        </option>
      ))}
    </select>
  );
  if (!data) return <Pending error={error} />;

  const turn = (label: string, to: number) => (
    <button type="button" disabled={to < 0 || to >= data.pages} onClick={() => show({ page: to, iteration })}>
      {label}
    </button>
  );
  return (
    <Card
      title={`${plural(data.files, "file")} changed`}
      aside={
        <span class="buttons">
          {choice}
          <Counts lines={data} />
        </span>
      }
    >
      {data.files === 0 && (
        <Empty>
          {iteration
            ? "That iteration changed nothing."
            : "No change so far. Work shows here when a turn ends, or a task lands."}
        </Empty>
      )}
      {data.files > 1 && (
        <nav class="files" aria-label="Files">
          {data.index.map((file) => (
            <button
              key={file.path}
              type="button"
              onClick={() => show({ page: file.page, iteration, wanted: file.path })}
            >
              <FileName file={file} />
            </button>
          ))}
        </nav>
      )}
      {data.patches.map((patch) => (
        <div key={`${iteration} ${patch.path}`} id={`file:${patch.path}`} class="patch">
          <Fold isOpen={patch.patch.length <= OPEN_UP_TO} summary={<FileName file={patch} />}>
            <PatchView patch={patch} fileRoute={withQuery(`/runs/${run.runId}/file`, { ...part, file: patch.path })} />
          </Fold>
        </div>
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

function FileName({
  file: { path, renamedFrom, isTest, change, lines },
}: {
  file: PatchPage["index"][number];
}): JSX.Element {
  const what = renamedFrom ? "renamed" : change;
  return (
    <>
      <code class="grow">{renamedFrom ? `${renamedFrom} → ${path}` : path}</code>
      {isTest && (
        <span class={`badge ${what === "added" ? "idle" : "warn"}`}>
          {what === "added" ? "new test" : "changed test"}
        </span>
      )}
      {what !== "modified" && !(isTest && what === "added") && <span class="badge idle">{what}</span>}
      {lines && <Counts lines={lines} />}
    </>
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

function PatchView({ patch, fileRoute }: { patch: Patch; fileRoute: string }): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const lines = useMemo(() => linesOf(patch.patch), [patch.patch]);
  if (!patch.lines) return <Empty>A binary file, or one too large to compare.</Empty>;
  return (
    <>
      {isWhole ? <WholeFile path={patch.path} route={fileRoute} /> : <CodeLines path={patch.path} lines={lines} />}
      {!patch.whole && !isWhole && (
        <Empty>
          This patch is cut short. <code>twokey runs diff</code> prints all of it.
        </Empty>
      )}
      <button type="button" class="more" onClick={() => setWhole(!isWhole)}>
        {isWhole ? "Show the change" : "Show the whole file"}
      </button>
    </>
  );
}

function WholeFile({ path, route }: { path: string; route: string }): JSX.Element {
  const { data, error } = usePolled<{ content: string }>(route);
  const lines = useMemo(
    () =>
      data?.content
        .replace(/\n$/, "")
        .split("\n")
        .map((text, at) => ({ text, after: at + 1 })),
    [data],
  );
  return lines ? <CodeLines path={path} lines={lines} /> : <Pending error={error} />;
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
