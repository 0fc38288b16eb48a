import fc from "fast-check";
import { expect, test } from "vitest";
import { ExcerptCollector } from "../src/output/excerpt.ts";
import { LineSplitter } from "../src/output/lines.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const piece = fc.constantFrom("a", "é", "日", "🔑", "\n", "\n", "x".repeat(700));
const text = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
const chunkSize = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 10, max: 5000 }));
const limit = fc.oneof(fc.nat(12), fc.nat(9000));

function feed(sink, whole, size) {
  const bytes = Buffer.from(whole);
  for (let at = 0; at < bytes.length; at += size) sink.write(bytes.subarray(at, at + size));
}

test("an excerpt is a true head and tail that account for every byte, however the stream is chunked", () => {
  const property = fc.property(text, chunkSize, limit, limit, (whole, size, head, tail) => {
    const collector = new ExcerptCollector({ head, tail });
    feed(collector, whole, size);
    const excerpt = collector.excerpt();
    const [total, kept] = [Buffer.byteLength(whole), Buffer.byteLength(excerpt.head + excerpt.tail)];
    expect(whole.startsWith(excerpt.head) && whole.endsWith(excerpt.tail)).toBe(true);
    expect(kept + excerpt.omittedBytes).toBe(total);
    if (total <= head + tail) expect(excerpt.head + excerpt.tail).toBe(whole);
    // Each cut may cost the three bytes of a broken character.
    else expect(head + tail - kept).toBeOneOf([0, 1, 2, 3, 4, 5, 6]);
  });
  fc.assert(property, SEEDED);
});

test("lines are those of the whole text, each cut at a character, however the stream is chunked", () => {
  const property = fc.property(text, chunkSize, limit, (whole, size, extra) => {
    const maxBytes = extra + 1;
    const lines = [];
    const splitter = new LineSplitter(maxBytes, (line) => lines.push(line));
    feed(splitter, whole, size);
    splitter.end();
    const cut = (line) => line.slice(0, new TextEncoder().encodeInto(line, new Uint8Array(maxBytes)).read);
    expect(lines).toEqual(whole === "" ? [] : whole.replace(/\n$/, "").split("\n").map(cut));
  });
  fc.assert(property, SEEDED);
});
