import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const SOAK = fileURLToPath(new URL("soak.mjs", import.meta.url));
const soak = (...args: string[]) => spawnSync(process.execPath, [SOAK, ...args], { encoding: "utf8" });

test("100 seeds keep the invariants through crashes, and reach the rarer events", { timeout: 300_000 }, () => {
  const { status, stdout, stderr } = soak("100");
  expect(status, stdout + stderr).toBe(0);
  for (const type of ["task.paused", "task.reopened", "task.returned", "acceptance.returned", "wave.judged"])
    expect(stdout).toContain(type);
});

test("a count that is no number is refused", () => {
  expect(soak("many")).toMatchObject({ status: 2, stderr: expect.stringContaining("many is not a whole number") });
});
