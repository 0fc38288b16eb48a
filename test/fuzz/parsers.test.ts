import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attempt, PARSERS } from "./parsers.ts";
import { UNITS } from "./repeats.ts";

const OPTIONS = { seed: 20_260_114, numRuns: 120 };

// Random text alone would never get past the first token, so good input is spoilt in a few places.
const noise = fc.oneof(
  fc.string({ unit: "binary", maxLength: 4 }),
  fc.constantFrom(
    "",
    "null",
    "__proto__",
    "constructor",
    "1e999",
    "\0",
    "\ud800",
    "\ufeff",
    "\u00a0",
    "!",
    "&a",
    "*a",
    "<<",
  ),
  fc.tuple(fc.constantFrom(...UNITS), fc.constantFrom(1, 2, 100)).map(([unit, times]) => unit.repeat(times)),
);
const edits = fc.array(fc.record({ at: fc.noBias(fc.nat()), length: fc.nat(12), text: noise }), {
  minLength: 1,
  maxLength: 4,
});

function spoilt(sample: string, changes) {
  return changes.reduce((text, { at, length, text: other }) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + other + text.slice(start + length);
  }, sample);
}

/** Still JSON, so that it reaches what comes after `JSON.parse`, with one value of another type. */
function retyped(sample: string, pick: number, value: unknown) {
  const places = [...sample.matchAll(/(?<=[:[,])\s*(?:"(?:[^"\\]|\\.)*"(?!\s*:)|\d+|true|\[[^[\]]*\]|\{[^{}]*\})/g)];
  const place = places[pick % places.length];
  if (!place) return sample;
  return sample.slice(0, place.index) + JSON.stringify(value) + sample.slice(place.index + place[0].length);
}

describe.each(Object.entries(PARSERS))("the parser of %s", (_name, parser) => {
  test("reads its samples", () => {
    for (const sample of parser.samples) {
      const result = attempt(parser, sample);
      expect(result).not.toBeInstanceOf(Error);
      expect(result?.faults ?? []).toEqual([]);
    }
  });

  test("throws nothing but a refusal, whatever is done to them", () => {
    const sample = fc.constantFrom(...parser.samples);
    const text = fc.oneof(
      { weight: 2, arbitrary: fc.tuple(sample, edits).map((given) => spoilt(...given)) },
      fc.tuple(sample, fc.noBias(fc.nat()), fc.jsonValue({ maxDepth: 1 })).map((given) => retyped(...given)),
    );
    const property = fc.property(text, (given) => void attempt(parser, given));
    fc.assert(property, { ...OPTIONS, numRuns: Number(process.env.FUZZ_RUNS ?? OPTIONS.numRuns) });
  });
});
