// The fixtures are what Codex 0.177.3 printed against a mock model, which billed every request 140 input tokens, 40 of
// them cached, and 10 output tokens.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { fakeCli, print, recordingsIn } from "../../../test/support/fake-cli.ts";
import { codexHarness } from "../src/index.ts";

const { play, eventsOf } = recordingsIn(import.meta.dirname);
const fakeCodex = (script, args = []) => fakeCli(codexHarness({ args }), script);

describe("a turn", () => {
  test("gives its model, each tool call once, its words and its usage", async () => {
    const events = [];
    await fakeCodex(play("edit")).turn({ model: "gpt-5.5" }, (event) => events.push(event));
    expect(events).toEqual([
      { type: "model", name: "gpt-5.5" },
      { type: "tool", name: "edit", detail: "/repo/hello.txt" },
      { type: "tool", name: "shell", detail: "/bin/bash -lc 'echo hi > shell.txt && pwd'" },
      { type: "message", text: "Done: wrote hello.txt." },
      { type: "usage", usage: { input: 300, output: 30, cacheRead: 120, cacheWrite: 0 } },
    ]);
  });

  test("a tool call that is only reported as finished is shown too", async () => {
    const events = [];
    const finished = eventsOf("edit").filter(({ type }) => type !== "item.started");
    await fakeCodex(print(...finished)).turn({}, (event) => events.push(event));
    expect(events.flatMap(({ name }) => name ?? [])).toEqual(["edit", "shell"]);
  });

  test("warnings and errors that it recovers from do not fail it", async () => {
    const codex = fakeCodex(print(...eventsOf("http-401").slice(0, 3)) + play("unknown-model"));
    expect(await codex.turn()).toMatchObject({ status: "completed", reply: "Finished." });
  });

  test("cache writes are not counted as input too", async () => {
    const usage = { input_tokens: 100, cached_input_tokens: 40, cache_write_input_tokens: 35, output_tokens: 10 };
    const outcome = await fakeCodex(print({ type: "turn.completed", usage })).turn();
    expect(outcome.usage).toEqual({ input: 25, output: 10, cacheRead: 40, cacheWrite: 35 });
  });
});

describe("the command line", () => {
  test("a worker may write to the whole repository, and to the caches if there are any", async () => {
    const codex = fakeCodex(play("edit"));
    const [cwd, cache] = [join(codex.cwd, "app"), join(codex.cwd, "cache")];
    for (const folder of [cwd, join(codex.cwd, ".git")]) mkdirSync(folder);
    vi.stubEnv("XDG_CACHE_HOME", cache);
    await codex.turn({ cwd });
    mkdirSync(cache);
    await codex.turn({ cwd });
    const added = codex.calls().map((call) => call.match(/(?<=\[--add-dir\]\[)[^\]]+/g));
    expect(added).toEqual([[codex.cwd], [codex.cwd, cache]]);
  });

  test("extra arguments come before `resume`", async () => {
    const codex = fakeCodex(play("resume"), ["--profile", "fast"]);
    await codex.turn({ session: { id: "earlier" } });
    expect(codex.calls()[0]).toMatch(/\[workspace-write\].*\[--profile\]\[fast\]\[resume\]\[earlier\]\[-\]$/);
  });

  test.each([["--sandbox=danger-full-access"], ["-s", "danger-full-access"], ["--yolo"]])(
    "%s replaces a worker's sandbox, and never a reviewer's",
    async (...flag) => {
      const codex = fakeCodex(play("edit"), [...flag, "--oss"]);
      await codex.turn();
      await codex.turn({ role: "approver", access: "read" });
      const [worker, reviewer] = codex.calls();
      expect(worker).toBe(`[exec][--json][--skip-git-repo-check][${flag.join("][")}][--oss][-]`);
      expect(reviewer).toContain("[--skip-git-repo-check][--oss][--sandbox][read-only]");
    },
  );

  test("an outer Codex's variables are dropped, and the user's are kept", async () => {
    const names = ["CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_HOME", "CODEX_API_KEY"];
    expect(await fakeCodex(play("edit")).inherits(names)).toEqual(names.slice(2));
  });

  test("a CLI from before our flags is named as too old", async () => {
    const where = fakeCli(codexHarness(), "", "codex-cli 0.99.0");
    expect(await codexHarness().diagnose(where)).toMatch(/^codex 0.99.0 is too old.*@openai\/codex/);
  });
});

describe("sessions", () => {
  const resumingWith = (script) => fakeCodex(`case "$*" in *" resume "*) ${script};; *) ${play("edit")} esac`);

  test("a continued thread is billed for this call alone", async () => {
    const codex = resumingWith(`${play("resume")} :`);
    const { usage } = await codex.turn({ session: (await codex.turn()).session });
    expect(usage).toEqual({ input: 100, output: 10, cacheRead: 40, cacheWrite: 0 });
  });

  test("a thread that it silently replaces is billed in full", async () => {
    const session = { id: "not-a-uuid", total: { input: 1, output: 1, cacheRead: 1, cacheWrite: 0 } };
    const outcome = await fakeCodex(play("unknown-session-name")).turn({ session });
    expect(outcome.usage).toEqual({ input: 100, output: 10, cacheRead: 40, cacheWrite: 0 });
    expect(outcome.session.id).toBe(eventsOf("unknown-session-name")[0].thread_id);
  });

  test.each([
    ["Error: thread/resume: thread/resume failed: no rollout found for thread id 1", "completed", 2],
    ["Error: config.toml is malformed", "crashed", 1],
  ])("after `%s` the turn has %s", async (stderr, status, calls) => {
    const codex = resumingWith(`echo '${stderr}' >&2; exit 1`);
    expect([(await codex.turn({ session: { id: "1" } })).status, codex.calls().length]).toEqual([status, calls]);
  });
});

describe("failures", () => {
  test.each([
    ["Missing environment variable: `AZURE_KEY`.", "unauthorized"],
    ["Selected model is at capacity. Please try a different model.", "limited"],
    ["Quota exceeded. Check your plan and billing details.", "crashed"],
    [eventsOf("http-500").at(-1).error.message, "limited"],
  ])("%s is %s", async (message, status) => {
    const codex = fakeCodex(print({ type: "turn.failed", error: { message } }));
    expect(await codex.turn()).toMatchObject({ status, detail: message });
  });

  test("it may wait for the network, but not for ever", async () => {
    const brief = print(...eventsOf("connection-refused").slice(0, -1));
    expect((await fakeCodex(brief + brief + play("edit")).turn()).status).toBe("completed");
    const outcome = await fakeCodex(`${play("connection-refused")} sleep 600`).turn();
    expect(outcome).toMatchObject({ status: "limited", detail: expect.stringContaining("Connection failed") });
  });
});

test.each([
  ["trusted", true],
  ["untrusted", false],
])("a checkout of a project that the user's config has as %s is trusted: %s", async (level, isTrusted) => {
  const codex = fakeCodex(play("edit"));
  writeFileSync(join(codex.cwd, "config.toml"), `\uFEFF[projects."/home/me/app"]\r\ntrust_level = "${level}"\r\n`);
  vi.stubEnv("CODEX_HOME", codex.cwd);
  await codex.turn({ project: "/home/me/app" });
  expect(codex.calls()[0].includes(`"${codex.cwd}"={trust_level="trusted"}`)).toBe(isTrusted);
});
