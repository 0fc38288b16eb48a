import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { Crew, WRITE_OWN } from "../wave/crew.ts";
import { section, wave, writer } from "./wave-text.ts";

const launch = (app: Crew, target: string) =>
  app.twokey(
    "wave",
    "launch",
    target,
    ...app.agentFlags,
    "--verify-cmd",
    "ls *.txt",
    "--max-iterations=1",
    "-d",
    "--json",
  );
const after = (dependency: string, id: string) => wave(section("## Depends on", [dependency]), writer(id));

test("a lane runs in numeric order, stops at a wave that does not close, and goes on from there", async () => {
  const app = new Crew({
    files: Object.fromEntries([2, 9, 10].map((n) => [`lane/wave-${n}.md`, wave(writer(`T${n}`))])),
    worker: `[ $TWOKEY_TASK = T9 ] || ${WRITE_OWN}`,
  });
  const stopped = await launch(app, "lane");
  expect([stopped.code, stopped.json.lane.map(({ isClosed }) => isClosed)]).toEqual([1, [true, false, false]]);
  expect(app.turns("T10")).toEqual([0]);

  app.play("worker", WRITE_OWN);
  const { json, stderr } = await launch(app, "./lane/");
  expectDone(json);
  expect(stderr).toContain(`--resume ${stopped.json.runId}`);
  expect(await launch(app, "lane")).toMatchObject({ code: 0, json: { status: "DONE" } });
  expect(app.turns("T2", "T10")).toEqual([1, 1]);
});

test("a wave waits for one of another lane, and says which to run", async () => {
  const files = { "lanes/api/wave-1.md": wave(writer("A1")), "lanes/web/wave-1.md": after("api: 1", "W1") };
  const app = new Crew({ files, worker: WRITE_OWN });
  const { code, stderr } = await launch(app, "lanes/web");
  expect([code, app.turns("W1")]).toEqual([2, [0]]);
  expect(stderr).toContain("twokey wave launch lanes/api/wave-1.md");
  expectDone((await launch(app, "lanes/api/wave-1.md")).json);
  expectDone((await launch(app, "lanes/web")).json);
});

test("a cycle is refused, also through the order of a lane, and so is a wave that does not exist", async () => {
  const app = new Crew({
    files: {
      "a/wave-1.md": after("b: 2", "A1"),
      "b/wave-1.md": after("a/wave-1.md", "B1"),
      "b/wave-2.md": wave(writer("B2")),
      "c/wave-1.md": after("a: 7", "C1"),
    },
  });
  expect((await launch(app, "a")).stderr).toMatch(/a\/wave-1.md:5: .* cycle/);
  expect((await launch(app, "c")).stderr).toContain("c/wave-1.md:5: there is no wave-7.md");
});
