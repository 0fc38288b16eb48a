import { expect, test } from "vitest";
import { END, play, toolCall } from "./script.ts";

const KINDS = ["allow_always", "allow_once", "reject_always", "reject_once"];
const REVIEWER = { role: "approver", access: "read" };

const asks = (kind, offered = KINDS) => ({
  ask: "session/request_permission",
  params: {
    toolCall: { toolCallId: "t1", kind },
    options: offered.map((option) => ({ optionId: option, name: option, kind: option })),
  },
});

async function answersTo(steps, request) {
  const { heard } = await play({ "session/prompt": [...steps, END] }, request);
  const answers = heard.filter(({ id }) => id === "asked");
  return answers.map(({ result, error }) => error?.code ?? result.outcome.optionId ?? result.outcome.outcome);
}

test("a worker is allowed each call once, and never always", async () => {
  const steps = [asks("edit"), asks("execute"), asks("edit", ["allow_always"])];
  expect(await answersTo(steps)).toEqual(["allow_once", "allow_once", "cancelled"]);
});

test("a reviewer is allowed to read, and nothing else", async () => {
  const reading = [asks("read"), asks("search"), toolCall("read"), asks(undefined)];
  expect(await answersTo(reading, REVIEWER)).toEqual(Array(3).fill("allow_once"));
  const kinds = ["edit", "delete", "move", "execute", "fetch", "switch_mode", "other", undefined];
  const steps = [...kinds.map((kind) => asks(kind)), asks("edit", ["allow_once"])];
  expect(await answersTo(steps, REVIEWER)).toEqual([...kinds.map(() => "reject_once"), "cancelled"]);
});

test("no file or terminal is on offer, and asking for one is an error", async () => {
  const { clientCapabilities } = (await play({}, REVIEWER)).heard[0].params;
  expect(clientCapabilities).toEqual({ fs: { readTextFile: false, writeTextFile: false }, terminal: false });
  const steps = [
    { ask: "fs/write_text_file", params: { path: "a", content: "" } },
    { ask: "terminal/create", params: { command: "true" } },
  ];
  expect(await answersTo(steps, REVIEWER)).toEqual([-32601, -32601]);
});

test("a reviewer is put back in the mode that asks, and gets no flag that skips asking", async () => {
  const modes = { currentModeId: "yolo", availableModes: [{ id: "default" }, { id: "yolo" }] };
  const script = { "session/new": [{ result: { sessionId: "s1", modes } }], "session/set_mode": [{ result: {} }] };
  const args = ["--yolo", "it's $HOME; *"];
  const [worker, reviewer] = [await play(script, {}, args), await play(script, REVIEWER, args)];
  expect([worker.started().args, worker.heard[2].method]).toEqual([args, "session/prompt"]);
  expect([reviewer.started().args, reviewer.heard[2].params.modeId]).toEqual([[args[1]], "default"]);
});
