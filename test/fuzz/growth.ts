// The measurements of `npm run bench -- growth`. They are here to share the fuzzer's table of parsers.
import * as fc from "fast-check";
import { attempt, PARSERS, type Parser } from "./parsers.ts";
import { numbered, pumped, seamsOf, UNITS } from "./repeats.ts";
import * as samples from "./samples.ts";

/** For each main reader: a usual count of something, and an input that has that many. */
const USUAL: Record<string, [count: number, of: string, text: (count: number) => string]> = {
  contract: [
    100,
    "files",
    (n) => `checks: a\nfiles:\n${numbered(n, (i) => `  - { path: t/${i}.js, content: check() }\n`)}`,
  ],
  plan: [
    100,
    "tasks",
    (n) => numbered(n, (i) => `- { id: t${i}, goal: g, verify: v, owns: [d${i}/**], dependsOn: [] }\n`),
  ],
  "cost table": [100, "models", (n) => numbered(n, (i) => `model-${i}: { input: 3, output: 15 }\n`)],
  "wave file": [
    50,
    "agents",
    (n) => samples.WAVE.replace(/## Agent A1.*/s, (agent) => numbered(n, (i) => agent.replace("A1", `A${i + 1}`))),
  ],
  "spawn.yml": [
    500,
    "list items",
    (n) =>
      samples.SPAWN.replace(
        "x,",
        numbered(n, (i) => `t${i},`),
      ),
  ],
  "shell quoting": [100, "lines", (n) => `${samples.SHELL}\n`.repeat(n / 5)],
  "reviewer's reply": [
    100,
    "findings",
    (n) => samples.REVIEW.replace(/\{"severity.*?\}/, (one) => Array(n).fill(one).join()),
  ],
  "test output": [1000, "tests", (n) => `TAP version 13\n${numbered(n, (i) => `ok ${i + 1} - case ${i}\n`)}1..${n}\n`],
  "JUnit XML": [1000, "tests", (n) => `<testsuite>${numbered(n, (i) => `<testcase name="case ${i}"/>`)}</testsuite>`],
  "codex stream": [
    1000,
    "events",
    (n) => numbered(n, (i) => `{"type":"item.completed","item":{"id":"${i}","type":"agent_message","text":"a"}}\n`),
  ],
};

const HUNT = { seed: 20_260_114, tries: 50, length: 3000, suspects: 2 };

export function measureGrowth() {
  const usual = Object.entries(USUAL).map(([name, [count, of, text]]) => {
    // A refusal would be timed as if it were a reading.
    PARSERS[name].parse(text(10 * count));
    return { name, ...costs(PARSERS[name], text(count), text(10 * count)), detail: `${count} ${of}` };
  });
  const worst = Object.entries(PARSERS).map(([name, parser]) => worstRepeat(name, parser));
  return [...usual, { ...steepest(worst), name: `worst repeat for any of ${worst.length} parsers` }];
}

/** Writes something again and again somewhere in a sample, and looks closer at the few that cost the most. */
function worstRepeat(name: string, parser: Parser) {
  const choice = fc.tuple(
    fc.constantFrom(...parser.samples),
    fc.nat(),
    fc.option(fc.constantFrom(...UNITS), { freq: 2 }),
    fc.nat(12),
  );
  const tries = fc
    .sample(choice, { seed: HUNT.seed, numRuns: HUNT.tries, unbiased: true })
    .map(([sample, pick, given, span]) => {
      const seams = seamsOf(sample);
      const at = seams[pick % seams.length];
      const unit = given ?? (sample.slice(at, seams[(pick % seams.length) + 1 + span]) || " ");
      const text = (length: number) => pumped(sample, at, unit, length);
      return { unit, text, cost: millisecondsOf(() => attempt(parser, text(HUNT.length))) };
    });
  const suspects = tries.sort((a, b) => b.cost - a.cost).slice(0, HUNT.suspects);
  return steepest(
    suspects.map(({ unit, text }) => ({
      ...costs(parser, text(HUNT.length), text(10 * HUNT.length)),
      detail: `${name}, on \`${JSON.stringify(unit.slice(0, 20)).replace(/[`|]/g, "?")}\``,
    })),
  );
}

/** What is over in a few milliseconds has no ratio worth the name. */
function steepest<Row extends { small: number; large: number }>(rows: Row[]): Row {
  const slope = ({ small, large }: Row) => large / Math.max(small, 1);
  return rows.toSorted((a, b) => slope(b) - slope(a))[0];
}

/** The best round counts. */
function costs(parser: Parser, small: string, large: string) {
  const each = (text: string, times: number) =>
    millisecondsOf(() => Array.from({ length: times }, () => attempt(parser, text))) / times;
  const rounds = Array.from({ length: 2 }, () => ({ small: each(small, 3), large: each(large, 1) }));
  return {
    small: Math.min(...rounds.map((round) => round.small)),
    large: Math.min(...rounds.map((round) => round.large)),
  };
}

/** Processor time, which other work on the machine does not stretch. */
function millisecondsOf(action: () => unknown) {
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}
