import type { Response } from "@twokey/runs/internal";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Asking } from "../../server/asking.ts";
import { type Action, useAction } from "../hooks.ts";
import { Field, Form } from "../parts/form.tsx";
import { Icon } from "../parts/icon.tsx";
import { Alert, Card, Sentence } from "../parts/layout.tsx";
import { Approval } from "./approval.tsx";
import { OutlineView } from "./outline.tsx";

interface Answering {
  action: Action;
  respond(response: Response): void;
}

/** What the run waits for: a Seal, an approval, or the answer to an agent's question. */
export function Decision({
  runId,
  asking,
  onChange,
}: {
  runId: string;
  asking: Asking;
  onChange(): void;
}): JSX.Element {
  const action = useAction();
  const respond = (response: Response) =>
    action.send(`/runs/${runId}/respond`, { question: asking.id, response }).then(onChange);
  return (
    <div class="decision">
      {asking.kind === "note" ? (
        <Card title={asking.task === "main" ? "The worker has a question" : `${asking.task} has a question`}>
          <p class="prose">{asking.text}</p>
          <Form action={action} submit="Answer" onSubmit={({ text = "" }) => respond({ kind: "answer", text })}>
            <Field name="text" label="Your answer" rows={3} required />
          </Form>
        </Card>
      ) : asking.kind === "amendments" ? (
        <Approval preview={asking} action={action} respond={respond} />
      ) : (
        <SealStation asking={asking} action={action} respond={respond} />
      )}
    </div>
  );
}

function SealStation({
  asking,
  action,
  respond,
}: Answering & { asking: Exclude<Asking, { kind: "note" | "amendments" }> }): JSX.Element {
  const { kind, outline, editable, takesFeedback, task } = asking;
  const [writing, setWriting] = useState<"edit" | "feedback">();
  const form = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (writing) form.current?.querySelector("textarea")?.focus();
  }, [writing]);
  const button = (label: string, onClick: () => void) => (
    <button type="button" disabled={action.isBusy} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <Card
      title={`${kind === "commands" ? "Run these commands" : `Seal this ${kind}`}${task ? ` for ${task}` : ""}`}
      aside={<code title={outline.hash}>{outline.hash.slice(0, 12)}</code>}
    >
      {writing !== "edit" && <OutlineView outline={outline} />}
      {outline.warnings.map((warning) => (
        <p key={warning} class="callout warn">
          <Sentence text={warning} />
        </p>
      ))}
      <div ref={form} class={writing ? "" : "sealing"}>
        {writing ? (
          <Form
            action={action}
            submit={writing === "edit" ? "Save and review" : "Send feedback"}
            onSubmit={({ text = "" }) => respond({ kind: writing, text })}
            onCancel={() => setWriting(undefined)}
          >
            {writing === "edit" ? (
              <Field name="text" label={`${kind}.yml`} initial={editable} rows={20} isCode required />
            ) : (
              <Field name="text" label="Feedback" hint="for the next draft" rows={4} required />
            )}
          </Form>
        ) : (
          <>
            <Alert text={action.error} />
            <div class="buttons">
              <small class="grow">
                {kind !== "commands" && "Once it is sealed, no agent, note or resume can change it."}
              </small>
              {button("Reject", () => respond({ kind: "reject" }))}
              {takesFeedback && button("Feedback", () => setWriting("feedback"))}
              {editable !== undefined && button("Edit", () => setWriting("edit"))}
              <button
                type="button"
                class="primary"
                disabled={action.isBusy}
                onClick={() => respond({ kind: "approve" })}
              >
                <Icon name="key" /> Approve
              </button>
            </div>
          </>
        )}
      </div>
    </Card>
  );
}
