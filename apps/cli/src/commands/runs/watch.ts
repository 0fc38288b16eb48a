import { commandsFor } from "@twokey/core";
import { followRun, questionOf, showRun } from "@twokey/runs";
import type { Options } from "../../options/parse.ts";
import { exitCodeOf } from "../../terminal/attend.ts";
import { INTERRUPTED } from "../../terminal/interrupt.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { ProgressView } from "../../terminal/progress.ts";
import { describeQuestion } from "../../terminal/question.ts";
import { printResult } from "../../terminal/result.ts";

const QUESTION_POLL_MS = 300;

/** Shows a run from its start and follows it to its end, whose exit code it takes. */
export async function watchRun({ json }: Options, id = "last"): Promise<number> {
  const cwd = process.cwd();
  // `last` must not come to mean a run that starts meanwhile.
  const query = { id: (await showRun({ id, cwd })).runId, cwd };
  const leave = new AbortController();
  process.once("SIGINT", () => leave.abort());
  const view = new ProgressView();
  let [asked, step] = ["", ""];
  const timer = setInterval(() => {
    const question = questionOf(query);
    if (!question || question.id === asked) return;
    asked = question.id;
    view.say("Needs you", describeQuestion(question));
    const way = question.kind === "note" ? `\`twokey runs note ${query.id} "..."\`` : "`twokey ui`";
    view.say("", `Answer in the run's own terminal, or with ${way}.`);
  }, QUESTION_POLL_MS);
  try {
    for await (const { event, state } of followRun(query, { signal: leave.signal })) {
      view.update({ type: "event", event, state });
      const [command] = commandsFor(state);
      if (command && JSON.stringify(command) !== step) view.update({ type: "command", command, state });
      step = JSON.stringify(command);
    }
  } finally {
    clearInterval(timer);
    view.close();
  }
  const result = await showRun(query);
  if (result.status === "RUNNING") {
    printLines(process.stderr, ["", `Run ${query.id} goes on. \`twokey runs stop ${query.id}\` stops it.`]);
    if (json) printJson(result);
    return INTERRUPTED;
  }
  printLines(process.stderr, [json ? result.status : ""]);
  printResult(result, { json });
  return exitCodeOf(result);
}
