import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { excerptText, findProgram, runProcess } from "../src/index.ts";
import { onLinux, scratch } from "./scratch.ts";

describe("how a process ends", () => {
  test("an exit gives its code and both streams", async () => {
    const { end, stdout, stderr } = await scratch().sh("echo out; echo err >&2; exit 3");
    expect([end, excerptText(stdout), excerptText(stderr)]).toEqual([{ kind: "exited", code: 3 }, "out\n", "err\n"]);
  });

  test("a signal is named", async () => {
    expect((await scratch().sh("kill -s USR1 $$")).end).toEqual({ kind: "signalled", signal: "SIGUSR1" });
  });

  test("what cannot start says why", async () => {
    const { cwd, path } = scratch();
    writeFileSync(path("plain.sh"), "echo hi\n");
    const cases = [
      [{ command: "no-such-program" }, "no-such-program is not on PATH"],
      [{ command: "./absent.sh" }, "./absent.sh does not exist"],
      [{ command: "./plain.sh" }, "./plain.sh is not an executable file"],
      [{ command: "sh", cwd: path("gone") }, "there is no folder"],
      [{ command: "sh", args: ["a\0b"] }, "null byte"],
      [{ command: "sh", args: ["x".repeat(3_000_000)] }, "E2BIG"],
    ];
    for (const [options, cause] of cases) {
      const { end } = await runProcess({ cwd, env: process.env, ...options });
      expect(end).toEqual({ kind: "not-started", message: expect.stringContaining(cause) });
    }
  });

  test("a deadline ends a process that keeps printing", async () => {
    const { end } = await scratch().sh("while echo busy; do sleep 0.02; done", { timeoutMs: 200 });
    expect(end).toEqual({ kind: "timed-out", limit: "deadline" });
  });

  test("output puts off the idle limit, and silence reaches it", async () => {
    const script = "for i in $(seq 15); do echo $i >&2; sleep 0.1; done; echo spoke; sleep 30";
    const { end, stdout } = await scratch().sh(script, { idleTimeoutMs: 1000 });
    expect([end, stdout.head]).toEqual([{ kind: "timed-out", limit: "idle" }, "spoke\n"]);
  });

  test("limits too long for one timer do not fire at once", async () => {
    const { end } = await scratch().sh("sleep 0.1", { timeoutMs: 2 ** 31 + 1, idleTimeoutMs: 2 ** 40 });
    expect(end).toEqual({ kind: "exited", code: 0 });
  });

  test("a signal that is already aborted starts nothing", async () => {
    const { sh, path } = scratch();
    expect((await sh("touch ran", { signal: AbortSignal.abort() })).end).toEqual({ kind: "cancelled" });
    expect(existsSync(path("ran"))).toBe(false);
  });
});

describe("what a process is given", () => {
  test("the environment is not extended", async () => {
    const { stdout } = await scratch().sh('echo "$GIVEN,$VITEST"', { env: { GIVEN: "yes", UNSET: undefined } });
    expect(process.env.VITEST).toBeDefined();
    expect(stdout.head).toBe("yes,\n");
  });

  test("input arrives whole, may go unread, and always ends", async () => {
    const { sh } = scratch();
    const input = "é".repeat(500_000);
    expect(Number((await sh("wc -c", { input })).stdout.head)).toBe(1_000_000);
    expect((await sh("true", { input })).end).toEqual({ kind: "exited", code: 0 });
    expect((await sh("cat")).end).toEqual({ kind: "exited", code: 0 });
  });

  test("the standard streams can be opened by name, as in a terminal", async () => {
    const script = "cat /dev/stdin > /dev/stdout; echo err > /dev/stderr";
    const { stdout, stderr } = await scratch().sh(script, { input: "in" });
    expect([stdout.head, stderr.head]).toEqual(["in", "err\n"]);
  });

  test.runIf(onLinux)("steps leave no file descriptors behind", async () => {
    const { sh, path } = scratch();
    const before = readdirSync("/proc/self/fd").length;
    for (let step = 0; step < 64; step++) await sh("cat", { input: "x", logPath: path("log") });
    // Some pipes are kept in stock.
    expect(readdirSync("/proc/self/fd").length - before).toBeLessThan(40);
  });
});

describe("output", () => {
  test("a long stream keeps its ends and counts the rest", async () => {
    const { stdout } = await scratch().sh("printf 0123456789", { keep: { head: 2, tail: 3 } });
    expect(stdout).toEqual({ head: "01", tail: "789", omittedBytes: 5 });
    expect(excerptText(stdout)).toBe("01\n[... 5 bytes cut ...]\n789");
  });

  test("every line is heard, the last one too, even by a listener that throws", async () => {
    const heard = { stdout: [], stderr: [] };
    const onLine = (line, stream) => {
      if (heard[stream].push(line) === 1) throw new Error("a broken listener");
    };
    await scratch().sh("seq 100000; printf 'a\\r\\nb' >&2", { onLine });
    expect([heard.stdout.length, heard.stdout.at(-1), heard.stderr]).toEqual([100_000, "100000", ["a", "b"]]);
  });

  test("the log holds both streams in order, in a folder made for it", async () => {
    const { sh, path, read } = scratch();
    const say = (word, fd) => `echo ${word} >&${fd}; until grep -q ${word} logs/step; do sleep 0.01; done;`;
    await sh(say("one", 1) + say("two", 2) + say("three", 1), { logPath: path("logs/step") });
    expect(read("logs/step")).toBe("one\ntwo\nthree\n");
  });

  test("a flood is cut from the middle of the log", async () => {
    const { sh, path, read } = scratch();
    await sh("echo first; yes | head -c 20000000; echo last", { logPath: path("log") });
    expect(statSync(path("log")).size).toBeLessThan(8 * 2 ** 20 + 100);
    const rest = read("log").replaceAll("y\n", "");
    expect(rest).toMatch(new RegExp(`^first\\s+\\[... ${20_000_011 - 8 * 2 ** 20} bytes cut ...\\]\\s+last\n$`));
  });

  test("a log that cannot be written changes nothing", async () => {
    const { sh, cwd } = scratch();
    for (const logPath of onLinux ? [cwd, "/dev/full"] : [cwd]) {
      const { end, stdout } = await sh("echo fine", { logPath });
      expect([end, stdout.head]).toEqual([{ kind: "exited", code: 0 }, "fine\n"]);
    }
  });
});

test("findProgram takes the first executable file, and resolves a slash against the folder", () => {
  const { cwd, path } = scratch();
  for (const folder of ["a/tool", "b", "c"]) mkdirSync(path(folder), { recursive: true });
  writeFileSync(path("b/tool"), "");
  writeFileSync(path("c/tool"), "", { mode: 0o755 });
  expect(findProgram("tool", { cwd, path: "a:b:c" })).toBe(path("c/tool"));
  expect(findProgram("tool", { cwd, path: "a:b" })).toBeUndefined();
  expect(findProgram("c/tool", { cwd, path: "a" })).toBe(path("c/tool"));
});
