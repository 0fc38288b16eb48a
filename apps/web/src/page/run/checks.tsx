import type { RunView } from "@twokey/runs/internal";
import type { JSX } from "preact";
import type { Verdicts } from "../../server/run-page.ts";
import { withQuery } from "../api.ts";
import { usePolled } from "../hooks.ts";
import { Card, Empty, Fold, Pending, Sentence } from "../parts/layout.tsx";
import { Badge, Mark } from "../parts/status.tsx";
import { duration, plural } from "../words.ts";
import { FindingList } from "./findings.tsx";
import type { OfTask } from "./task-picker.tsx";

type Verdict = Verdicts["verdicts"][number];
type Rung = Verdict["rungs"][number];

/** Every ladder and review of a task, newest first. */
export function Checks({ run, task }: OfTask): JSX.Element {
  const route = withQuery(`/runs/${run.runId}/verdicts`, { task });
  const { data, error } = usePolled<Verdicts>(route, { version: run.events });
  if (!data) return <Pending error={error} />;
  if (data.verdicts.length === 0) return <Empty>No check has run for this task yet.</Empty>;
  const hasWon = ({ iteration, candidate }: Verdict) =>
    candidate !== undefined &&
    run.turns.some(
      (turn) => turn.task === task && turn.iteration === iteration && turn.winner?.candidate === candidate,
    );
  const hasLost = (verdict: Verdict) => verdict.candidate !== undefined && !hasWon(verdict);
  const verdicts = data.verdicts.toSorted(
    (a, b) => b.iteration - a.iteration || Number(hasLost(a)) - Number(hasLost(b)),
  );
  return (
    <>
      {" "}
      {verdicts.map((verdict, place) => (
        <Card
          key={verdict.number}
          title={titleOf(verdict)}
          aside={
            <span class="buttons">
              {hasWon(verdict) && <span class="badge live">Winner</span>}
              <Badge status={verdict.status} />
            </span>
          }
        >
          {verdict.omittedRungs > 0 && <Empty>{plural(verdict.omittedRungs, "earlier rung")} passed.</Empty>}
          {verdict.rungs.map((rung) => (
            <Fold
              isOpen={place === 0 && rung.status !== "pass"}
              summary={
                <>
                  <Mark status={rung.status} />
                  <span class="grow">
                    <Sentence text={rung.message} />
                  </span>
                  <small>{duration(rung.durationMs)}</small>
                </>
              }
            >
              <Failing rung={rung} />
              {rung.log ? <Log runId={run.runId} log={rung.log} rung={rung} /> : <Excerpt rung={rung} />}
            </Fold>
          ))}
          <FindingList findings={verdict.findings} />
          {verdict.rungs.length + verdict.findings.length === 0 && <Empty>{verdict.trouble ?? "No findings."}</Empty>}
        </Card>
      ))}
      {data.omitted > 0 && <Empty>{plural(data.omitted, "earlier result")} not shown.</Empty>}
    </>
  );
}

export function Failing({ rung: { failing, unnamed } }: { rung: Rung }): JSX.Element | null {
  if (failing.length === 0) return null;
  return <p class="callout bad">{[...failing, ...(unnamed > 0 ? [`and ${unnamed} more`] : [])].join("\n")}</p>;
}

function titleOf({ kind, iteration, candidate, gate }: Verdict): string {
  if (kind === "baseline") return "Baseline, before any work";
  const what = gate && gate !== "review" ? `${kind} by ${gate}` : kind;
  return `${iteration > 0 ? `Iteration ${iteration}` : "Before any turn"}${candidate ? `, candidate ${candidate}` : ""}: ${what}`;
}

function Log({ runId, log, rung }: { runId: string; log: string; rung: Rung }): JSX.Element {
  const { data, error } = usePolled<Awaited<ReturnType<RunView["output"]>>>(withQuery(`/runs/${runId}/log`, { log }));
  // The run's own log keeps an excerpt, should the file be gone.
  if (!data) return error && rung.output ? <Excerpt rung={rung} /> : <Pending error={error} />;
  const gap = data.omitted > 0 ? `\n\n… ${plural(data.omitted, "byte")} left out …\n\n` : "";
  return <Output text={data.head + gap + data.tail} />;
}

function Excerpt({ rung: { kind, output } }: { rung: Rung }): JSX.Element {
  if (kind === "holdout") return <Empty>The output of held-out tests is never shown.</Empty>;
  return <Output text={output ? output.stdout + output.stderr : ""} />;
}

function Output({ text }: { text: string }): JSX.Element {
  return text.trim() === "" ? <Empty>It printed nothing.</Empty> : <pre class="log">{text}</pre>;
}
