import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { runCli, runTurn } from "../src/index.ts";

const usage = { input: 1, output: 2, cacheRead: 3, cacheWrite: 4 };
const say = (reading) => `echo '${JSON.stringify(reading)}';`;
const COMPLETED = say({ type: "result", result: { status: "completed", reply: "done" } });

/** A CLI that is a shell script and prints its readings as they are. The session is its first argument. */
function start(script, request = {}) {
  const args = ({ session }) => ["-c", script, "sh", session?.id ?? ""];
  const codec = { name: "sample", command: "sh", args, decoder: () => ({ read: (json) => [json] }) };
  const signal = new AbortController().signal;
  return runCli(codec, { prompt: "", cwd: tmpdir(), role: "worker", access: "write", signal, ...request });
}
const finish = (turn, onEvent) => runTurn({ name: "sample", run: () => turn }, {}, onEvent);

test("lines that are not JSON objects, and anything on stderr, are passed over", async () => {
  const stop = say({ type: "stop", failure: { status: "crashed", detail: "from stderr" } });
  const outcome = await finish(start(`echo banner; echo '{broken}'; echo null; { ${stop} } >&2; ${COMPLETED}`));
  expect(outcome).toEqual({ status: "completed", reply: "done" });
});

test.each([
  ["echo chatter", "sample exited without reporting a result\nstdout: chatter"],
  [`${COMPLETED} echo oops >&2; exit 2`, "sample exited with code 2\nstderr: oops"],
  ["kill -9 $$", "sample was killed by SIGKILL"],
])("success needs both a result and exit 0: %s", async (script, detail) => {
  expect(await finish(start(script))).toEqual({ status: "crashed", detail: expect.stringContaining(detail) });
});

test("a stop ends the CLI, and keeps what is known", async () => {
  const failure = { status: "unauthorized", detail: "no" };
  const known = say({ type: "session", id: "s" }) + say({ type: "usage", usage });
  const outcome = await finish(start(`${known} ${say({ type: "stop", failure })} sleep 600`));
  expect(outcome).toEqual({ ...failure, usage, session: expect.objectContaining({ id: "s" }) });
});

test("an unknown session is retried once, without it", async () => {
  const seen = [];
  const script = `echo '{"type":"message","text":"session='$1'"}'; ${say({ type: "unknown-session" })} exit 1`;
  const outcome = await finish(start(script, { session: { id: "old" } }), (event) => seen.push(event.text));
  expect([seen, outcome.status]).toEqual([["session=old", "session="], "crashed"]);
});

test("a reader that leaves early ends the CLI", async () => {
  const turn = start(`echo '{"type":"message","text":"'$$'"}'; sleep 600`);
  const pid = Number((await turn.next()).value.text);
  expect(process.kill(pid, 0)).toBe(true);
  await turn.return({ status: "cancelled" });
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a line of several megabytes is read whole, its event is clipped, and a boundless line is skipped", async () => {
  const long = (open, bytes, close) => `printf '${open}'; head -c ${bytes} /dev/zero | tr '\\0' x; echo '${close}';`;
  const message = (bytes) => long('{"type":"message","text":"', bytes, '"}');
  const result = long('{"type":"result","result":{"status":"completed","reply":"', 4e6, '"}}');
  const lengths = [];
  const outcome = await finish(start(message(3e6) + message(20e6) + result), ({ text }) => lengths.push(text.length));
  expect([lengths, outcome.reply.length]).toEqual([[4001], 4e6]);
});

test("silence is a hang only while no tool is running", async () => {
  const [started, ended] = ["tool-started", "tool-ended"].map((type) => say({ type, id: "1" }));
  const outcomeOf = (script) => finish(start(script, { idleTimeoutMs: 1500 }));
  const outcomes = await Promise.all(
    [`${started} sleep 4; ${ended} ${COMPLETED}`, `${started} ${ended} sleep 60`].map(outcomeOf),
  );
  expect(outcomes.map(({ status }) => status)).toEqual(["completed", "timed-out"]);
});
