import { expect, test } from "vitest";
import { withoutFlags } from "../src/index.ts";

test.each([
  ["a --yolo b", "a b"],
  ["a --sandbox off b", "a b"],
  ["a --sandbox=off b", "a b"],
  ["a -s off -soff b", "a b"],
  ["a --sandbox", "a"],
  ["--sandbox-log x constructor y", "--sandbox-log x constructor y"],
])("%s leaves %s", (given, left) => {
  expect(withoutFlags(given.split(" "), { "--yolo": 0, "--sandbox": 1, "-s": 1 }).join(" ")).toBe(left);
});
