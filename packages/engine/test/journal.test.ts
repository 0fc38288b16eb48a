import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { FIX } from "./fake-agent.ts";
import { atStep, interrupting, project } from "./project.ts";
import { chained, eventsIn, linesOf } from "./stored-logs.ts";

/** A project whose worker does something to the run's log, and then fixes the bug. */
function meddling(meddle) {
  const app = project({
    worker: [
      async (request) => {
        // File times are only as fine as the kernel's tick.
        await sleep(20);
        meddle(app.list()[0].logPath);
        return FIX(request);
      },
    ],
  });
  return app;
}

const rewriting = (edit) => (file) => fs.writeFileSync(file, edit(fs.readFileSync(file, "utf8")));

test("each event is on disk before anyone hears of it, and a turn's start before its agent is called", async () => {
  const [heard, onDisk] = [[], []];
  let atCall: string;
  const app = meddling((logPath) => (atCall = eventsIn(logPath).at(-1).type));
  const onProgress = ({ type, event }) => {
    if (type !== "event") return;
    heard.push(event.type);
    onDisk.push(eventsIn(app.list()[0].logPath).at(-1).type);
  };
  const { logPath } = await app.start({ host: { onProgress } });
  expect(heard.join(" ")).toBe(
    "run.created contract.sealed task.prepared turn.started turn.finished ladder.finished review.finished folder.writing task.finished",
  );
  expect(onDisk).toEqual(heard);
  expect(atCall).toBe("turn.started");
  expect(linesOf(logPath)).toEqual(chained(eventsIn(logPath)));
});

test("a resume cuts off a torn last line, and the chain goes on from the line before", async () => {
  const app = project();
  const { logPath } = await app.start({
    contract: { goal: "un total égal à 42 ✔" },
    host: interrupting(atStep("prepare")),
  });
  const whole = linesOf(logPath);
  fs.appendFileSync(logPath, Buffer.from('{"v":1,"seq":4,"note":"✔').subarray(0, -1));
  expect((await app.resume()).status).toBe("DONE");
  expect(linesOf(logPath).slice(0, whole.length)).toEqual(whole);
  expect(linesOf(logPath)).toEqual(chained(eventsIn(logPath)));
});

test.each([
  ["edited, keeping its size", rewriting((text) => text.replace('"by":"autonomous"', '"by":"AUTONOMOUS"')), 2],
  ["added to", rewriting((text) => `${text}{"v":1`), 5],
  ["cut short", rewriting((text) => text.replace(/.*\n$/, "")), 4],
  ["removed", (file) => fs.rmSync(file), 1],
])("a run whose log is %s meanwhile stops there, and keeps the work", async (_how, meddle, line) => {
  const app = meddling(meddle);
  const { status, reason } = await app.start();
  expect({ status, reason }).toMatchObject({ status: "ABORTED", reason: { code: "log-damaged", line } });
  expect(app.reviewer.calls).toEqual([]);
  expect([app.read("total.txt"), fs.readFileSync(`${reason.checkouts[0]}/total.txt`, "utf8")]).toEqual(["0\n", "42\n"]);
  expect(reason.message).toContain(reason.checkouts[0]);
});

test("a log that is only saved again meanwhile stops nothing", async () => {
  const app = meddling(rewriting((text) => text.replaceAll("\n", "\r\n")));
  expect((await app.start()).status).toBe("DONE");
  expect((await app.show()).status).toBe("DONE");
});
