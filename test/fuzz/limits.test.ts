import { describe, expect, test } from "vitest";
import { attempt, PARSERS } from "./parsers.ts";
import { numbered } from "./repeats.ts";
import * as samples from "./samples.ts";

const MIB = 2 ** 20;
const filling = (unit: string) => unit.repeat((4 * MIB - 1000) / unit.length);

/** What a parser said against a text. */
function refusal(name: string, text: string) {
  const result = attempt(PARSERS[name], text);
  return result instanceof Error ? result.message : JSON.stringify(result.faults);
}

describe.each([
  ["contract", "c.yml"],
  ["plan", "p.yml"],
  ["config", "twokey.yml"],
  ["cost table", "costs.yml"],
  ["spawn.yml", ""],
])("a %s is refused, with the limit named,", (name, file) => {
  test.each([
    ["for its size", `a: ${"b".repeat(4 * MIB)}`, "limit of 4 MiB"],
    ["for its lines", filling("\n"), "lines than the limit of 200000"],
    ["for brackets that never close", filling("["), "limit of 64 levels"],
    ["for lists in lists", `${filling("- ")}a`, "limit of 64 levels"],
    [
      "for aliases of aliases",
      `a0: &a0 x\n${numbered(12, (i) => `a${i + 1}: &a${i + 1} [${`*a${i},`.repeat(9)}]\n`)}`,
      "limit of 200000 values",
    ],
    [
      "for aliases of a long text",
      `a: &a ${"x".repeat(MIB)}\nb: [${"*a,".repeat(100)}]`,
      "limit of 8388608 characters",
    ],
    [
      "for depth reached through aliases",
      `a0: &a0 x\n${numbered(70, (i) => `a${i + 1}: &a${i + 1} [*a${i}]\n`)}`,
      "64 levels",
    ],
  ])("%s", (_flaw, text, limit) => {
    expect(refusal(name, text)).toMatch(new RegExp(`${file}.*${limit}`));
  });
});

test.each(
  [
    ["contract", numbered(190_000, (i) => `k${i}: 1\n`), "values than the limit of 50000"],
    ["contract", `[${filling(",")}`, "tokens than the limit of 250000"],
    ["contract", `checks: "${"a".repeat(3 * MIB)}"`, "quotes than the limit of 2 MiB"],
    ["contract", `checks: [${"{},".repeat(5001)}]`, "5001 checks, and the limit is 5000"],
    ["plan", `- { goal: g, owns: [${"a,".repeat(2001)}] }`, "2001 items, and the limit is 2000"],
    ["wave file", filling("\n"), "wave-1.md:200001: it has more lines than the limit"],
    ["wave file", "#\n".repeat(190_000), "wave-1.md:15001: it has more headings than the limit of 15000"],
    ["wave spec", filling("["), "wave-1.json:1: it is nested deeper than the limit of 64"],
    ["catalog", `[${filling("0,")}`, "catalog.json:1: it has more keys and values than the limit of 50000"],
    ["receipt", `[${filling("0,")}`, "receipt.json:1: it has more keys and values than the limit of 500000"],
  ].map(([name, text, limit]) => ({ name, text, limit })),
)("a $name is refused with $limit", ({ name, text, limit }) => {
  expect(refusal(name, text)).toContain(limit);
});

test("the largest plan may share a long list among all its tasks", () => {
  const first = `- { goal: g, group: 1, forbids: &kept [${numbered(50, (i) => `kept${i},`)}] }\n`;
  const plan = PARSERS.plan.parse(first + "- { goal: g, group: 1, forbids: *kept }\n".repeat(999));
  expect(plan.map(({ forbids }) => forbids.length)).toEqual(Array(1000).fill(50));
});

test("an alias is typed by the key that it is under, and its anchor keeps its own type", () => {
  const { checks } = PARSERS.contract.parse("checks: { kind: metric, run: &n 5, max: *n }");
  expect(checks).toEqual({ kind: "metric", run: "5", max: 5 });
});

// Each is so large that a parser which is quadratic in it, or worse, would not finish.
describe("a parser finishes on", () => {
  const nested = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;

  test.each(
    [
      ["keys that are mappings", "contract", `${"{".repeat(40)}a${"}".repeat(40)}`, "reads as a mapping"],
      ["comments that never close", "contract", `{"checks": "a" ${"/*a".repeat(MIB)}`, "c.yml:1"],
      ["escaped quotes that never end", "contract", `{"checks": // a\n"${'\\"'.repeat(MIB / 2)}`, "c.yml:2"],
      ["a long number that is none", "contract", `checks: a\nquorum: ${"1".repeat(MIB)}x`, "quorum cannot be"],
      ["a long price that is none", "cost table", `a: ${"1".repeat(MIB)}x`, "is not a price"],
      ["slashes inside a glob", "plan", `- { goal: g, owns: a${"/".repeat(MIB)}b }`, "4096 characters"],
      ["a deep note", "outbox", nested, "it is not JSON"],
      ["a deep contract", "author's reply", `{"checks": ${nested}}`, "no JSON object"],
      ["a deep plan", "planner's reply", `[{"goal": ${nested}}]`, "no JSON object"],
    ].map(([what, name, text, said]) => ({ what, name, text, said })),
  )("$what", ({ name, text, said }) => {
    expect(refusal(name, text)).toContain(said);
  });

  test("blank lines before a request for candidates", () => {
    expect(PARSERS.delegation.parse(`Fix it.${"\r".repeat(MIB)}Use 3 subagents`)).toMatchObject({ candidates: 3 });
  });

  test("one line of a here-document with many values", () => {
    const { task } = PARSERS["shell quoting"].parse(
      `cat <<END\n${"{{size}} and then some words ".repeat(100_000)}\nEND`,
    );
    expect(JSON.stringify(task)).toContain("4 and then some words 4 and");
  });

  test("a goal on one endless line", () => {
    expect(PARSERS.plan.parse(samples.PLAN.replace("add it", "a b ".repeat(MIB / 2))).phases).toHaveLength(2);
  });
});
