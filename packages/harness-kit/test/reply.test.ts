import { expect, test } from "vitest";
import { appendText } from "../src/index.ts";

test("a short reply is kept whole", () => {
  expect(["a", "b", "c"].reduce(appendText, "")).toBe("abc");
});

test.each([1000, 3_000_000])("a flood in pieces of %i keeps its end, and says that it was cut", (size) => {
  const reply = [...Array(3_000_000 / size).fill("x".repeat(size)), "verdict"].reduce(appendText, "");
  expect([reply.slice(0, 13), reply.slice(-8)]).toEqual(["[start cut]\nx", "xverdict"]);
  expect(reply.length).toBeLessThan(600_000);
});
