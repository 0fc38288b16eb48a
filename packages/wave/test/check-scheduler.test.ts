import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { CheckScheduler } from "../src/check-scheduler.ts";

/** A check that is red whenever another one runs beside it. */
function port() {
  let [users, runs] = [0, 0];
  const check = async () => {
    const isFree = ++users === 1;
    runs += 1;
    await tick();
    users -= 1;
    return isFree;
  };
  return { check, runs: () => runs };
}

test("checks that get in each other's way all come out green", async () => {
  const [scheduler, { check, runs }] = [new CheckScheduler(), port()];
  const results = await Promise.all([1, 2, 3, 4].map(() => scheduler.confirmed(check, (isGreen) => !isGreen)));
  expect([results, runs()]).toEqual([[true, true, true, true], 7]);
});

test("a red that was seen alone is not run again", async () => {
  let runs = 0;
  await new CheckScheduler().confirmed(
    async () => ++runs,
    () => true,
  );
  expect(runs).toBe(1);
});

test("a check that throws gives up the scheduler", async () => {
  const [scheduler, { check }] = [new CheckScheduler(), port()];
  const broken = scheduler.confirmed(
    () => Promise.reject(new Error("cancelled")),
    () => true,
  );
  const others = [1, 2].map(() => scheduler.confirmed(check, (isGreen) => !isGreen));
  await expect(broken).rejects.toThrow("cancelled");
  expect(await Promise.all(others)).toEqual([true, true]);
});
