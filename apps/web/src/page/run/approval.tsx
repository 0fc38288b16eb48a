import type { ApprovalPreview } from "@twokey/core/internal";
import type { JSX } from "preact";
import type { Action } from "../hooks.ts";
import { Icon } from "../parts/icon.tsx";
import { Alert, Card, Fold, Sentence, useFirst } from "../parts/layout.tsx";
import { CodeLines } from "./code-lines.tsx";
import { linesOf } from "./diff.tsx";

/** The changes to protected tests that only a person can allow, and their diff. */
export function Approval({
  preview: { task, proposals, diff, summary },
  action,
  decide,
}: {
  preview: ApprovalPreview;
  action: Action;
  decide(isApproved: boolean): void;
}): JSX.Element {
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
      <div class="sealing">
        <Alert text={action.error} />
        <div class="buttons">
          <small class="grow">An approval covers what is shown here, and no later edit.</small>
          <button type="button" disabled={action.isBusy} onClick={() => decide(false)}>
            Refuse
          </button>
          <button type="button" class="primary" disabled={action.isBusy} onClick={() => decide(true)}>
            <Icon name="key" /> Approve
          </button>
        </div>
      </div>
    </Card>
  );
}
