import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { QueueItemRow } from "../../server/host.ts";
import { withQuery } from "../api.ts";
import { useAction, usePolled, useTitle } from "../hooks.ts";
import { Field, Form } from "../parts/form.tsx";
import { Alert, Card, Empty, Pending } from "../parts/layout.tsx";
import { Badge } from "../parts/status.tsx";
import { queueLink, runLink } from "../route.ts";
import { cost, plural, titleOf } from "../words.ts";

export function Queue({ file }: { file: string }): JSX.Element {
  const action = useAction();
  useTitle("Queue");
  const show = ({ file: chosen = "" }, form: HTMLFormElement) => {
    form.reset();
    location.hash = queueLink(chosen.trim());
  };
  return (
    <>
      <h1>Queue</h1>
      {file && <Items file={file} />}
      <div class="card">
        <Form action={action} submit="Show" onSubmit={show}>
          <Field
            name="file"
            label={file ? "Another list" : "Its list"}
            hint="to start one, press New run"
            placeholder="TODO.md"
            required
          />
        </Form>
      </div>
    </>
  );
}

function Items({ file }: { file: string }): JSX.Element {
  const [version, setVersion] = useState(0);
  const { data, error } = usePolled<QueueItemRow[]>(withQuery("/queue", { file }), { everyMs: 2000, version });
  const action = useAction();
  useEffect(() => localStorage.setItem("queue", file), [file]);
  if (!data) return <Pending error={error} />;

  const done = data.filter(({ status }) => status === "DONE");
  const ids = done.flatMap(({ runId, command }) => (command && runId) || []);
  const takeAll = () => action.send("/apply", { ids }).then(() => setVersion(version + 1));
  return (
    <Card title={file} aside={<small>{`${done.length} of ${data.length} done`}</small>}>
      {data.map((item) => (
        <Item key={item.goal} item={item} />
      ))}
      {data.length === 0 && <Empty>Every item is ticked.</Empty>}
      {ids.length > 0 && (
        <div class="sealing">
          <Alert text={action.error} />
          <div class="buttons">
            <small class="grow">They are merged and checked together, and applied only if that is green.</small>
            <button type="button" class="primary" disabled={action.isBusy} onClick={takeAll}>
              Apply {plural(ids.length, "change")}
            </button>
          </div>
        </div>
      )}
    </Card>
  );
}

function Item({ item }: { item: QueueItemRow }): JSX.Element {
  const { runId, status, reason, error, branch, pullRequest, evidence, spend, command } = item;
  const needsPerson = reason?.code === "needs-approval" || reason?.code === "blocked";
  const detail = error ?? reason?.message ?? pullRequest ?? branch;
  return (
    <a class="row run-line" href={runId ? runLink(runId) : undefined}>
      <span>
        <Badge status={needsPerson ? "WAITING" : status} />
      </span>
      <span class="lines">
        <b>{titleOf(item)}</b>
        <small title={detail ?? ""}>{detail}</small>
      </span>
      <span class="lines progress">
        {status === "DONE" && (evidence?.level === "shown" ? "Shown by tests" : "Reviewed only")}
      </span>
      <span class="lines number">{spend && cost(spend).amount}</span>
      <span class="lines number">
        <small>{status === "DONE" && !command && "Applied"}</small>
      </span>
    </a>
  );
}
