import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RunPage } from "../../server/run-page.ts";
import { Sentence } from "../parts/layout.tsx";
import { toneOf } from "../parts/status.tsx";

/** Why a run ended, and the next step. */
export function Outcome({ run: { status, reason, next } }: { run: RunPage }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  const { advice, command } = next;
  return (
    <section class={`callout outcome ${toneOf(status)}`} aria-label="Outcome">
      <b>
        <Sentence text={reason ?? "The checks passed and no reviewer vetoed, on the same tree."} />
      </b>
      <p>
        <Sentence text={advice} />
      </p>
      {command && (
        <div class="buttons">
          <pre class="command">{command}</pre>
          <button type="button" onClick={() => navigator.clipboard.writeText(command).then(() => setCopied(true))}>
            {isCopied ? "Copied" : "Copy"}
          </button>
        </div>
      )}
    </section>
  );
}
