import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { currentOwner, endProcessesOf } from "../src/index.ts";
import { selectRows } from "../src/tree/find-with-ps.ts";
import { isAlive, onLinux, scratch, sleeper } from "./scratch.ts";

const ESCAPES = onLinux ? ["", "env -i", "setsid", "env -i setsid"] : ["", "env -i"];

test.each(ESCAPES)("an orphan started with `%s` holds the pipes, and ends with its step", async (prefix) => {
  const { sh, pidOf } = scratch();
  const { end, stdout } = await sh(`${sleeper("stray", prefix)} seq 50000`, { timeoutMs: 20_000 });
  expect(end).toEqual({ kind: "exited", code: 0 });
  expect(stdout.tail).toMatch(/\n50000\n$/);
  expect(isAlive(await pidOf("stray"))).toBe(false);
});

test("after a normal exit, a stray gets no chance to clean up", async () => {
  const { sh, path } = scratch();
  await sh(`(trap 'touch edited' TERM; touch ready; sleep 30 & wait) & until [ -e ready ]; do sleep 0.01; done`);
  expect(existsSync(path("edited"))).toBe(false);
});

test("a cancelled step may clean up, and what ignores the request is killed", async () => {
  const { sh, pidOf } = scratch();
  const cancel = new AbortController();
  const script = `trap '' TERM; ${sleeper("deaf")} trap 'sleep 0.1; echo cleaned; exit' TERM; ${sleeper("last")} sleep 30 & wait`;
  const running = sh(script, { signal: cancel.signal });
  await pidOf("last");
  cancel.abort();
  const { end, stdout } = await running;
  expect([end, stdout.head]).toEqual([{ kind: "cancelled" }, "cleaned\n"]);
  expect(isAlive(await pidOf("deaf"))).toBe(false);
});

test("neither the end of another step nor a sweep for no dead owner touches a running step", async () => {
  const { sh, pidOf } = scratch();
  const cancel = new AbortController();
  const running = sh(`${sleeper("mine", ESCAPES.at(-1))} sleep 30`, { signal: cancel.signal });
  const mine = await pidOf("mine");
  await sh(sleeper("theirs"));
  await endProcessesOf(currentOwner());
  await endProcessesOf(currentOwner().slice(0, -1));
  expect(isAlive(mine)).toBe(true);
  cancel.abort();
  await running;
  expect(isAlive(mine)).toBe(false);
});

test("a table from ps gives the live processes with the mark or in the group", () => {
  const table = [
    "  101   101 Ss   sleep 30 HOME=/h TWOKEY_MARKS=555:111000 TERM=x",
    "  102   100 S    sleep 30",
    "  103   100 Z    (sleep)",
    "  104   104 S    sleep 30 TWOKEY_MARKS=222111000",
  ].join("\n");
  expect(selectRows(table, { mark: "111", group: 100 }).map(({ pid }) => pid)).toEqual([101, 102]);
});
