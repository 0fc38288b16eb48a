import { expect, test } from "vitest";
import { Scenario } from "../support/scenario.ts";
import { BREAK, CHANGE_EXPECTATION, GREEN } from "./project.ts";

async function session({ before = ":", files = {}, host = "claude", trust = "twokey trust" } = {}) {
  const scenario = new Scenario({ files: { ...GREEN, ...files } });
  scenario.sh(`${trust}; ${before}`);
  async function send(hook_event_name: string) {
    const event = JSON.stringify({ session_id: "one", cwd: scenario.root, hook_event_name });
    const { code, stdout } = await scenario.start(["hook", host], event).ended;
    expect(code).toBe(0);
    return stdout ? JSON.parse(stdout) : undefined;
  }
  await send("SessionStart");
  function stop(edit = ":") {
    scenario.sh(edit);
    return send(host === "gemini" ? "AfterAgent" : "Stop");
  }
  return { scenario, send, stop };
}

test.each(["claude", "gemini"])("%s is sent back with the assertion, and let go with one key", async (host) => {
  const check = 'verify-cmd: echo run >> "$DESK/runs"; npm test\n';
  const { scenario, stop } = await session({ host, files: { "twokey.yml": check } });
  expect([await stop(), scenario.has("../desk/runs")]).toEqual([undefined, false]);
  expect(await stop(BREAK)).toEqual({
    decision: "block",
    reason: expect.stringMatching(/^Failing: doubles five.*15 !== 10/s),
  });
  scenario.sh("rm ../desk/runs");
  const { systemMessage } = await stop("git checkout -q .; echo // >> double.js");
  expect(systemMessage).toMatch(/green.*one key/);
  expect(await stop()).toBeUndefined();
  expect(scenario.read("../desk/runs"), "the baseline is not taken again").toBe("run\n");
});

test("the bar is that of the session's start, whatever becomes of the config", async () => {
  const { stop, send } = await session();
  await stop(`${BREAK}; echo 'verify-cmd: "true"' > twokey.yml`);
  await send("SessionStart");
  expect(await stop("rm twokey.yml")).toMatchObject({ decision: "block" });
});

test("an edit to what a test expects is sent back once, and then shown to the person once", async () => {
  const { stop } = await session();
  expect((await stop(CHANGE_EXPECTATION)).reason).toContain('"doubles five" in test/double.test.js is changed');
  expect(await stop()).toEqual({ systemMessage: expect.stringMatching(/stands by.*doubles five/) });
  expect(await stop("touch notes.txt")).toEqual({ systemMessage: expect.stringContaining("green") });
});

test.each([
  ["leaves it alone", "touch notes.txt", undefined],
  ["adds a test beside it", `echo 'test("new", () => {});' >> test/double.test.js`, undefined],
  ["breaks another", "echo 'exports.double = (n) => n + 1;' > double.js", "block"],
  ["edits it", "sed -i.old 's/5), 10/5), 11/' test/double.test.js; rm test/*.old", "block"],
  ["removes it", "sed -i.old '/five/d' test/double.test.js; rm test/*.old", "block"],
])("a test was red at the start, and the agent %s", async (_, edit, decision) => {
  const { stop } = await session({ before: BREAK });
  expect([(await stop(edit)).decision, (await stop())?.decision]).toEqual([decision, decision]);
});

test("a check that names no test, and was red at the start, does not trap the agent", async () => {
  const { stop } = await session({ files: { "twokey.yml": "verify-cmd: exit 3\n" } });
  expect(await stop("touch notes.txt")).toEqual({ systemMessage: expect.stringContaining("before this session") });
});

test("after five blocks it lets go, and says what is red", async () => {
  const { stop } = await session();
  const replies = [];
  for (let count = 0; count < 7; count++) replies.push(await stop(BREAK));
  expect(replies.map(({ decision }) => decision)).toEqual([...Array(5).fill("block"), undefined, undefined]);
  expect(replies.slice(5).map(({ systemMessage }) => systemMessage)).toEqual([
    expect.stringContaining("doubles five"),
    expect.stringContaining("still red"),
  ]);
});

test("nothing runs in a project that is not trusted, or inside an agent of twokey's", async () => {
  expect(await (await session({ trust: ":" })).stop(BREAK)).toBeUndefined();
  const { scenario, stop } = await session();
  scenario.env.TWOKEY_ROLE = "worker";
  expect(await stop(BREAK)).toBeUndefined();
});

test.each([
  ["a check that cannot start", { files: { "twokey.yml": "verify-cmd: no-such-program\n" } }, ":"],
  ["a damaged record", {}, 'for file in "$TWOKEY_HOME"/sessions/*.json; do echo "{" > "$file"; done'],
  ["a start that it did not see", {}, 'rm "$TWOKEY_HOME"/sessions/*.json'],
])("%s lets the agent go, and tells the person", async (_, setting, damage) => {
  const { stop } = await session(setting);
  expect(await stop(`${BREAK}; ${damage}`)).toEqual({ systemMessage: expect.stringMatching(/not check/i) });
});

test("init --hooks keeps the other settings as they were written, can be repeated, and can be taken back", async () => {
  const own =
    '\uFEFF{\r\n\t// mine\r\n\t"hooks": {\r\n\t\t"AfterAgent": [\r\n\t\t\t{\r\n\t\t\t\t"hooks": []\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}\r\n';
  const { scenario, stop, send } = await session({ trust: ":", files: { ".gemini/settings.json": own } });
  const actions = async (...flags) =>
    (await scenario.twokey("init", "--hooks", "--json", ...flags)).json.files.map(({ action }) => action);
  expect(await actions()).toEqual(["created", "created", "updated", "kept"]);
  expect(await actions()).toEqual(["unchanged", "unchanged", "unchanged", "kept"]);
  expect(scenario.read(".gemini/settings.json")).toMatch(/\/\/ mine.*twokey hook gemini.*3600000/s);
  await send("SessionStart");
  expect(await stop(BREAK)).toMatchObject({ decision: "block" });

  await actions("--remove");
  expect(scenario.sh("git checkout -q double.js; git status --porcelain; ls -d .claude 2>/dev/null || :")).toBe("");
});
