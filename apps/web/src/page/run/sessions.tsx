import type { SessionSummary } from "@twokey/runs/internal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SessionPage } from "../../server/run-page.ts";
import { withQuery } from "../api.ts";
import { usePolled } from "../hooks.ts";
import { Alert, Card, Empty, Fold, Pending, useFirst } from "../parts/layout.tsx";
import { Mark } from "../parts/status.tsx";
import { capital, duration, plural } from "../words.ts";
import type { OfTask } from "./task-picker.tsx";

/** A task's calls to agents. While the run is live, it follows the newest until one is chosen. */
export function Sessions({ run, task }: OfTask): JSX.Element {
  const isLive = run.status === "RUNNING";
  const route = withQuery(`/runs/${run.runId}/calls`, { task });
  const { data, error } = usePolled<SessionSummary[]>(route, { everyMs: isLive ? 1500 : undefined });
  const [chosen, choose] = useState<string>();
  const [calls, more] = useFirst(data?.toReversed() ?? [], 30);
  if (!data) return <Pending error={error} />;
  const winner = run.turns.findLast((turn) => turn.task === task)?.winner?.candidate;
  const worker = isLive
    ? undefined
    : data.findLast(({ role, seat }) => role === "worker" && (!winner || seat === winner));
  const call = data.find(({ id }) => id === chosen) ?? worker ?? calls[0];
  if (!call)
    return <Empty>No agent has been called for this task.{run.graph.length > 1 && " Choose another above."}</Empty>;
  const statusOf = ({ status }: SessionSummary) => {
    if (status === "unfinished" || status === "cancelled")
      return isLive && status === "unfinished" ? "RUNNING" : "INTERRUPTED";
    return status === "completed" ? "DONE" : status === "unknown" ? "PENDING" : "FAILED";
  };
  return (
    <div class="sessions">
      <nav class="card" aria-label="Calls">
        {calls.map((one) => (
          <button key={one.id} type="button" class="row" aria-pressed={one === call} onClick={() => choose(one.id)}>
            <Mark status={statusOf(one)} />
            <span class="lines">
              <b>{nameOf(one)}</b>
              <small>
                {new Date(one.startedAt).toLocaleTimeString()}
                {one.endedAt && ` · ${duration(one.endedAt - one.startedAt)}`}
              </small>
            </span>
          </button>
        ))}
        {more}
      </nav>
      <Card title={nameOf(call)} aside={<small>{[call.harness, call.model].filter(Boolean).join(" · ")}</small>}>
        <Session key={call.id} runId={run.runId} call={call.id} isLive={statusOf(call) === "RUNNING"} />
      </Card>
    </div>
  );
}

function nameOf({ role, iteration, seat, gate }: SessionSummary): string {
  const which = [gate !== "review" && gate, iteration && `iteration ${iteration}`, seat && `#${seat}`];
  return [capital(role), ...which].filter(Boolean).join(", ");
}

function Session({ runId, call, isLive }: { runId: string; call: string; isLive: boolean }): JSX.Element {
  const route = withQuery(`/runs/${runId}/session`, { call });
  const { data, error } = usePolled<SessionPage>(route, { everyMs: isLive ? 1000 : undefined });
  if (!data) return <Pending error={error} />;
  const { prompt, events, reply, raw, omitted, role, status } = data;
  const said = events.flatMap((event) => (event.type === "message" ? event.text : []));
  const isNew = reply && !said.join("\n").includes(reply.trim());
  const silence =
    role === "author" && status !== "completed"
      ? "An author's words are shown once it has finished, as they may hold held-out tests."
      : "The agent has said nothing.";
  return (
    <>
      {prompt && (
        <Fold summary="Prompt">
          <pre class="log">{prompt}</pre>
        </Fold>
      )}
      <div class="turns">
        {omitted > 0 && <small>{plural(omitted, "earlier event")} left out</small>}
        {events.map((event) => {
          if (event.type === "message") return <p>{event.text}</p>;
          if (event.type === "omitted") return <small>{plural(event.count, "event")} left out</small>;
          return (
            event.type === "tool" && (
              <div class="tool">
                <b>{event.isDenied ? `${event.name} (denied)` : event.name}</b> {event.detail}
              </div>
            )
          );
        })}
        {isNew && <p>{reply}</p>}
        {events.length === 0 && !reply && !raw && <small>{silence}</small>}
        <Alert text={data.detail} />
      </div>
      {raw && <pre class="log">{raw}</pre>}
    </>
  );
}
