import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { isAlive, sleeper } from "../../process/test/scratch.ts";
import { DONE, KEY, rig } from "./rig.ts";

test("a command runs in the working folder, and gives both streams and its exit code", async () => {
  const { call, cwd } = await rig();
  const output = await call("shell", { command: "pwd; cat; echo oops >&2; exit 3" });
  expect(output).toBe(`${cwd}\n[stderr]\noops\n[exit code 3]`);
});

test("it has the request's variables, and the key under no name", async () => {
  const { call } = await rig({ apiKeyEnv: "MY_KEY" });
  const env = { TWOKEY_ROLE: "worker", MY_KEY: "my-own-key", COPY: "Bearer my-own-key" };
  const command = 'echo "$TWOKEY_ROLE|$MY_KEY|$COPY|$OPENAI_API_KEY|$ANTHROPIC_API_KEY"';
  expect(await call("shell", { command }, { env })).toBe("worker||||\n[exit code 0]");
});

test("a flood is cut in the middle", async () => {
  const output = await (await rig()).call("shell", { command: "seq 500000" });
  expect(output).toMatch(/^1\n2\n.*bytes cut.*\n500000\n\[exit code 0\]$/s);
  expect(output.length).toBeLessThan(15_000);
});

test("a command ends at its timeout, and nothing outlives it", async () => {
  const { call, read } = await rig();
  await call("shell", { command: sleeper("pid") });
  expect(isAlive(Number(read("pid")))).toBe(false);
  expect(await call("shell", { command: "sleep 60", timeout_seconds: 0.1 })).toBe("[ended at its timeout of 0.1 s]");
});

test("a cancelled turn ends its command, is billed, and can be continued", async () => {
  const { turn, file, read } = await rig();
  const cancel = new AbortController();
  const running = turn([{ tool: "shell", input: { command: `${sleeper("pid")} touch up; sleep 60` } }], {
    signal: cancel.signal,
  });
  await vi.waitUntil(() => fs.existsSync(file("up")), { timeout: 20_000 });
  cancel.abort();
  const { outcome } = await running;
  expect(outcome).toMatchObject({ status: "cancelled", usage: { input: 100 } });
  expect(isAlive(Number(read("pid")))).toBe(false);

  const { bodies } = await turn([DONE], { session: outcome.session });
  expect(bodies[0].messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool", "user"]);
});

test("the transcript holds the work, and never the key", async () => {
  const { turn, file, read } = await rig({ files: { ".env": `KEY=${KEY}\n` } });
  const script = [
    { tool: "shell", input: { command: "cat .env" } },
    { status: 401, message: `bad key ${KEY}` },
  ];
  const { outcome } = await turn(script, { transcriptPath: file("../log") });
  expect(read("../log")).toMatch(/"Work\.".*cat \.env.*KEY=\[API key\].*unauthorized/s);
  expect(read("../log") + JSON.stringify(outcome)).not.toContain(KEY);
});
