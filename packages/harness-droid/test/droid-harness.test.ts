// The fixtures are what Droid 0.225.2 printed against a mock model, which billed every request 100 input, 10 output,
// 40 cache-read and 20 cache-write tokens.
import { describe, expect, test } from "vitest";
import { fakeCli, recordingsIn } from "../../../test/support/fake-cli.ts";
import { droidHarness } from "../src/index.ts";

const { play, eventsOf } = recordingsIn(import.meta.dirname);
const fakeDroid = (script, args = []) => fakeCli(droidHarness({ args }), script);
const HEADLESS = "[exec][--output-format][stream-json]";
const ONE_REQUEST = { input: 100, output: 10, cacheRead: 40, cacheWrite: 20 };

test("a turn gives its model, tool calls, words and usage, and not the prompt that droid echoes", async () => {
  const events = [];
  const droid = fakeDroid(play("edit"));
  await droid.turn({ model: "custom:mine" }, (event) => events.push(event));
  expect(events).toEqual([
    { type: "model", name: "custom:mock-0" },
    { type: "tool", name: "Create", detail: "/repo/hello.txt" },
    { type: "tool", name: "Execute", detail: "echo hi > shell.txt && pwd" },
    { type: "message", text: "Done: wrote hello.txt." },
    { type: "usage", usage: { input: 300, output: 30, cacheRead: 120, cacheWrite: 60 } },
  ]);
  expect(droid.calls()).toEqual([`${HEADLESS}[--model][custom:mine][--auto][medium]`]);
});

describe("the command line", () => {
  test.each([
    ["--auto", "high"],
    ["--skip-permissions-unsafe", "--add-tools=Execute"],
  ])("%s %s goes to a worker in place of our autonomy, and never to a reviewer", async (...flags) => {
    const droid = fakeDroid(play("edit"), [...flags, "-r", "low"]);
    await droid.turn();
    await droid.turn({ role: "approver", access: "read" });
    expect(droid.calls()).toEqual([
      `${HEADLESS}[${flags.join("][")}][-r][low]`,
      `${HEADLESS}[--only-tools][Read,LS,Grep,Glob][-r][low]`,
    ]);
  });

  test("an outer droid's variables are dropped, and the user's are kept", async () => {
    const names = ["FACTORY_DISABLE_SETTINGS_PERSISTENCE", "FACTORY_API_KEY"];
    expect(await fakeDroid(play("edit")).inherits(names)).toEqual(["FACTORY_API_KEY"]);
  });

  test("a CLI from before our flags is named as too old", async () => {
    expect(await droidHarness().diagnose(fakeCli(droidHarness(), "", "0.99.0"))).toMatch(/^droid 0.99.0 is too old/);
  });
});

describe("sessions", () => {
  const resumingWith = (script) => fakeDroid(`case "$*" in *--session-id*) ${script};; *) ${play("edit")} esac`);

  test("a continued session is billed for this call alone", async () => {
    const droid = resumingWith(`${play("resume")} :`);
    expect((await droid.turn({ session: (await droid.turn()).session })).usage).toEqual(ONE_REQUEST);
  });

  test("a lost session that begins again under its id is billed in full", async () => {
    const session = { id: eventsOf("unknown-session")[0].session_id, total: ONE_REQUEST };
    const outcome = await fakeDroid(play("unknown-session")).turn({ session });
    expect(outcome).toMatchObject({ status: "completed", usage: ONE_REQUEST, session });
  });

  test.each([
    ["in silence", "exit 1", "completed", 2],
    ["with a complaint", "echo 'Invalid model' >&2; exit 1", "crashed", 1],
    ["after an error", `${play("http-500")} exit 1`, "limited", 1],
  ])("only a silent failure to continue starts afresh: %s", async (_, script, status, calls) => {
    const droid = resumingWith(script);
    expect([(await droid.turn({ session: { id: "1" } })).status, droid.calls().length]).toEqual([status, calls]);
  });
});

test.each([
  ["http-401", "unauthorized", "invalid api key"],
  ["http-429", "limited", "rate limit exceeded"],
  ["http-500", "limited", "internal server error"],
  ["default-perms-medium-risk", "crashed", "insufficient permission"],
])("%s is %s, in the words of the error that says why", async (name, status, detail) => {
  expect(await fakeDroid(play(name)).turn()).toMatchObject({ status, detail: expect.stringContaining(detail) });
});
