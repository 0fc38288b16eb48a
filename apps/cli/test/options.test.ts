import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../../packages/core/src/index.ts";
import { limitsFrom } from "../src/commands/run/settings.ts";
import { readCommandLine } from "../src/options/command-line.ts";
import { parseConfig } from "../src/options/config.ts";
import { parseOptions } from "../src/options/parse.ts";
import { OPTIONS } from "../src/options/table.ts";

const flags = (...argv) => parseOptions("run", readCommandLine(argv));

test.for([
  ["budget-tokens", "500k", 500_000],
  ["budget-tokens", "1.5M", 1_500_000],
  ["budget-tokens", "2,000", 2000],
  ["budget-usd", "$0.50", 0.5],
  ["budget-time", "1h30m", 5_400_000],
  ["budget-time", "250ms", 250],
])("--%s %s", ([name, text, value]) => {
  expect(flags(`--${name}`, text)[name]).toBe(value);
});

test.for([
  ["budget-tokens", "1,5k"],
  ["budget-usd", "0,50"],
  ["budget-usd", "-1"],
  ["budget-time", "0s"],
  ["max-iterations", "2.5"],
])("--%s %s is refused, not guessed at", ([name, text]) => {
  expect(() => flags(`--${name}`, text)).toThrow(`--${name} cannot be "${text}"`);
});

test("the defaults in help are the engine's", () => {
  const argv = Object.entries(OPTIONS).flatMap(([name, option]) =>
    option.default ? [`--${name}`, option.default] : [],
  );
  expect({ autonomous: false, ...limitsFrom(flags(...argv)) }).toEqual(DEFAULT_SETTINGS);
});

describe("a config file", () => {
  const read = (text) => parseConfig(text, "twokey.yml");

  test.for([
    "verify-cmd: npm test\nmax-iterations: 3\nautonomous: true\nmodel: 4.10",
    '# ours\nversion: 1\nverify-cmd:\n  - "npm test"\nmax-iterations: "3"\nautonomous: Yes\nmodel: 4.10\nprotect:\n',
    "```yaml\nverify-cmd:\n\u00a0\u00a0-\u00a0npm test\nmax-iterations:\u00a03\nautonomous: true\nmodel: 4.10\n```\n",
    '{ "$schema": "x", "verify-cmd": ["npm test"], "max-iterations": 3, "autonomous": true, "model": "4.10", "protect": null }',
  ])("reads the same however it is spelt: %j", (text) => {
    expect(read(text)).toEqual({ "verify-cmd": ["npm test"], "max-iterations": 3, autonomous: true, model: "4.10" });
  });

  test("may be empty", () => {
    expect([read(""), read("# later\n"), read("---\n")]).toEqual([{}, {}, {}]);
  });

  test.for([
    ["\nmaxIterations: 2", 'twokey.yml:2: "maxIterations" is not a config key; did you mean "max-iterations"?'],
    ["resume: last", "give it as --resume"],
    ["model: a\nmodel: b", "twokey.yml:2: Map keys must be unique"],
    ["protect: *.json", "put quotes around a value that starts with *"],
    ["max-iterations: many", 'twokey.yml:1: max-iterations cannot be "many"'],
    ["- npm test", "expected keys and values"],
    ["version: 2", "upgrade twokey"],
  ])("names the fault in %j", ([text, message]) => {
    expect(() => read(text)).toThrow(message);
  });
});
