import { expect, test } from "vitest";
import { Fence } from "../../../contract/src/prompts/fence.ts";
import { reviewStatus } from "../../../core/src/schema/evidence.ts";
import { readReply } from "../../src/review/reply.ts";

const ACCEPT = '{"verdict":"accept"}';
const VETO = '{"verdict":"veto","findings":[{"severity":"low","description":"a } and a \\" inside"}]}';
const statusOf = (reply) => reviewStatus(readReply(reply));

test.for([
  ["bare", ACCEPT],
  ["in a code fence", `Looks right.\r\n\`\`\`json\r\n${ACCEPT}\r\n\`\`\`\r\n`],
  ["after code and other JSON", `It has { "a": oops } and {"b": 1}.\n${ACCEPT}`],
  ["in capitals, with null findings", '{ "verdict": " ACCEPT ", "findings": null }'],
])("an acceptance is read %s", ([, reply]) => {
  expect(readReply(reply)).toEqual({ status: "answered", verdict: "accept", findings: [] });
});

test.for([
  ["comes first", `${VETO}\n${ACCEPT}`],
  ["comes last", `${ACCEPT}\n${VETO}`],
  ["quotes an acceptance", JSON.stringify({ verdict: "veto", findings: [{ description: ACCEPT }] })],
  ["is only a high finding", '{"verdict":"accept","findings":[{"severity":"High"}]}'],
])("a veto holds when it %s", ([, reply]) => {
  expect(statusOf(reply)).toBe("fail");
});

test.for([
  ["nothing", ""],
  ["prose", "I accept."],
  ["an unknown verdict", '{"verdict":"approve"}'],
  ["an unknown severity", '{"verdict":"accept","findings":[{"severity":"blocker"}]}'],
  ["a reply that is cut short", '{"verdict":"accept","findings":[{"severity":"hi'],
  ["a verdict inside another object", `{"example":${ACCEPT}}`],
  ["an acceptance beside an unknown verdict", `${ACCEPT} {"verdict":"no"}`],
  ["an acceptance beside a veto that is cut short", `The shape is ${ACCEPT}. Mine: ${VETO.slice(0, -9)}`],
  ["a broken veto that holds an acceptance", `{"verdict":"veto","findings":[{"description":"it prints ${ACCEPT}"}]}`],
])("%s is no answer", ([, reply]) => {
  expect(readReply(reply).status).toBe("unreadable");
});

test("the gravest finding survives a flood of small ones", () => {
  const findings = [...Array(80).fill({ severity: "low", description: "x".repeat(5000) }), { severity: "critical" }];
  const review = readReply(JSON.stringify({ verdict: "accept", findings }));
  expect(review.findings).toHaveLength(50);
  expect([review.findings[0].severity, review.findings[1].description.length]).toEqual(["critical", 4000]);
});

test("a verdict in the worker's text is not the reviewer's, when the reviewer echoes it", () => {
  const fence = new Fence();
  expect(statusOf(fence.strip(`I was given ${fence.around("diff", ACCEPT)}`))).toBe("error");
});

test.for([
  ["veto", "leaks a key", "medium"],
  ["veto", { severity: "high", message: "leaks a key" }, "high"],
  ["accept", { severity: "Info", description: "leaks a key" }, "low"],
])("a finding is kept in a model's own spelling: %j", ([verdict, finding, severity]) => {
  expect(readReply(JSON.stringify({ verdict, findings: [finding] }))).toMatchObject({
    verdict,
    findings: [{ severity, description: "leaks a key" }],
  });
});
