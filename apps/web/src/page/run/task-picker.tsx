import type { JSX } from "preact";
import type { RunPage } from "../../server/run-page.ts";
import { Sentence } from "../parts/layout.tsx";
import { Badge } from "../parts/status.tsx";
import { runLink } from "../route.ts";

export interface OfTask {
  run: RunPage;
  task: string;
}

export function TaskPicker({ run, tab, task }: OfTask & { tab: string }): JSX.Element {
  const chosen = run.graph.find(({ id }) => id === task);
  const onChange = (id: string) => {
    location.hash = runLink(run.runId, tab, id);
  };
  return (
    <>
      <div class="picker">
        <select aria-label="Task" value={task} onChange={(event) => onChange(event.currentTarget.value)}>
          <option value="main">{tab === "diff" ? "The whole run" : "Acceptance"}</option>
          {run.graph.map(({ id }) => id !== "main" && <option key={id}>{id}</option>)}
        </select>
        {chosen && <Badge status={chosen.status} />}
        <small>{chosen?.goal}</small>
      </div>
      {chosen?.remarks.map((remark) => (
        <p key={remark} class="callout warn">
          <Sentence text={remark} />
        </p>
      ))}
    </>
  );
}
