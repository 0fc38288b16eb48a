import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { TurnOutcome, TurnRequest } from "../harness.ts";
import { Event, Outcome } from "../run-turn.ts";
import type { ConformanceSubject, Scene, Stage } from "./subject.ts";

/** One test, for any runner. It rejects if the adapter fails it. */
export interface ConformanceCheck {
  name: string;
  run(): Promise<void>;
}

type Turn = (request?: Partial<TurnRequest>) => Promise<TurnOutcome>;
type Rule = [name: string, scene: Scene, check: (turn: Turn, stage: Stage) => Promise<void>];

const PROMPT = "Fix the bug in the parser.";
const REPLY: Scene = { act: "reply", text: "It is fixed." };
const HANG: Scene = { act: "hang" };
const ERROR_TALK = "The test expects HTTP 429, usage limit reached, and then 401 Unauthorized: invalid API key.";
const PATIENCE_MS = 20_000;
const SHORT_LIMIT_MS = 300;

const endsAs = (status: TurnOutcome["status"], request?: Partial<TurnRequest>) => async (turn: Turn) =>
  assert.equal((await turn(request)).status, status);

const repliesWith = (text: string) => async (turn: Turn, stage: Stage) => {
  const outcome = await turn();
  assert.equal(outcome.status === "completed" ? outcome.reply.trim() : JSON.stringify(outcome), text);
  const exactly = (usage: Stage["usage"]) => usage && { ...usage, costUsd: usage.costUsd?.toFixed(9) };
  assert.deepEqual(exactly(outcome.usage), exactly(stage.usage));
};

const RULES: readonly Rule[] = [
  ["a turn gives its reply and its exact usage", REPLY, repliesWith(REPLY.text)],
  ["a reviewer's turn completes", REPLY, endsAs("completed", { role: "approver", access: "read" })],
  ["unknown and garbled events among good ones change nothing", { ...REPLY, noisy: true }, repliesWith(REPLY.text)],
  ["talk of limits and keys in a reply is only talk", { act: "reply", text: ERROR_TALK }, repliesWith(ERROR_TALK)],
  [
    "a prompt too long for a command line arrives whole",
    REPLY,
    async (turn, stage) => {
      const prompt = `--help $(exit 1) 'é' ${"word ".repeat(30_000)}end`;
      assert.equal((await turn({ prompt })).status, "completed");
      assert(stage.heard().includes(prompt), "the agent did not get the whole prompt");
    },
  ],
  ["an agent that dies has crashed", { act: "crash" }, endsAs("crashed")],
  ["nonsense is no success", { act: "garble" }, endsAs("crashed")],
  ["an answer that breaks off is no success", { act: "break-off" }, endsAs("crashed")],
  ["a rate limit is told from a crash", { act: "limit" }, endsAs("limited")],
  [
    "a rejected key comes with a remedy",
    { act: "reject-key" },
    async (turn) => {
      const outcome = await turn();
      assert(outcome.status === "unauthorized" && outcome.remedy, `it ended as ${JSON.stringify(outcome)}`);
    },
  ],
  ["a turn ends at its deadline", HANG, endsAs("timed-out", { timeoutMs: SHORT_LIMIT_MS })],
  ["a silent turn ends at its idle limit", HANG, endsAs("timed-out", { idleTimeoutMs: SHORT_LIMIT_MS })],
  [
    "a turn that is cancelled beforehand asks nothing",
    REPLY,
    async (turn, stage) => {
      assert.equal((await turn({ signal: AbortSignal.abort() })).status, "cancelled");
      assert(!stage.heard().includes(PROMPT), "the agent got the prompt");
    },
  ],
  [
    "a running turn can be cancelled",
    HANG,
    async (turn, stage) => {
      const cancel = new AbortController();
      const started = until(() => stage.heard().includes(PROMPT) && stage.isBusy(), "the agent never got the prompt");
      const [outcome] = await Promise.all([turn({ signal: cancel.signal }), started.finally(() => cancel.abort())]);
      assert.equal(outcome.status, "cancelled");
    },
  ],
];

/** The tests that every adapter passes. In each, it must also throw nothing and leave nothing running. */
export function conformanceChecks(subject: ConformanceSubject): ConformanceCheck[] {
  const isLeftOut = (scene: Scene) => subject.without?.some((act) => act === ("noisy" in scene ? "noise" : scene.act));
  return RULES.filter(([, scene]) => !isLeftOut(scene)).map((rule) => ({
    name: rule[0],
    run: () => play(subject, rule),
  }));
}

async function play(subject: ConformanceSubject, [, scene, check]: Rule): Promise<void> {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-conformance-")));
  const [folder, cwd] = [path.join(scratch, "stage"), path.join(scratch, "project")];
  for (const made of [folder, cwd]) fs.mkdirSync(made);
  let stage: Stage | undefined;
  try {
    const staged = await subject.stage(scene, folder);
    stage = staged;
    const usual = {
      prompt: PROMPT,
      cwd,
      role: "worker",
      access: "write",
      signal: AbortSignal.timeout(PATIENCE_MS),
    } as const;
    await check((request) => strictTurn(staged, { ...usual, ...staged.request, ...request }), staged);
    await until(() => !staged.isBusy(), "the agent outlived its turn");
  } finally {
    await stage?.close?.();
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** Unlike `runTurn`, this forgives nothing. */
async function strictTurn({ harness }: Stage, request: TurnRequest): Promise<TurnOutcome> {
  const turn = harness.run(request);
  for (let step = await turn.next(); ; step = await turn.next()) {
    if (step.done) return Outcome.parse(step.value);
    Event.parse(step.value);
  }
}

async function until(isSo: () => boolean, failure: string): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS / 2; !isSo(); await sleep(10)) assert(Date.now() < deadline, failure);
}
