// The fixtures are what Gemini CLI 0.72.0 printed against a mock model, which billed every request 100 input,
// 10 output and 40 cache-read tokens.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { fakeCli, print, recordingsIn } from "../../../test/support/fake-cli.ts";
import { geminiHarness } from "../src/index.ts";

const { eventsOf, play } = recordingsIn(import.meta.dirname);
const fakeGemini = (script, options) => fakeCli(geminiHarness(options), script);
const [init, , toolUse] = eventsOf("edit");
const success = eventsOf("edit").at(-1);
const saying = (content) => ({ type: "message", role: "assistant", content, delta: true });
const failing = (message) => print({ type: "result", status: "error", error: { message } });
const REVIEW = { role: "approver", access: "read" };

describe("a turn", () => {
  test("a worker's turn gives its activity, model, session and a reply joined from its pieces", async () => {
    const gemini = fakeGemini(play("edit"), { args: ["--sandbox"] });
    const events = [];
    expect(await gemini.turn({ model: "pro" }, (event) => events.push(event))).toMatchObject({
      reply: "Done: wrote hello.txt.",
      session: { id: init.session_id },
    });
    expect(events.slice(0, 4)).toEqual([
      { type: "model", name: "gemini-2.5-pro" },
      { type: "tool", name: "write_file", detail: "/repo/hello.txt" },
      { type: "tool", name: "run_shell_command", detail: "echo hi > shell.txt && pwd" },
      { type: "message", text: "Done: wrote hello.txt." },
    ]);
    expect(gemini.calls()).toEqual([
      "[--output-format][stream-json][--skip-trust][--model][pro][--approval-mode][yolo][--sandbox]",
    ]);
  });

  test("extra arguments choose a worker's approval mode, and never a reviewer's", async () => {
    const gemini = fakeGemini(play("edit"), { args: ["--approval-mode", "auto_edit"] });
    await gemini.turn();
    await gemini.turn(REVIEW);
    const modes = gemini.calls().map((call) => call.match(/(?<=--approval-mode\]\[)\w+/g));
    expect(modes).toEqual([["auto_edit"], ["default"]]);
  });

  test("the reply is what follows the last tool call", async () => {
    const outcome = await fakeGemini(print(saying("BLOCKED: not yet"), toolUse, saying("Done."), success)).turn();
    expect(outcome.reply).toBe("Done.");
  });

  test("of an endless reply, the end is kept", async () => {
    const flood = `yes '${JSON.stringify(saying("x".repeat(5000)))}' | head -n 1000\n`;
    const { reply } = await fakeGemini(flood + print(saying("Done."), success)).turn();
    expect([reply.length < 600_000, reply.endsWith("xDone.")]).toEqual([true, true]);
  });

  test("reasoning is output, and a router's choice is the model", async () => {
    const models = { router: { total_tokens: 50 }, chosen: { total_tokens: 900 } };
    const stats = { total_tokens: 950, input_tokens: 420, output_tokens: 30, cached: 120, models };
    const gemini = fakeGemini(print({ ...init, model: "auto" }, { ...success, stats }));
    const events = [];
    expect((await gemini.turn({}, (event) => events.push(event))).usage).toStrictEqual({
      input: 300,
      output: 530,
      cacheRead: 120,
      cacheWrite: 0,
    });
    expect(events.filter(({ type }) => type === "model")).toEqual([{ type: "model", name: "chosen" }]);
  });

  test("at signs are escaped, and a prompt without one is left alone", async () => {
    const gemini = fakeGemini(play("edit"));
    await gemini.turn({ prompt: "@param a\\@b" });
    expect(gemini.read("prompt")).toMatch(/^Each at sign.*\n\n\\@param a\\\\@b$/);
    await gemini.turn();
    expect(gemini.read("prompt")).toBe("fix it");
  });

  test("an outer Gemini CLI's variables are dropped, and the user's are kept", async () => {
    const gemini = fakeGemini(play("edit"));
    const names = ["GEMINI_CLI_IN_SHELL", "GEMINI_CLI_TRUST_WORKSPACE", "GEMINI_CLI_HOME"];
    expect(await gemini.inherits(names)).toEqual(["GEMINI_CLI_HOME"]);
  });

  test("an unknown session is begun afresh", async () => {
    const unknown = `case "$*" in *--resume*) echo 'Error resuming session: Invalid' >&2; exit 42;; esac;`;
    const gemini = fakeGemini(unknown + play("edit"));
    expect((await gemini.turn({ session: { id: "lost" } })).status).toBe("completed");
    expect(gemini.calls().map((call) => call.includes("[--resume][lost]"))).toEqual([true, false]);
  });
});

describe("a reviewer's policy", () => {
  test("is there for the turn, and gone after it", async () => {
    const gemini = fakeGemini(`for last; do :; done; cp "$last" policy; ${play("edit")}`);
    await gemini.turn(REVIEW);
    const [, file] = /--admin-policy\]\[(.+)\]\[--policy\]\[\1\]$/.exec(gemini.calls()[0]);
    expect(gemini.read("policy")).toContain('decision = "deny"');
    expect(fs.existsSync(path.dirname(file))).toBe(false);
  });

  test.each([
    ["missing", "ENOENT"],
    ["a,b", "comma"],
  ])("is a condition of starting, with TMPDIR %s", async (name, cause) => {
    const gemini = fakeGemini(play("edit"));
    fs.mkdirSync(path.join(gemini.cwd, "a,b"));
    vi.stubEnv("TMPDIR", path.join(gemini.cwd, name));
    expect(await gemini.turn(REVIEW)).toMatchObject({ status: "crashed", detail: expect.stringContaining(cause) });
    expect(gemini.calls).toThrow("ENOENT");
  });
});

describe("failures", () => {
  const outOfTurns = { type: "error", severity: "error", message: "Maximum session turns exceeded" };

  test.each([
    ["a server error", `${play("http-500")}exit 244`, "limited", "internal server error"],
    ["an error with exit 0", play("http-500"), "limited", "internal server error"],
    ["an error before a success", print(outOfTurns, success), "crashed", "Maximum session turns"],
    ["a 401 known only by its exit code", `${failing("no")}exit 145`, "unauthorized", "no"],
    ["a 429 known only by its exit code", `${failing("later")}exit 173`, "limited", "later"],
    ["a bad key that comes as a 400", `${failing("API key not valid.")}exit 144`, "unauthorized", "not valid"],
    ["having no login", "printf '\\033[31mSet an Auth method' >&2; exit 41", "unauthorized", /^Set an Auth/],
    ["other bad input", "echo 'No input provided' >&2; exit 42", "crashed", "No input provided"],
  ])("%s", async (_, script, status, detail) => {
    expect(await fakeGemini(script).turn()).toMatchObject({ status, detail: expect.stringMatching(detail) });
  });

  test("a warning is only shown", async () => {
    const gemini = fakeGemini(print({ type: "error", severity: "warning", message: "rate limit near" }, success));
    const events = [];
    expect((await gemini.turn({}, (event) => events.push(event))).status).toBe("completed");
    expect(events).toContainEqual({ type: "message", text: "rate limit near" });
  });
});
