import type { JSX } from "preact";
import type { RunPage } from "../../server/run-page.ts";
import { Card, Empty, useFirst } from "../parts/layout.tsx";
import { runLink } from "../route.ts";
import { duration, plural, STAGE_WORDS } from "../words.ts";

const LEGEND = ["compile", "prepare", "work", "verify", "review"] as const;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

type Span = RunPage["spans"][number];

export function Timeline({ run, elapsedMs }: { run: RunPage; elapsedMs: number }): JSX.Element {
  const lengthOf = ({ start, end = elapsedMs }: Span) => end - start;
  const spans = run.spans.filter((span) => lengthOf(span) > 0);
  const lanes = new Map<string, Span[]>();
  for (const span of spans) {
    const task = span.task !== "main" ? span.task : run.tasks.all > 0 ? "Acceptance" : "Goal";
    const name = span.candidate ? `${task === "Goal" ? "Candidate" : task} #${span.candidate}` : task;
    lanes.set(name, [...(lanes.get(name) ?? []), span]);
  }
  const [shown, more] = useFirst(
    [...lanes].sort(([a], [b]) => Number(a === "Acceptance") - Number(b === "Acceptance")),
    25,
  );
  const share = (ms: number) => `${(100 * ms) / elapsedMs}%`;
  const legend = (
    <ul class="legend">
      {LEGEND.filter((stage) => spans.some((span) => span.stage === stage)).map((stage) => (
        <li key={stage} class={`stage-${stage}`}>
          {stage === "prepare" ? "Prepare, land" : STAGE_WORDS[stage].name}
        </li>
      ))}
    </ul>
  );
  return (
    <Card title="Timeline" aside={legend}>
      {spans.length === 0 ? (
        <Empty>No work has begun.</Empty>
      ) : (
        <div class="timeline">
          {shown.map(([name, own]) => (
            <a key={name} class="lane" href={runLink(run.runId, "session", own[0]?.task)}>
              <span class="tail" title={name}>
                <bdi>{name}</bdi>
              </span>
              <span class="track">
                {own.map((span) => (
                  <span
                    key={`${span.stage}${span.start}`}
                    class={`stage-${span.stage}`}
                    title={`${STAGE_WORDS[span.stage].name}, ${duration(lengthOf(span))}`}
                    style={{ left: share(span.start), width: share(lengthOf(span)) }}
                  />
                ))}
              </span>
            </a>
          ))}
          <div class="lane">
            <span />
            <small class="axis">
              {TICKS.map((tick) => (
                <span key={tick}>{tick === 0 ? "0" : duration(tick * elapsedMs)}</span>
              ))}
            </small>
          </div>
        </div>
      )}
      {more}
      {run.omittedSpans > 0 && <Empty>{plural(run.omittedSpans, "early step")} not drawn.</Empty>}
    </Card>
  );
}
