import type { JSX } from "preact";
import type { RunPage } from "../../server/run-page.ts";
import { Card, Sentence } from "../parts/layout.tsx";
import { Mark } from "../parts/status.tsx";
import { Diff } from "./diff.tsx";
import { Findings } from "./findings.tsx";

/** All that it takes to decide on a result, in the order in which to read it. */
export function Review({ run }: { run: RunPage }): JSX.Element {
  const { summary, evidence, amendments } = run;
  return (
    <>
      {amendments.length > 0 && (
        <Card title="Amended tests" aside={<small>they no longer hold as they were sealed</small>}>
          {amendments.map(({ message }) => (
            <div key={message} class="row">
              <Mark status="error" />
              <p class="grow">{message}</p>
            </div>
          ))}
        </Card>
      )}
      {summary && (
        <Card title="Summary" aside={<small>the worker's own words, not verified</small>}>
          <p class="prose">{summary}</p>
        </Card>
      )}
      {evidence && (
        <Card title="Evidence">
          <div class="row">
            <Mark status={evidence.level === "shown" ? "pass" : "PENDING"} />
            <p class="grow">
              <Sentence text={evidence.message} />
            </p>
          </div>
        </Card>
      )}
      <Findings run={run} />
      <Diff run={run} task="main" />
    </>
  );
}
