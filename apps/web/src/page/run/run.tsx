import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { RunPage } from "../../server/run-page.ts";
import { useNow, usePolled, useTitle } from "../hooks.ts";
import { Alert, Card, Empty, Fold, Pending } from "../parts/layout.tsx";
import { Badge } from "../parts/status.tsx";
import { type Route, runLink } from "../route.ts";
import { ago, capital, duration, plural, titleOf } from "../words.ts";
import { Checks } from "./checks.tsx";
import { Controls } from "./controls.tsx";
import { Decision } from "./decision.tsx";
import { Diff } from "./diff.tsx";
import { Findings, Notes } from "./findings.tsx";
import { Graph } from "./graph.tsx";
import { Outcome } from "./outcome.tsx";
import { OutlineView } from "./outline.tsx";
import { Pipeline } from "./pipeline.tsx";
import { Review } from "./review.tsx";
import { Sessions } from "./sessions.tsx";
import { Spend } from "./spend.tsx";
import { Redone, Rounds, Trouble } from "./story.tsx";
import { TaskPicker } from "./task-picker.tsx";
import { Timeline } from "./timeline.tsx";

const OF_A_TASK = new Map([
  ["checks", Checks],
  ["diff", Diff],
  ["session", Sessions],
]);
const TABS = ["review", "overview", ...OF_A_TASK.keys(), "contract"];
const LONGEST_TITLE = 160;

export function Run({ runId, ...chosen }: Pick<Route, "tab" | "task"> & { runId: string }): JSX.Element {
  // It is settled once, so that the page does not change under a reader when the run ends.
  const usualTab = useRef<string>();
  const [version, setVersion] = useState(0);
  const refresh = () => setVersion((old) => old + 1);
  const { data: run, error } = usePolled<RunPage>(`/runs/${runId}`, { everyMs: 700, version });
  const isTicking = run?.status === "RUNNING" && run.stage !== "seal" && !error;
  const now = useNow(isTicking);
  useTitle(run ? `${run.asking ? "Needs you" : capital(run.status)}: ${titleOf(run).slice(0, 60)}` : "twokey");
  if (!run) return <Pending error={error} />;

  usualTab.current ??= run.status === "DONE" ? "review" : "overview";
  const { tab = usualTab.current, task = run.focus } = chosen;
  const elapsedMs = run.elapsedMs + (isTicking ? Math.max(0, now - run.updatedAt) : 0);
  const title = titleOf(run).slice(0, LONGEST_TITLE);
  const facts = [
    run.project,
    run.branch,
    run.agent,
    plural(run.iterations, "iteration"),
    duration(elapsedMs),
    ago(run.startedAt),
  ];
  const OfTask = OF_A_TASK.get(tab);
  // Before its first Seal, a run has nothing else to show.
  const isBare = run.asking && run.outlines.length === 0;
  return (
    <>
      <Alert text={error?.message} />
      <header class="run-head">
        <div>
          <h1>{title}</h1>
          <p class="meta">
            <span role="status">
              <Badge status={run.asking ? "WAITING" : run.status} />
            </span>
            {facts.filter(Boolean).join("  ·  ")}
          </p>
        </div>
        <Controls run={run} onChange={refresh} />
      </header>
      {run.goal && run.goal.trim() !== title && (
        <div class="card">
          <Fold summary="The whole goal">
            <p class="prose">{run.goal}</p>
          </Fold>
        </div>
      )}
      {run.graph.length > 0 && <Pipeline run={run} />}
      {run.asking && <Decision key={run.asking.id} runId={runId} asking={run.asking} onChange={refresh} />}
      {run.status !== "RUNNING" && <Outcome run={run} onChange={refresh} />}
      {run.graph.length > 0 && !isBare && (
        <>
          <nav class="tabs" aria-label="Views of the run">
            {TABS.map((name) => (
              <a key={name} href={runLink(runId, name, chosen.task)} aria-current={name === tab ? "page" : undefined}>
                {capital(name)}
              </a>
            ))}
          </nav>
          {OfTask && run.graph.length > 1 && <TaskPicker run={run} tab={tab} task={task} />}
          {OfTask && <OfTask key={task} run={run} task={task} />}
          {tab === "contract" && <Sealed run={run} />}
          {tab === "review" && <Review run={run} />}
          {!OfTask && tab !== "contract" && tab !== "review" && <Overview run={run} elapsedMs={elapsedMs} />}
        </>
      )}
    </>
  );
}

function Overview({ run, elapsedMs }: { run: RunPage; elapsedMs: number }): JSX.Element {
  return (
    <div class="overview">
      <div class="stack">
        <Trouble run={run} />
        {run.graph.length > 1 && <Graph run={run} />}
        <Redone run={run} />
        <Rounds run={run} />
        <Timeline run={run} elapsedMs={elapsedMs} />
        <Findings run={run} />
      </div>
      <div class="stack">
        <Spend run={run} />
        <Notes run={run} />
      </div>
    </div>
  );
}

function Sealed({ run }: { run: RunPage }): JSX.Element {
  if (run.outlines.length === 0) return <Empty>Nothing is sealed yet.</Empty>;
  return (
    <>
      {run.outlines.map((outline) => (
        <Card
          key={outline.kind}
          title={`Sealed ${outline.kind}`}
          aside={<code title={outline.hash}>{outline.hash.slice(0, 12)}</code>}
        >
          <OutlineView outline={outline} />
        </Card>
      ))}
    </>
  );
}
