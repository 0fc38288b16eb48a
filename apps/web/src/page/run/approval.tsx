import type { ApprovalPreview } from "@twokey/core/internal";
import type { Response } from "@twokey/runs/internal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Action } from "../hooks.ts";
import { Field, Form } from "../parts/form.tsx";
import { Icon } from "../parts/icon.tsx";
import { Alert, Card, Fold, Sentence, useFirst } from "../parts/layout.tsx";
import { CodeLines } from "./code-lines.tsx";
import { linesOf } from "./diff.tsx";

const REFUSED = "The operator has refused what you asked leave for. Meet the goal without it.";
const NOT_SET_ASIDE = "The operator has refused to set the failing tests aside. Make them pass.";

/** The changes to protected tests that only a person can allow, and their diff. */
export function Approval({
  preview: { task, proposals, diff, summary },
  action,
  respond,
}: {
  preview: ApprovalPreview;
  action: Action;
  respond(response: Response): void;
}): JSX.Element {
  const [isRefusing, setRefusing] = useState(false);
  const refuse = ({ why = "" }) =>
    respond({ kind: "feedback", text: `${diff === "" ? NOT_SET_ASIDE : REFUSED} ${why}`.trim() });
  const [shown, more] = useFirst(proposals, 30);
  return (
    <Card
      title={`${diff === "" ? "Set these failures aside" : "Approve these changes to tests"}${task ? ` for ${task}` : ""}`}
    >
      {shown.map(({ id, message }) => (
        <p key={id} class="callout warn">
          <Sentence text={message} />
        </p>
      ))}
      {more}
      {summary && (
        <Fold summary="What the worker says, which is not verified" isOpen>
          <p class="prose">{summary}</p>
        </Fold>
      )}
      {diff
        .split(/^(?=diff --git )/m)
        .filter(Boolean)
        .map((patch) => {
          const path = / "?b\/(.*?)"?$/m.exec(patch)?.[1] ?? "";
          return (
            <Fold key={path} summary={<code>{path}</code>} isOpen>
              <CodeLines path={path} lines={linesOf(patch)} />
            </Fold>
          );
        })}
      {isRefusing && (
        <Form action={action} submit="Send it back" onSubmit={refuse} onCancel={() => setRefusing(false)}>
          <Field name="why" label="Why not" hint="for the worker, if you like" rows={2} />
        </Form>
      )}
      {!isRefusing && (
        <div class="sealing">
          <Alert text={action.error} />
          <div class="buttons">
            <small class="grow">An approval covers what is shown here, and no later edit.</small>
            <button type="button" disabled={action.isBusy} onClick={() => setRefusing(true)}>
              Refuse
            </button>
            <button type="button" class="primary" disabled={action.isBusy} onClick={() => respond({ kind: "approve" })}>
              <Icon name="key" /> Approve
            </button>
          </div>
        </div>
      )}
    </Card>
  );
}
