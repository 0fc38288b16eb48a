import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RunPage } from "../../server/run-page.ts";
import { useAction } from "../hooks.ts";
import { Dialog, Form } from "../parts/form.tsx";
import { Alert, Sentence } from "../parts/layout.tsx";
import { toneOf } from "../parts/status.tsx";

const DEEDS = {
  apply: "Apply to your folder",
  commit: "Commit",
  pr: "Open a pull request",
  undo: "Undo",
  redo: "Put it back",
};

/** Why a run ended, the next step, and what can be done with its work. */
export function Outcome({ run, onChange }: { run: RunPage; onChange(): void }): JSX.Element | null {
  const { runId, status, verdict, next, deeds, delivery, asking } = run;
  const [isCopied, setCopied] = useState(false);
  const [isPublishing, setPublishing] = useState(false);
  const action = useAction();
  const take = async (deed: string, body = {}) => {
    if (await action.send(`/runs/${runId}/take/${deed}`, body)) setPublishing(false);
    onChange();
  };
  const { advice, command } = next;
  const url = delivery?.pullRequest?.url;
  // The question is on the page already, with the way to answer it.
  if (asking) return null;
  return (
    <section class={`callout outcome ${toneOf(status)}`} aria-label="Outcome">
      <b>
        <Sentence text={verdict} />
      </b>
      <p>
        <Sentence text={advice} />
      </p>
      {url && /^https?:/.test(url) && (
        <a class="link" href={url} target="_blank" rel="noreferrer">
          {url}
        </a>
      )}
      {command && (
        <div class="buttons paste">
          <pre class="command">{command}</pre>
          <button type="button" onClick={() => navigator.clipboard.writeText(command).then(() => setCopied(true))}>
            {isCopied ? "Copied" : "Copy"}
          </button>
        </div>
      )}
      {!isPublishing && <Alert text={action.error ?? delivery?.error ?? undefined} />}
      {deeds.length > 0 && (
        <div class="buttons">
          {deeds.map((deed, place) => (
            <button
              key={deed}
              type="button"
              class={place === 0 && status === "DONE" && deed !== "undo" ? "primary" : ""}
              disabled={action.isBusy}
              onClick={() => (deed === "pr" ? setPublishing(true) : take(deed))}
            >
              {deed === "apply" && status !== "DONE" ? "Apply it unverified" : DEEDS[deed]}
            </button>
          ))}
        </div>
      )}
      {isPublishing && (
        <Dialog title={DEEDS.pr} isBusy={action.isBusy} onClose={() => setPublishing(false)}>
          <Form
            action={action}
            submit="Push and open it"
            onSubmit={({ unpushed }) => take("pr", { withUnpushed: !!unpushed })}
            onCancel={() => setPublishing(false)}
          >
            <p>This commits the run's change, pushes it to a branch of its own, and opens a pull request through gh.</p>
            <label class="choice">
              <input type="checkbox" name="unpushed" /> Also publish the commits under it that you have not pushed
            </label>
          </Form>
        </Dialog>
      )}
    </section>
  );
}
