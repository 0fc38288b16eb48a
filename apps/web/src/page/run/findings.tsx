import type { Finding } from "@twokey/core";
import type { JSX } from "preact";
import type { RunPage } from "../../server/run-page.ts";
import { Card, Empty, Sentence, useFirst } from "../parts/layout.tsx";
import { Mark } from "../parts/status.tsx";
import { capital } from "../words.ts";

const SAYS = { pass: "accepts", fail: "vetoes", error: "gave no verdict" };
const NAMES: Record<string, string> = { review: "The reviewer", adjudication: "The adjudicator of the bar" };
const TONES = { low: "idle", medium: "warn", high: "bad", critical: "bad" };

export function FindingList({ findings }: { findings: readonly (Finding & { id?: string })[] }): JSX.Element {
  const [shown, more] = useFirst(findings, 20);
  return (
    <>
      {shown.map(({ id, severity, description, path, owner }) => (
        <div class="row finding">
          <span class={`badge ${TONES[severity]}`}>{capital(severity)}</span>
          <div>
            <p>{description}</p>
            <small class="mono">{[id, path, owner && `task ${owner}`].filter(Boolean).join(" · ")}</small>
          </div>
        </div>
      ))}
      {more}
    </>
  );
}

/** What stands against the latest tree, and what makes the result prove less than it might. */
export function Findings({ run: { review, flags, gates, caveats, criteria } }: { run: RunPage }): JSX.Element {
  const idOf = ({ description }: Finding) => review?.findings.find((one) => one.description === description)?.id;
  // Of a plan's many tasks, only those with something to say.
  const [shown, more] = useFirst(
    gates.filter(({ task, status, findings }) => task === "main" || status !== "pass" || findings.length > 0),
    20,
  );
  return (
    <>
      {criteria.length > 0 && (
        <Card title="Criteria">
          {criteria.map(({ id, text, isMet }) => (
            <div key={id} class="row">
              <Mark status={isMet ? "pass" : "PENDING"} /> {id}: {text}
            </div>
          ))}
        </Card>
      )}
      <Card title="Findings">
        {shown.map((gate) => (
          <>
            <div class="row gate">
              <Mark status={gate.status} />
              <b class="grow">{gateName(gate)}</b>
              <small>{SAYS[gate.status]}</small>
            </div>
            {gate.trouble && <p class="prose">{gate.trouble}</p>}
            <FindingList findings={gate.findings.map((finding) => ({ ...finding, id: idOf(finding) }))} />
          </>
        ))}
        {more}
        {flags.length > 0 && (
          <div class="row gate">
            <Mark status="error" />
            <b class="grow">Flagged by twokey</b>
            <small>each may be innocent</small>
          </div>
        )}
        <FindingList findings={flags} />
        {shown.length + flags.length > 0 && caveats.length > 0 && (
          <div class="row gate">
            <b class="grow">Good to know</b>
          </div>
        )}
        {caveats.map((caveat) => (
          <div key={caveat} class="row finding">
            <span class="badge idle">Caveat</span>
            <p>
              <Sentence text={caveat} />
            </p>
          </div>
        ))}
        {shown.length + flags.length + caveats.length === 0 && (
          <Empty>{review ? "The reviewers found nothing." : "No reviewer has read the latest work."}</Empty>
        )}
      </Card>
    </>
  );
}

export function gateName({ task, gate = "review", by }: RunPage["gates"][number]): string {
  return `${Object.hasOwn(NAMES, gate) ? NAMES[gate] : `The gate ${gate}`}${by ? ` (${by})` : ""}${task === "main" ? "" : ` of ${task}`}`;
}

export function Notes({ run }: { run: RunPage }): JSX.Element {
  const notes = [
    ...run.operatorNotes.map((text) => ({ head: "From you", text, answer: undefined })).reverse(),
    ...run.notes.toReversed().map(({ kind, from, addressee, text, answer }) => ({
      head: `${capital(kind)} from ${from} to ${addressee.replace("@operator", "you").replace("@", "")}`,
      text,
      answer,
    })),
  ];
  const [shown, more] = useFirst(notes, 10);
  return (
    <Card title="Notes">
      {shown.map(({ head, text, answer }) => (
        <div class="note">
          <small>{head}</small>
          <p>{text}</p>
          {answer && <blockquote>{answer}</blockquote>}
        </div>
      ))}
      {more}
      {notes.length === 0 && <Empty>None from you or the agents.</Empty>}
    </Card>
  );
}
