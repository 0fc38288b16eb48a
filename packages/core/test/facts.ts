import { DEFAULT_SETTINGS } from "../src/index.ts";

/** A tree's id, from one hexadecimal digit. */
export const tree = (digit) => digit.repeat(40);
export const START = { tree: tree("0"), ignoreRules: tree("f") };
export const HASH = "c".repeat(64);
export const COMMAND = "npm test";

export const SETTINGS = { ...DEFAULT_SETTINGS, worker: { harness: "one" }, reviewer: { harness: "one" } };

const RUNG = { kind: "command", command: COMMAND, against: "sealed", durationMs: 1 };
const ONE_FAILING = { runners: ["tap"], passed: 0, failed: 1, skipped: 0, failing: ["adds"] };
export const GREEN = { ...RUNG, status: "pass" };
/** Two reds with the same digit are the same failure. */
export const red = (digit) => ({
  ...RUNG,
  status: "fail",
  fault: { code: "exit", exitCode: 1 },
  tests: ONE_FAILING,
  signature: digit.repeat(64),
});
export const RED_WITHOUT_TESTS = { ...red("e"), tests: undefined };
export const TIMEOUT = { ...RUNG, status: "error", fault: { code: "timeout", afterMs: 1000 } };
export const CANNOT_START = { ...RUNG, status: "error", fault: { code: "cannot-start", program: "npm" } };
export const FAILED_SETUP = { ...RED_WITHOUT_TESTS, kind: "setup", command: "npm ci" };

export const ladderOf = (...rungs) => ({ rungs, protectedEdits: [], renamedTests: [] });
export const baselineOf = (...rungs) => ({ rungs, rolls: tree("d"), caveats: [] });

/** A protected test, known by `digit`, that no longer holds as it was sealed. */
export const proposal = (digit, more = {}) => ({
  id: digit.repeat(64),
  path: "test/a.test.js",
  test: `test ${digit}`,
  failed: "assertion",
  how: "change",
  via: [],
  content: "0".repeat(64),
  ...more,
});
/** A ladder that is red only for these proposals. */
export const proposing = (...proposals) => ({ ...ladderOf(red("c"), { ...GREEN, against: "delivered" }), proposals });
export const leaveFor = ({ id }, how = "change") => ({ by: "arbiter", id, how, because: "the goal" });

export const COMPLETED = { status: "completed" };
export const BLOCKED = { status: "blocked", reason: "the test contradicts the goal" };
export const CRASHED = { status: "crashed", detail: "exit 1" };
export const TIMED_OUT = { status: "timed-out", limit: "deadline" };
export const UNAUTHORIZED = { status: "unauthorized", detail: "the key has expired", remedy: "Log in again." };
export const LIMITED = { status: "limited", detail: "too many requests" };
export const CANCELLED = { status: "cancelled" };
export const UNREADABLE = { status: "unreadable", detail: "no verdict" };

export const ACCEPT = { status: "answered", verdict: "accept", findings: [] };
export const veto = (description) => ({ ...ACCEPT, verdict: "veto", findings: [{ severity: "medium", description }] });
export const acceptDespite = (severity) => ({ ...ACCEPT, findings: [{ severity, description: "a flaw" }] });

export const PROBE = { file: "a.js", before: "+", after: "-", run: COMMAND };
export const GREEN_ALREADY = [{ code: "already-green" }];

export const usageOf = (input, costUsd?) => ({ input, output: 0, cacheRead: 0, cacheWrite: 0, costUsd });

export function taskSpec(
  id,
  { dependsOn = [], gates = ["review"], inPlace = false, generate = undefined, ...more } = {},
) {
  const contract = {
    version: 1,
    goal: `finish ${id}`,
    checks: [{ kind: "command", run: COMMAND }],
    protect: [],
    unprotect: [],
    env: [],
    inPlace,
    gates: gates.map((name) => ({ name })),
    ...more,
  };
  return { id, dependsOn, contract, generate };
}

export function created(tasks, settings = {}) {
  return {
    type: "run.created",
    at: 0,
    runId: "0123456789",
    goal: "finish every task",
    project: { root: "/project", folder: "", isRepository: true },
    settings: { ...SETTINGS, ...settings },
    tasks,
  };
}
