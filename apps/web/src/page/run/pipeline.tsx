import type { JSX } from "preact";
import type { RunPage } from "../../server/run-page.ts";
import { Icon } from "../parts/icon.tsx";
import { Mark, toneOf } from "../parts/status.tsx";
import { STAGE_WORDS, type Stage } from "../words.ts";

const ORDER: readonly Stage[] = ["compile", "seal", "prepare", "tasks", "work", "verify", "review", "done"];
const LADDER_WORDS = { pass: "Green", fail: "Red", error: "Could not run" };

/** Where the run is in the loop, and how its two keys stand. */
export function Pipeline({ run }: { run: RunPage }): JSX.Element {
  const { ladder, review, tasks } = run;
  const hasPlan = tasks.all > 0 || run.asking?.kind === "plan";
  const stages = ORDER.filter((stage) => stage !== "tasks" || hasPlan);
  const decided = review ? "review" : ladder ? "verify" : "work";
  const current = stages.indexOf(run.stage === "decide" ? decided : (run.stage ?? "compile"));
  const machine = run.graph.find(({ id }) => id === "main")?.machine;
  const statusAt = (index: number) => {
    if (index !== current) return index < current ? "DONE" : "PENDING";
    return run.asking ? "WAITING" : run.status;
  };
  // One reviewer's acceptance is not the key while others have yet to answer.
  const isVetoed = ladder === "pass" && review?.verdict === "veto";
  const vote = run.stage === "done" ? "pass" : isVetoed ? "fail" : undefined;
  return (
    <section class="card pipeline" aria-label="Pipeline">
      <ol>
        {stages.map((stage, index) => (
          <li key={stage} class={index < current ? "past" : ""} aria-current={index === current ? "step" : undefined}>
            <Mark status={statusAt(index)} />
            {STAGE_WORDS[stage].name}
            {stage === "tasks" && tasks.all > 0 && ` ${tasks.done}/${tasks.all}`}
            {stage === "work" && machine && ` on ${machine}`}
          </li>
        ))}
      </ol>
      <div class="keys">
        <Key name="Checks" tone={toneOf(ladder ?? "PENDING")} text={ladder ? LADDER_WORDS[ladder] : "Not yet"} />
        <Key
          name="Review"
          tone={toneOf(vote ?? "PENDING")}
          text={vote ? { pass: run.isWaived ? "Waived" : "No veto", fail: "Veto" }[vote] : "Not yet"}
        />
      </div>
    </section>
  );
}

function Key({ name, tone, text }: { name: string; tone: string; text: string }): JSX.Element {
  return (
    <div class={`key ${tone}`}>
      <Icon name="key" />
      <span class="lines">
        <small>{name}</small>
        <b>{text}</b>
      </span>
    </div>
  );
}
