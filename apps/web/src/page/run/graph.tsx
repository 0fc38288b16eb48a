import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RunPage, TaskRow } from "../../server/run-page.ts";
import { Card, useFirst } from "../parts/layout.tsx";
import { Mark, toneOf } from "../parts/status.tsx";
import { runLink } from "../route.ts";
import { capital, plural, STAGE_WORDS } from "../words.ts";
import { layOut } from "./graph-layout.ts";

/** Past this, edges are a tangle, and the tasks are listed with those that need attention first. */
const MOST_DRAWN = 40;
const URGENCY = ["FAILED", "ABORTED", "RUNNING", "INTERRUPTED", "PENDING", "DONE"];

export function Graph({ run }: { run: RunPage }): JSX.Element {
  const { done, all } = run.tasks;
  return (
    <Card title="Tasks" aside={<small>{`${done} of ${all} done`}</small>}>
      {run.graph.length <= MOST_DRAWN ? <Drawing run={run} /> : <Tiles run={run} />}
    </Card>
  );
}

function Drawing({ run }: { run: RunPage }): JSX.Element {
  const { size, nodes, edges, width, height } = useMemo(() => layOut(run.graph), [run.graph]);
  return (
    <div class="graph">
      <div style={{ width, height }}>
        <svg width={width} height={height} aria-hidden="true">
          {edges.map(({ path, isMet }) => (
            <path key={path} d={path} class={isMet ? "met" : ""} />
          ))}
        </svg>
        {nodes.map(({ task, left, top }) => (
          <Node key={task.id} runId={run.runId} task={task} place={{ left, top, ...size }} />
        ))}
      </div>
    </div>
  );
}

function Tiles({ run }: { run: RunPage }): JSX.Element {
  const [tasks, more] = useFirst(
    run.graph.toSorted((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status)),
    MOST_DRAWN,
  );
  return (
    <>
      <div class="tiles">
        {tasks.map((task) => (
          <Node key={task.id} runId={run.runId} task={task} />
        ))}
      </div>
      {more}
    </>
  );
}

function Node({ runId, task, place }: { runId: string; task: TaskRow; place?: Record<string, number> }): JSX.Element {
  const { id, status, stage, iterations, machine, redone } = task;
  const settled =
    status === "DONE" && iterations > 0
      ? redone.length > 0
        ? "Done again"
        : plural(iterations, "iteration")
      : capital(status);
  return (
    <a
      class={`node ${toneOf(status)}`}
      style={place}
      href={runLink(runId, "checks", id)}
      title={`${id}${machine ? `, on ${machine}` : ""}: ${task.goal}`}
    >
      <Mark status={status} />
      <span class="lines">
        <b class="tail">
          <bdi>{id === "main" ? "Acceptance" : id}</bdi>
        </b>
        <small>
          {status === "RUNNING" && stage ? STAGE_WORDS[stage].doing : settled}

          {machine && ` on ${machine}`}
        </small>
      </span>
    </a>
  );
}
