import { describe, expect, test } from "vitest";
import { vetoOf } from "../src/state/keys.ts";
import { caveatsOf } from "../src/views/status.ts";
import {
  ACCEPT,
  acceptDespite,
  BLOCKED,
  COMPLETED,
  CRASHED,
  GREEN,
  ladderOf,
  PROBE,
  red,
  tree,
  UNREADABLE,
  veto,
} from "./facts.ts";
import { prepared } from "./scripted-run.ts";

const NO = veto("too narrow");
const panel = (quorum, more = {}) => prepared({ contract: { quorum }, ...more }).passes("1");

test.each([
  [[ACCEPT, ACCEPT, NO], "finish"],
  [[ACCEPT, ACCEPT, acceptDespite("high")], "finish"],
  [[ACCEPT, UNREADABLE, ACCEPT], "finish"],
  [[ACCEPT, ACCEPT, acceptDespite("critical")], "work"],
  [[ACCEPT, NO], "work"],
  [[NO, UNREADABLE, NO], "work"],
  [[ACCEPT, UNREADABLE, UNREADABLE], "review"],
  [[ACCEPT, NO, CRASHED], "review"],
])("after the votes %j comes %s", (votes, next) => {
  expect(panel(votes.length).votes(...votes).next.type).toBe(next);
});

test("only the seats that gave no answer are asked again, also after a resume", () => {
  const run = panel(3)
    .votes(ACCEPT, UNREADABLE, UNREADABLE)
    .votes(UNREADABLE, UNREADABLE)
    .votes(UNREADABLE, UNREADABLE);
  expect([run.stopReason.code, run.task.iterations]).toEqual(["reviewer-error", 1]);
  expect(
    run
      .stop()
      .resume()
      .next.seats.map(({ seat }) => seat),
  ).toEqual([1, 2]);
  expect([run.votes(ACCEPT, NO).next.type, run.state.spend.calls]).toEqual(["finish", 10]);
  expect(caveatsOf(run.state, run.task)).toEqual([{ code: "outvoted", gate: "review", vetoes: 1, seats: 3 }]);
});

test("the seats take the panel's agents in turn", () => {
  expect(panel(3, { panel: [{ harness: "a" }, { harness: "b" }] }).next.seats.map(({ agent }) => agent)).toEqual([
    0, 1, 0,
  ]);
});

test("the judge comes first, then the refuters, then the gates in order, and a veto ends the round", () => {
  const run = prepared({ gates: ["security", "docs"], contract: { rubric: "general" } }).passes("1");
  const asked = [ACCEPT, NO].map((vote) => [run.next.role, run.next.gate, run.review(vote)].slice(0, 2));
  expect([asked, run.next.type]).toEqual([
    [
      ["judge", "judge"],
      ["approver", "security"],
    ],
    "work",
  ]);
});

describe("a waiver", () => {
  const waive = (run, finding) => run.record({ type: "finding.waived", task: "main", finding });
  const [high, other] = ["one", "two"].map((description) => ({ severity: "high", description }));

  test("lifts a veto once every grave finding is waived, and the next gate still votes", () => {
    const run = prepared({ gates: ["a", "b"] })
      .passes("1")
      .review({ ...NO, findings: [high, other, ...NO.findings] });
    expect([waive(run, high).next.type, waive(run, other).next.gate]).toEqual(["work", "b"]);
    expect(run.review({ ...NO, findings: [high] }).next.type).toBe("finish");
  });

  test("is refused for a finding that nobody made, and for a red rung", () => {
    expect(() => waive(prepared().passes("1").review(NO), high)).toThrow("refused");
    expect(() => waive(prepared().fails("1"), high)).toThrow("refused");
  });
});

describe("a probe", () => {
  test("that a reviewer names is replayed before DONE, and the votes stand", () => {
    const run = prepared()
      .passes("1")
      .review({ ...ACCEPT, probes: [PROBE] });
    expect(() =>
      run.record({ type: "ladder.finished", task: "main", tree: tree("1"), ladder: ladderOf(GREEN) }),
    ).toThrow("refused");
    expect([run.next.type, run.verify(GREEN).next.type]).toEqual(["verify", "finish"]);
  });

  test("that the worker names is kept for good, and a replay that contradicts it blocks", () => {
    const run = prepared()
      .turn("1", COMPLETED, { probes: [PROBE] })
      .verify(red("1"))
      .turn("2");
    const findings = [{ severity: "high", description: "it survived" }];
    run.record({
      type: "ladder.finished",
      task: "main",
      tree: tree("2"),
      ladder: { ...ladderOf(GREEN), replayed: 1, findings },
    });
    expect([run.next.type, vetoOf(run.task.attempt), run.task.probes]).toEqual([
      "work",
      { gate: "probes", findings },
      [PROBE],
    ]);
  });

  test("is not taken where the contract forbids it", () => {
    const run = prepared({ contract: { probePolicy: { append: false, inconclusive: "fail" } } });
    expect(run.turn("1", COMPLETED, { probes: [PROBE] }).task.probes).toEqual([]);
  });
});

describe("adjudication", () => {
  const files = [{ path: "test/a.js", content: "" }];
  const failsThrice = (contract) =>
    ["1", "2", "3"].reduce((run, digit) => run.fails(digit, red("a")), prepared({ contract }));

  test("of an unsound bar ends the run for good", () => {
    const run = prepared().turn("1", BLOCKED).review(NO);
    expect(run.stopReason).toMatchObject({ code: "contract-unsound", findings: NO.findings });
    expect(run.stop().resume({ note: "go on" }).next.reason.code).toBe("contract-unsound");
  });

  test("follows repeated failures of an authored check, and not of the user's own", () => {
    expect([failsThrice({ files }).next.gate, failsThrice({}).next.type]).toEqual(["adjudication", "stop"]);
    expect(failsThrice({ files }).review(ACCEPT).stopReason.code).toBe("repeated-failure");
  });

  test("that gives no answer leaves the bar health", () => {
    expect(prepared().turn("1", BLOCKED).review(CRASHED).review(CRASHED).review(CRASHED).stopReason.code).toBe(
      "blocked",
    );
  });
});
