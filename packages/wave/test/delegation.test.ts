import fc from "fast-check";
import { expect, test } from "vitest";
import { UsageError } from "../../core/src/index.ts";
import { readDelegation } from "../src/index.ts";

const FIX = "fix the flaky test";

test.each([
  [`${FIX}, work with 4 subagents`, FIX, 4],
  [`${FIX} using 3 parallel attempts`, FIX, 3],
  [`${FIX} with 4 subagents`, FIX, 4],
  [`${FIX} with 4 subagents.`, `${FIX}.`, 4],
  [`${FIX} using subagents`, FIX, 3],
  [`${FIX}, using two sub agents in parallel`, FIX, 2],
  [`${FIX} across 6 concurrent subagents`, FIX, 6],
  [`${FIX} and use subagents`, FIX, 3],
  [`${FIX}, and then use several subagents`, FIX, 3],
  [`${FIX} (use 4 subagents)`, FIX, 4],
  [`${FIX} (with 4 subagents).`, `${FIX}.`, 4],
  [`${FIX}; spawn sixteen subagents`, FIX, 16],
  [`${FIX} - try 5 parallel attempts`, FIX, 5],
  [`${FIX}—use 2 subagents please`, FIX, 2],
  [`${FIX}, make 4 attempts in parallel`, FIX, 4],
  [`${FIX}, delegate to 1 subagent`, FIX, 1],
  [`${FIX}\nuse 4 subagents`, FIX, 4],
  [`${FIX}\r\n\r\nUse 4 subagents.\r\n`, `${FIX}.`, 4],
  [`${FIX},\u00a0use\u00a04 subagents`, FIX, 4],
  ["Fix X. Please use 5 sub-agents.", "Fix X.", 5],
  ["Fix X. USE 5 SUBAGENTS!", "Fix X.", 5],
  ["fix X and use subagents", "fix X", 3],
  ["fix the failing test with 4 subagents", "fix the failing test", 4],
  ["fix the broken build with 4 subagents", "fix the broken build", 4],
  ["refactor the importer using 4 subagents", "refactor the importer", 4],
  ["fix it, use 4 subagents", "fix it", 4],
  ["fix it with 4 subagents", "fix it", 4],
  ["Why does it crash? Use 4 subagents.", "Why does it crash?", 4],
  ["Upgrade to Node 22. Use 4 subagents.", "Upgrade to Node 22.", 4],
  ["Fix the crash when subagents exit. Use 4 subagents.", "Fix the crash when subagents exit.", 4],
  ["fix the crash when saving, work with 4 subagents", "fix the crash when saving", 4],
  ["fix the crash when saving (use 4 subagents)", "fix the crash when saving", 4],
  ["fix the scheduler, use 4 subagents", "fix the scheduler", 4],
  ["fix the login bug using 3 parallel attempts", "fix the login bug", 3],
  ["fix `parse()` using 4 subagents", "fix `parse()`", 4],
  ["make the tests pass using 3 parallel attempts", "make the tests pass", 3],
  ["make the parser handle empty input, use 4 subagents", "make the parser handle empty input", 4],
  ["implement the parser using 4 subagents", "implement the parser", 4],
  ["port the parser to Rust, use 4 subagents", "port the parser to Rust", 4],
  ["Fix these:\n- a\n- b\n\nUse 4 subagents", "Fix these:\n- a\n- b", 4],
  ["Fix:\n```\nboom\n```\nUse 4 subagents", "Fix:\n```\nboom\n```", 4],
  [`use subagents to ${FIX}`, FIX, 3],
  [`please use a few subagents to ${FIX}`, FIX, 3],
  [`spawn 4 subagents to ${FIX}`, FIX, 4],
  [`use 4 subagents and ${FIX}`, FIX, 4],
  [`Use 4 subagents: ${FIX}`, FIX, 4],
  [`Using three parallel attempts, ${FIX}.`, `${FIX}.`, 3],
  [`(use 4 subagents) ${FIX}`, FIX, 4],
  ["With 3 subagents, fix X", "fix X", 3],
  ["Use 4 subagents. The parser drops a line.", "The parser drops a line.", 4],
  ["Use 4 subagents\n\n# Parser\nIt drops a line.", "# Parser\nIt drops a line.", 4],
  ["try 4 parallel attempts", "", 4],
  ["try again with 4 parallel candidates", "", 4],
  ["Use subagents.", "", 3],
  ["make add return the sum using 3 parallel attempts", "make add return the sum", 3],
  ["add dark mode using 2 parallel attempts", "add dark mode", 2],
  ["the parser drops a line, use subagents", "the parser drops a line", 3],
])("%j is a directive", (given, text, candidates) => {
  expect(readDelegation(given)).toMatchObject({ text, candidates });
});

test.each([
  "",
  "fix the crash when running subagents",
  "fix the crash when using subagents",
  "fix the crash when using 4 subagents",
  "fix the crash when running subagents in the scheduler",
  "fix the deadlock with 4 subagents",
  "fix the test that fails with 4 subagents",
  "fix the problem with subagents",
  "fix the crash caused by using 4 subagents",
  "fix the crash from using 4 subagents",
  "fix tests failing with 4 subagents",
  "fix the app crashing using 4 subagents",
  "fix rendering with 12 subagents",
  "fix the layout with 4 subagents",
  "refactor the importer using subagents",
  "refactor the importer and use subagents",
  "Write a script. Read the file. Then launch 3 subagents.",
  "add a hint that says (use 4 subagents)",
  "make the banner say please use 4 subagents",
  "fix compatibility with 4 subagents",
  "fix the UI for runs with 4 subagents",
  "add support for 8 parallel candidates",
  "add a mode with 8 parallel candidates",
  "add a test using 3 parallel attempts",
  "add tests using 4 subagents",
  "build a queue with 4 parallel workers",
  "build a crawler using 4 subagents",
  "build a crawler with 4 subagents",
  "make the scheduler work with 4 subagents",
  "make the app start and use subagents",
  "make it use subagents",
  "update the bot to plan and use subagents",
  "update the bot to plan, delegate, and use subagents",
  "allow users to spawn 3 subagents",
  "let users create, name and use subagents",
  "document how to use subagents",
  "document how to configure and use subagents",
  "document how to\nuse subagents",
  "create and use subagents",
  "do not use subagents",
  "Fix X. Do not use subagents.",
  "fix X without using subagents",
  "fix X but never use subagents",
  "don't use threads, use subagents",
  "don’t use threads, use 4 subagents",
  "replace the thread pool, use subagents",
  "when the queue is full, spawn 3 subagents",
  "Add fan-out. If the input is large, use 4 subagents.",
  "for large inputs, use 4 subagents",
  "by default, use 4 subagents",
  "The bot should split the work, use 4 subagents",
  "limit logins to 5 parallel attempts",
  "retry with 3 attempts",
  "retry the download with 3 parallel attempts",
  "allow 5 parallel login attempts",
  "test the runner with 3 subagents",
  "benchmark the app using 4 subagents",
  "the app hangs with 4 subagents",
  "using subagents crashes the app",
  "Using subagents, the app crashes",
  "With 3 subagents, the app crashes",
  "With 3 subagents, make fails",
  "With 4 subagents, build times double",
  "use subagents.json for the config",
  "use subagents in the scheduler",
  "use subagents\nin the scheduler",
  "use subagents to make the scheduler faster",
  "spawn 3 subagents to handle each request",
  "Run 4 subagents. The app crashes.",
  "run 4 subagents and fix what breaks",
  "Fix the hang. To reproduce:\nrun 4 subagents",
  "Fix the hang. Steps:\n1. Start it.\n2. Use 4 subagents",
  "The bot must:\n- plan\n- use subagents",
  "Fix the output\n\n    use 4 subagents",
  "Fix the output\n```\nUse 4 subagents",
  "add a hint, e.g. use 4 subagents",
  "change the label to: use 4 subagents",
  'change the label to "use 4 subagents"',
  "parse `fix X, use 4 subagents`",
  "parse 'fix X, use 4 subagents'",
  '"use subagents" to fix X is misread',
  "fix X, use 4 subagents, then tidy up",
  "fix X, use 0 subagents",
  "fix X, use zero subagents",
  "fix X, use 2.5 subagents",
  "fix the misuse 4 subagents",
  "add a page for 40 subagents",
])("%j is left alone", (given) => {
  expect(readDelegation(given)).toBeUndefined();
});

test("the clause is given as it was written", () => {
  expect(readDelegation("Fix X, and Use Four sub-agents.")?.clause).toBe("Use Four sub-agents");
});

test.each(["17", "twenty", "9".repeat(30)])("%s subagents are too many", (count) => {
  const read = () => readDelegation(`${FIX}, use ${count} subagents`);
  expect(read).toThrow(UsageError);
  expect(read).toThrow(/limit is 16/);
});

const WORDS = `fix|the test|use|using|with|4|two|subagents|use 4 subagents|parallel attempts|to|and|when|,|.|(|)|\n|"|é`;
const prose = fc.array(fc.constantFrom(...WORDS.split("|")), { maxLength: 8 }).map((words) => words.join(" "));

test("what is kept is one end of the text, word for word", () => {
  let directives = 0;
  const check = (given) => {
    const reading = readDelegation(given);
    if (!reading) return;
    directives += 1;
    const kept = reading.text.replace(/\.$/, "");
    expect(given.trim().startsWith(kept) || given.trim().endsWith(reading.text)).toBe(true);
    expect(given).toContain(reading.clause);
    expect(kept.length + reading.clause.length).toBeLessThanOrEqual(given.length);
  };
  fc.assert(fc.property(prose, check), { seed: 5, numRuns: 3000 });
  expect(directives).toBeGreaterThan(20);
});

test("nothing in the middle of a text is a directive", () => {
  const check = (middle) => readDelegation(`Mend it. ${middle} Thanks.`) === undefined;
  fc.assert(fc.property(prose, check), { seed: 5, numRuns: 1000 });
});
