import type { JSX } from "preact";
import type { RunPage } from "../../server/run-page.ts";
import { Card, Sentence, useFirst } from "../parts/layout.tsx";
import { Mark } from "../parts/status.tsx";
import { runLink } from "../route.ts";
import { Failing } from "./checks.tsx";
import { gateName } from "./findings.tsx";

/** What a stopped run was stopped by: its failing tests, or whoever vetoed it. */
export function Trouble({ run: { runId, status, focus, red, gates } }: { run: RunPage }): JSX.Element | null {
  const vetoes = gates.filter((gate) => gate.task === focus && gate.status === "fail");
  if (status === "DONE" || status === "RUNNING" || (!red && vetoes.length === 0)) return null;
  return (
    <Card
      title={focus === "main" ? "What is red" : `What is red in ${focus}`}
      aside={
        <a class="link" href={runLink(runId, "checks", focus)}>
          Full output
        </a>
      }
    >
      {red && (
        <div class="row">
          <Mark status={red.status} />
          <p class="grow">
            <Sentence text={red.message} />
          </p>
        </div>
      )}
      {red && <Failing rung={red} />}
      {vetoes.map((gate) => (
        <div class="row">
          <Mark status="fail" />
          <p class="grow">
            {gateName(gate)} vetoed it: {gate.findings[0]?.description}
          </p>
        </div>
      ))}
    </Card>
  );
}

export function Redone({ run: { runId, graph } }: { run: RunPage }): JSX.Element | null {
  const [rows, more] = useFirst(
    graph.flatMap(({ id, redone }) => redone.map((why) => ({ id, why }))),
    10,
  );
  if (rows.length === 0) return null;
  return (
    <Card title="Done again">
      {rows.map(({ id, why }) => (
        <a class="row" href={runLink(runId, "diff", id)}>
          <p class="grow">
            <b>{id}</b> was done again, on top of the other work. <Sentence text={why} />
          </p>
        </a>
      ))}
      {more}
    </Card>
  );
}

/** The winner of each round of best-of-N. */
export function Rounds({ run: { runId, turns } }: { run: RunPage }): JSX.Element | null {
  const [rounds, more] = useFirst(
    turns.filter(({ winner }) => winner),
    10,
  );
  if (rounds.length === 0) return null;
  return (
    <Card title="Winners">
      {rounds.map(({ task, iteration, winner }) => (
        <a class="row" href={runLink(runId, "session", task)}>
          <p class="grow">
            {task !== "main" && `${task}: `}Round {iteration} went to <b>candidate {winner?.candidate}</b> of{" "}
            {winner?.of}, as {winner?.why}.
          </p>
        </a>
      ))}
      {more}
    </Card>
  );
}
