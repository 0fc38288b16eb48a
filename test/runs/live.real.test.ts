import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { CHECK, edit, project, runs } from "./project.ts";

test("a live run is listed, watched, noted and stopped, and can be neither undone nor pruned", async () => {
  const app = project({
    worker: `if grep -q 'use capitals' "$PROMPT"; then ${edit("five")} else signal ready; await never; fi`,
  });
  const running = app.start(app.runArgs(CHECK));
  await app.signalled("ready");
  const [watching, leaving] = [app.start(["runs", "watch", "--json"]), app.start(["runs", "watch"])];
  await once(leaving.child.stderr, "data");
  leaving.child.kill("SIGINT");
  expect(await leaving.ended).toMatchObject({ code: 130, stderr: expect.stringContaining("goes on") });

  expect((await app.twokey("runs", "list")).stdout).toMatch(/RUNNING +working/);
  expect((await runs(app, "undo")).error.message).toContain("still running");
  expect(await runs(app, "prune", "--all")).toMatchObject({ removed: [], kept: [{ reason: "live" }] });
  expect(await runs(app, "note", "last", "use capitals")).toMatchObject({ isAnswer: false });
  expect((await runs(app, "stop")).status).toBe("INTERRUPTED");
  expect([(await running.ended).code, (await watching.ended).json.status]).toEqual([130, "INTERRUPTED"]);
  expectDone(await app.resume());
  expect((await app.twokey("runs", "watch")).code).toBe(0);
});

test("a run that waits for a person says so in the list, to a watcher and through --notify", async () => {
  const app = project();
  const notify = 'cat >> "$DESK/facts"; echo "$TWOKEY_EVENT $TWOKEY_GOAL" >> "$DESK/said"; exit 3';
  const goal = "fix $(touch pwned) it";
  const running = app.start([goal, "--verify-cmd", CHECK, ...app.agentFlags, "--attended", "--notify", notify]);
  await app.signalled("said");
  const watching = app.start(["runs", "watch"]);
  let seen = "";
  watching.child.stderr.on("data", (text) => (seen += text));
  await vi.waitUntil(() => seen.includes("Needs you"), { timeout: 30_000 });
  app.env.COLUMNS = "48";
  const { stdout } = await app.twokey("runs", "list");
  expect(stdout).toMatch(/RUNNING +! approve Seal/);
  expect(Math.max(...stdout.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(48);

  await runs(app, "stop");
  expect(await running.ended).toMatchObject({ code: 130, stderr: expect.stringMatching(/Warning.*--notify.*code 3/) });
  expect(app.read("../desk/said")).toBe(`question ${goal}\nended ${goal}\n`);
  const facts = app.read("../desk/facts").trim().split("\n");
  expect(facts.map((line) => JSON.parse(line).reason)).toEqual(["contract", "interrupted"]);
  expect([(await watching.ended).code, app.has("pwned")]).toEqual([130, false]);
});

test.each([[["note", "last", "pass it"]], [["undo"]], [["prune"]]])("an agent may not %s", async (words) => {
  const app = project({ git: false, env: { TWOKEY_ROLE: "worker" } });
  expect((await runs(app, ...words)).error.message).toContain("an agent cannot");
});
