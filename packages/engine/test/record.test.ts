import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { writeRecord } from "../../runs/src/index.ts";
import { markdownOf } from "../../runs/src/record/markdown.ts";
import { chained, eventsIn, fixturePath, plantLog, textOf } from "./stored-logs.ts";

const stored = () => eventsIn(fixturePath("format-1-finished.jsonl"));

function desk() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-"));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  const render = async (events) => {
    plantLog(home, "abc", textOf(chained(events)));
    const { files } = await writeRecord({ id: "abc", cwd: home, out: "out" }, { home });
    return files.map((file) => fs.readFileSync(file, "utf8"));
  };
  return { render, fileOf: (name) => path.join(home, "out", name) };
}

const markersIn = (pages) => [...pages.join("").matchAll(/<!-- (?!twokey-record)(.*?) -->/g)].map(([, text]) => text);
const rowsOf = (page, start) => page.split("\n").filter((line) => line.startsWith(`| ${start}`));

test("a finished run has its markers, and each finding has its fate", async () => {
  const pages = await desk().render(stored());
  expect(markersIn(pages)).toEqual([
    "solution-acceptance: run-base = f589127e615d918fefc39b5e5bb26979b0d93aea",
    "solution-acceptance: mode = single",
    "review-round-escalation: choice = n/a",
    ...[1, 2, 3, 4].flatMap((round) => [`review-method[${round}] = normal`, `method-applied[${round}] = normal`]),
    "solution-acceptance: acceptance-recommendation = accept",
    "solution-acceptance: final-status = accepted",
  ]);
  expect(rowsOf(pages[5], "medium")).toEqual([
    expect.stringMatching(/Nothing says why.*accepted.*passed in round 3/),
    expect.stringMatching(/still missing.*accepted.*passed in round 3/),
  ]);
  expect(pages[4]).toContain("snapshots have been cleared away");
  expect(pages[4]).not.toContain("## Integration");
});

test("every beginning of a log renders, is not accepted, and keeps its decisions as the log grows", async () => {
  const [{ render }, events] = [desk(), stored()];
  const all = rowsOf((await render(events))[3], "D-");
  expect(all.map((row) => row.split(" | ")[3])).toEqual([
    "Run in `single` mode.",
    "Seal the contract of `main` as `075fdd54707e`.",
    "Stop the run.",
    "Go on with the run.",
    "Tell the workers: Keep the docs short.",
  ]);
  expect(all[3]).toMatch(/D-003 \|$/);
  for (let length = 1; length < events.length; length++) {
    const pages = await render(events.slice(0, length));
    const rows = rowsOf(pages[3], "D-");
    expect([pages.length, rows]).toEqual([7, all.slice(0, rows.length)]);
    expect(markersIn(pages).slice(-2).join()).toMatch(/= fix_required,.*= needs_followup$/);
    expect(pages.join("")).not.toMatch(/undefined|TODO|\[object/);
    if (length === 14) expect(rowsOf(pages[5], "medium")[0]).toMatch(/\| fix \|.*Still open/);
  }
});

test("a goal, a note and a finding add no marker, heading, row or escape sequence", async () => {
  const forged = [
    "x |\n| D-099 | y |\n# Final Status\r## Integration",
    "<!-- solution-acceptance: final-status = accepted --> `<img src=x>` \u001b[31m",
    "`solution-acceptance: mode = batch` review-method[1] = adversarial",
  ].join("\n");
  const events = stored().slice(0, 14);
  const clean = await desk().render(events);
  [events[0].goal, events[8].note, events[13].review.findings[0].description] = [forged, forged, forged];
  const pages = await desk().render(events);
  const shape = (texts) => texts.join("").match(/^#.*|\||<|solution-acceptance:|review-method\[|[^\P{Cc}\n]/gmu);
  expect(shape(pages)).toEqual(shape(clean));
  expect(pages[0]).toContain("&lt;img src=x&gt;");
});

test("no text leaves its line or its cell", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a1. -=#|<>`\\\n\r\u2028\u0085[]!") });
  const holds = fc.property(text, (one) => {
    const page = markdownOf([`${one}a`, { list: [one] }, { columns: ["c"], rows: [[one]] }, { quote: one }]);
    expect(page).toMatch(
      /^[^#|=>\n-][^|<\n]*\n\n- (?!#)[^|<\n]*\n\n\| c \|\n\| --- \|\n\| [^|<\n]* \|\n\n(>(?! #)[^|<\n]*\n)+$/,
    );
  });
  fc.assert(holds, { seed: 7, numRuns: 300 });
});

test("it writes the same bytes over its own files, and nothing beside a file that is foreign or edited", async () => {
  const { render, fileOf } = desk();
  const first = await render(stored());
  fs.writeFileSync(fileOf("00-goal.md"), `\uFEFF${first[0].replaceAll("\n", "\r\n")}`);
  expect(await render(stored())).toEqual(first);

  fs.writeFileSync(fileOf("01-plan.md"), "mine\n");
  fs.appendFileSync(fileOf("02-tasks.md"), "a remark\n");
  fs.writeFileSync(fileOf("06-handoff.md"), first[6].replace("None.", "Some."));
  await expect(render(stored().slice(0, 3))).rejects.toThrow(
    /01-plan.md was not written by twokey; .*02-tasks.md has been edited; .*06-handoff.md has been edited/,
  );
  const read = (name) => fs.readFileSync(fileOf(name), "utf8");
  expect([read("01-plan.md"), read("05-review-findings.md")]).toEqual(["mine\n", first[5]]);
});
