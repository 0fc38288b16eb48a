import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTurn } from "@twokey/harness-kit";
import { afterAll, expect, test } from "vitest";
import { commandHarness } from "../src/index.ts";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "twokey-command-")));
writeFileSync(join(cwd, "agent.sh"), "", { mode: 0o755 });
writeFileSync(join(cwd, "notes.txt"), "");
afterAll(() => rmSync(cwd, { recursive: true }));

function turn(command, request = {}) {
  const signal = new AbortController().signal;
  return runTurn(commandHarness(command), { prompt: "", cwd, role: "worker", access: "write", signal, ...request });
}

test("the command gets the prompt, the folder and both environments, and its stdout is the reply", async () => {
  const request = { prompt: "fix it\n", env: { TWOKEY_ROLE: "worker" }, transcriptPath: join(cwd, "log") };
  const outcome = await turn('cat; pwd; echo "$TWOKEY_ROLE $HOME"; echo noise >&2', request);
  expect(outcome).toEqual({ status: "completed", reply: `fix it\n${cwd}\nworker ${process.env.HOME}\n` });
  expect(readFileSync(request.transcriptPath, "utf8")).toContain("noise");
});

test("a long reply keeps its first and last lines", async () => {
  const { reply } = await turn("echo first; seq 500000; echo 'BLOCKED: no key'");
  expect(reply).toMatch(/^first\n.*bytes cut.*\nBLOCKED: no key\n$/s);
  expect(reply.length).toBeLessThan(300_000);
});

test("a non-zero exit is a crash that shows the code and the last words", async () => {
  const { status, detail } = await turn("seq 100000 >&2; echo 'no credit' >&2; echo halfway; exit 3");
  expect(status).toBe("crashed");
  expect(detail).toMatch(/^the agent command exited with code 3\nstderr: .*no credit\nstdout: halfway$/s);
  expect(detail.length).toBeLessThan(1200);
});

test("limits and cancellation end a turn", async () => {
  expect(await turn("sleep 600", { timeoutMs: 50 })).toEqual({ status: "timed-out", limit: "deadline" });
  expect(await turn("sleep 600", { idleTimeoutMs: 50 })).toEqual({ status: "timed-out", limit: "idle" });
  expect(await turn("sleep 600", { signal: AbortSignal.timeout(50) })).toEqual({ status: "cancelled" });
});

test.each([
  ["no-such-agent --yes", "no-such-agent, which is not on PATH"],
  ["  no-such-agent|cat", "no-such-agent, which is not on PATH"],
  ["./notes.txt", "./notes.txt, which is missing or not executable"],
  [" ", "empty"],
])("diagnose objects to `%s`", async (command, objection) => {
  expect(await commandHarness(command).diagnose({ cwd })).toContain(objection);
});

test.each([
  "sh agent.sh",
  "./agent.sh --yes",
  "cd sub && my-agent",
  "KEY=1 my-agent",
  "if true; then my-agent; fi",
  "$AGENT --yes",
  "~/bin/my-agent",
  '"my agent" --yes',
  "(my-agent)",
  "go_on () { :; }; go_on",
  "2>/dev/null my-agent",
  ". ./env.sh; my-agent",
])("diagnose lets `%s` through", async (command) => {
  expect(await commandHarness(command).diagnose({ cwd })).toBeUndefined();
});
