import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listRuns, showRun } from "../../runs/src/index.ts";
import { project, scratchFolder } from "./project.ts";
import { plantLog } from "./stored-logs.ts";

/** The quickest run there is. */
const STOPPED_AT_ONCE = { host: { signal: AbortSignal.abort() } };

test("a run, its listing and a later look at it all agree", async () => {
  const app = project();
  const result = await app.start();
  expect(result).toMatchObject({
    status: "DONE",
    folder: app.cwd,
    spend: { tokens: 110 },
    review: { verdict: "accept" },
  });
  expect(await app.show(result.runId)).toEqual(result);
  expect(result).toMatchObject(app.list()[0]);
});

test("`last` is the newest run of the project that holds the folder", async () => {
  const app = project();
  const other = project({ home: app.home });
  const ids = [];
  for (const each of [app, app, other]) ids.push((await each.start(STOPPED_AT_ONCE)).runId);
  const [inside, nested] = [path.join(app.cwd, "src", "deep"), path.join(app.cwd, "vendored")];
  fs.mkdirSync(inside, { recursive: true });
  execFileSync("git", ["init", "-q", nested]);

  expect(app.list().map(({ runId }) => runId)).toEqual(ids.toReversed());
  expect((await app.show("last", inside)).runId).toBe(ids[1]);
  await expect(app.show("last", nested)).rejects.toThrow(`there has been no run in ${nested} yet`);
});

describe("an id", () => {
  function show(id) {
    const home = scratchFolder();
    for (const runId of ["abc1000000", "abc2000000"]) plantLog(home, runId, "");
    return showRun({ id, cwd: home }, { home });
  }

  test.each(["abc2000000", "abc2", "ABC2"])("may be given as %s", async (id) => {
    expect((await show(id)).runId).toBe("abc2000000");
  });

  test.each([
    ["abc", '"abc" fits 2 runs (abc1000000, abc2000000)'],
    ["abd", 'no run has an id that starts with "abd"'],
    ["", 'no run has an id that starts with ""'],
  ])("such as %j is refused: %s", (id, message) => expect(show(id)).rejects.toThrow(message));
});

describe("the state folder", () => {
  test.each([
    ["TWOKEY_HOME", (top) => ({ TWOKEY_HOME: `${top}/own`, XDG_STATE_HOME: `${top}/xdg` }), "own"],
    ["XDG_STATE_HOME", (top) => ({ XDG_STATE_HOME: `${top}/xdg` }), "xdg/twokey"],
    ["HOME, when XDG_STATE_HOME is relative", () => ({ XDG_STATE_HOME: "xdg" }), ".local/state/twokey"],
  ])("follows %s", (_source, variables, expected) => {
    const top = scratchFolder();
    onTestFinished(() => vi.unstubAllEnvs());
    for (const [name, value] of Object.entries({ HOME: top, TWOKEY_HOME: "", ...variables(top) }))
      vi.stubEnv(name, value);
    const logPath = plantLog(path.join(top, expected), "abc1000000", "");
    expect(listRuns()).toMatchObject([{ logPath }]);
  });

  test("is refused inside the project, also by way of a link", async () => {
    const app = project();
    fs.symlinkSync(app.cwd, path.join(app.scratch, "link"));
    const host = { home: path.join(app.scratch, "link", "state") };
    await expect(app.start({ host })).rejects.toThrow(`would be inside ${app.cwd}`);
  });

  test("is refused where it cannot be written", async () => {
    const app = project();
    fs.writeFileSync(app.home, "a file");
    await expect(app.start()).rejects.toThrow(`cannot write to ${app.home} (ENOTDIR)`);
  });
});
