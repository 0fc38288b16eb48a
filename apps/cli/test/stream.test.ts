import picocolors from "picocolors";
import { expect, test } from "vitest";
import { AgentStream } from "../src/terminal/stream.ts";

function screen(columns?) {
  const shown = { lines: [], isBusy: false };
  const offer = (lines) => !shown.isBusy && shown.lines.push(...lines) >= 0;
  const stream = new AgentStream({ ...picocolors.createColors(false), columns }, offer);
  const hear = (event, from?) => stream.update({ type: "agent", task: "main", role: "worker", event, ...from });
  return Object.assign(shown, { hear, say: (text, from?) => hear({ type: "message", text }, from) });
}

test("a tool call is one line, under its task and candidate", () => {
  const { hear, lines } = screen();
  hear({ type: "tool", name: "Bash", detail: "npm\ntest\x1b]0;title\x07" }, { task: "api", seat: 2 });
  expect(lines).toEqual(["api worker #2 │ > Bash npm test"]);
});

test("what a busy screen missed is counted, not kept", () => {
  const shown = screen();
  shown.isBusy = true;
  shown.say("one\ntwo");
  shown.isBusy = false;
  shown.say("three");
  expect(shown.lines).toEqual(["[2 lines not shown]", "worker │ three"]);
});

test("an author is cut off at its held-out tests, and a worker who uses the word is not", () => {
  const { say, lines } = screen();
  for (const text of ["thinking", '"holdout": [', "the hidden test"]) say(text, { role: "author" });
  say('"holdout"');
  expect(lines).toEqual(["author │ thinking", expect.stringContaining("not shown"), 'worker │ "holdout"']);
});

test.each(["main", "a-task-with-a-long-name"])("the turns of %s fit 40 columns", (task) => {
  const { say, lines } = screen(40);
  say(`${"word ".repeat(20)}${"z".repeat(90)}`, { task });
  expect(lines.filter(({ length }) => length > 40)).toEqual([]);
  expect(lines.join("").match(/z/g)).toHaveLength(90);
});
