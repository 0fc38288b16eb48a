import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { UsageError } from "../../core/src/index.ts";
import { listRuns, showRun } from "../../runs/src/index.ts";
import { readLog } from "../../runs/src/log/read-log.ts";
import { resumeRun } from "../src/index.ts";
import { scratchFolder } from "./project.ts";
import { chained, eventsIn, fixturePath, linesOf, plantLog, textOf } from "./stored-logs.ts";

const FINISHED = fixturePath("format-1-finished.jsonl");
const [LINES, EVENTS] = [linesOf(FINISHED), eventsIn(FINISHED)];
const QUERY = { id: "aaaa", cwd: "/" };

function stored(text) {
  const home = scratchFolder();
  return { home, logPath: plantLog(home, "aaaaaaaaaa", text) };
}

const editing = (number, edit) => textOf(LINES.with(number - 1, edit(LINES[number - 1])));

// Users hold logs like these. If one stops folding as it did, the change needs a new format, not a new fixture.
describe.each(["format-1-finished", "format-1-unfinished"])("the log %s", (name) => {
  const logPath = fixturePath(`${name}.jsonl`);

  test("is chained as the format says", () => {
    expect(linesOf(logPath)).toEqual(chained(eventsIn(logPath)));
  });

  test("folds to the state that it always has", () => {
    expect(readLog(logPath).state).toMatchObject(
      JSON.parse(fs.readFileSync(fixturePath(`${name}.state.json`), "utf8")),
    );
  });
});

test.each([
  ["a torn last line", `${textOf(LINES)}{"v":1,"seq":`],
  ["a byte order mark and Windows line ends", `\uFEFF${textOf(LINES).replaceAll("\n", "\r\n")}`],
])("a log with %s reads like a clean one", async (_flaw, text) => {
  expect(await showRun(QUERY, stored(text))).toMatchObject({ status: "DONE", reason: null });
});

test.each([
  ["nothing in it", "", 1, "the log is empty"],
  ["a line of garbage", editing(3, () => "garbage"), 3, "not a log entry"],
  ["a torn line in the middle", editing(3, (line) => line.slice(0, 80)), 3, "not a log entry"],
  ["a changed word", editing(1, (line) => line.replace("sh check.sh", "true")), 1, "does not match its hash"],
  ["a changed last line", editing(LINES.length, (line) => line.replace('"at":1', '"at":2')), LINES.length, "its hash"],
  [
    "a second event after the hash",
    editing(4, (line) => line.replace(/}$/, `,"event":${JSON.stringify({ ...EVENTS[3], at: 0 })}}`)),
    4,
    "its hash",
  ],
  [
    "a line that was changed and hashed again",
    editing(2, () => chained([EVENTS[0], { ...EVENTS[1], at: 0 }])[1]),
    3,
    "its hash",
  ],
  ["a removed line", textOf(LINES.toSpliced(3, 1)), 4, "lines were removed or moved"],
  ["a repeated line", textOf(LINES.toSpliced(3, 0, LINES[2])), 4, "lines were removed or moved"],
  ["an event of no type", textOf(chained([EVENTS[0], { at: 0 }])), 2, "not an event"],
  ["no beginning", textOf(chained(EVENTS.slice(1))), 1, "contract.sealed cannot happen"],
  ["a finish without its keys", textOf(chained([...EVENTS.slice(0, 3), EVENTS.at(-1)])), 4, "task.finished cannot"],
  ["two faults", textOf([...chained([EVENTS[0], EVENTS.at(-1)]), "garbage"]), 2, "task.finished cannot"],
])("a log with %s is refused by line, and left as it is", async (_damage, text, line, detail) => {
  const { home, logPath } = stored(text);
  const result = await resumeRun(QUERY, { home });
  expect(result).toMatchObject({ status: "ABORTED", reason: { code: "log-damaged", line } });
  expect(result.reason.message).toContain(`Line ${line} of ${logPath}`);
  expect(result.reason.message).toContain(detail);
  expect(fs.readFileSync(logPath, "utf8")).toBe(text);
});

test("a log from a newer twokey is refused by name, not as damage", async () => {
  const { home, logPath } = stored('{"v":2,"entry":"of another shape"}\n');
  const refusal = new UsageError(`${logPath} is in log format 2, and this twokey reads up to 1; upgrade twokey`);
  await expect(showRun(QUERY, { home })).rejects.toThrow(refusal);
  await expect(resumeRun(QUERY, { home })).rejects.toThrow(refusal);
});

test("a run that cannot be read hides no other", () => {
  const { home } = stored(textOf(LINES));
  plantLog(home, "bbbbbbbbbb", "garbage\n", 2);
  plantLog(home, "cccccccccc", '{"v":2}\n', 3);
  plantLog(home, "dddddddddd", "", "9".repeat(20));
  expect(listRuns({ home }).map(({ runId, status, reason }) => [runId, status, reason?.message])).toEqual([
    ["cccccccccc", "ABORTED", expect.stringContaining("upgrade twokey")],
    ["bbbbbbbbbb", "ABORTED", expect.stringContaining("is damaged")],
    ["aaaaaaaaaa", "DONE", undefined],
  ]);
});

describe("a long log", () => {
  const longNote = { type: "run.noted", at: EVENTS[1].at, note: "é✔".repeat(3000) };
  const ticks = Array.from({ length: 2000 }, (_, at) => ({ type: "run.ticked", at: EVENTS[1].at + at }));
  const created = { ...EVENTS[0], goal: "a goal that is longer than one read ✔ ".repeat(5000) };
  const events = [created, EVENTS[1], ...Array(20).fill(longNote), ...ticks, ...EVENTS.slice(2)];

  test("is read whole, wherever a read ends, and without its torn last line", () => {
    const text = textOf(chained(events));
    const { state, end } = readLog(stored(`${text}${"torn ".repeat(40_000)}`).logPath);
    expect(state).toMatchObject({ status: "done", goal: created.goal });
    expect(state.notes.slice(0, 20)).toEqual(Array(20).fill(longNote.note));
    expect(end).toMatchObject({ lines: events.length, bytes: Buffer.byteLength(text) });
  });

  test("has its last events checked as strictly as its first", () => {
    const { logPath } = stored(textOf(chained(events.with(2000, { type: "run.ticked", at: "late" }))));
    expect(() => readLog(logPath)).toThrow(expect.objectContaining({ name: "LogDamage", line: 2001 }));
  });
});
