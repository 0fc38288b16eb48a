import type { JSX } from "preact";
import type { RunRow } from "../../server/dashboard.ts";
import { Badge, toneOf } from "../parts/status.tsx";
import { runLink } from "../route.ts";
import { ago, cost, duration, plural, STAGE_WORDS, titleOf } from "../words.ts";

export function RunLine({ run }: { run: RunRow }): JSX.Element {
  const { runId, status, tasks, stage } = run;
  const spent = cost(run.spend);
  const atWork = stage === "tasks" && tasks.running.length > 0 && `Running ${tasks.running.join(", ")}`;
  const doing = status === "RUNNING" && stage ? atWork || STAGE_WORDS[stage].doing : run.reason;
  return (
    <a class="row run-line" href={runLink(runId)}>
      <span>
        <Badge status={run.asks ? "WAITING" : status} />
      </span>
      <span class="lines">
        <b>{titleOf(run)}</b>
        <small title={doing ?? ""}>
          <code>{runId}</code>
          {[run.project, doing].map((part) => part && ` · ${part}`)}
        </small>
      </span>
      <span class="lines progress">
        {tasks.all > 0 ? `${tasks.done} of ${plural(tasks.all, "task")}` : plural(run.iterations, "iteration")}
        {tasks.all > 0 && <progress class={toneOf(status)} max={tasks.all} value={tasks.done} />}
      </span>
      <span class="lines number">
        {spent.amount}
        <small>{spent.detail}</small>
      </span>
      <span class="lines number">
        {duration(run.elapsedMs)}
        <small>{ago(run.startedAt)}</small>
      </span>
    </a>
  );
}
