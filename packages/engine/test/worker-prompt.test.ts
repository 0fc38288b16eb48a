import { describe, expect, test } from "vitest";
import { blockedReason } from "../src/prompts/worker-reply.ts";
import { ACCEPT, FIX, runs, vetoes } from "./fake-agent.ts";
import { afterEvent, interrupting, project } from "./project.ts";

test("the worker's prompts, from the first, through a red check, to a veto and a note", async () => {
  const app = project({
    worker: [runs("echo 41 > total.txt; echo '# edited' >> check.sh"), FIX, runs("touch docs.md")],
    reviewer: [vetoes("Nothing says why it is 42."), ACCEPT],
  });
  await app.start({ contract: { protect: ["golden/**"] }, host: interrupting(afterEvent("review.finished")) });
  await app.resume({ note: "Keep the docs short." });
  const prompts = app.worker.calls.map(({ prompt }, index) => `======== turn ${index + 1}\n${prompt}`).join("\n");
  const steady = prompts.replace(/\S+\/output\//g, "<run>/output/").replace(/\b[0-9a-f]{16}\b/g, "<nonce>");
  await expect(steady).toMatchFileSnapshot("fixtures/worker-prompts.txt");
});

describe("a reply", () => {
  test.each([
    ["BLOCKED: no key", "no key"],
    ["I tried.\r\n\r\nBLOCKED: no key\r\n\r\n", "no key"],
    ["**BLOCKED:** no key", "no key"],
    ["**BLOCKED: no key**", "no key"],
    ["> BLOCKED: no key", "no key"],
    ["```\nBLOCKED: no key\n```\n", "no key"],
    ["BLOCKED:", "no reason given"],
  ])("such as %j is blocked", (reply, reason) => {
    expect(blockedReason(reply)).toBe(reason);
  });

  test.each([
    "",
    "BLOCKED: no key\nThen I found one, and it is done.",
    'I had no need to say "BLOCKED: no key".',
    "Blocked: 0, passed: 12",
    "UNBLOCKED: the build works again",
  ])("such as %j is not", (reply) => {
    expect(blockedReason(reply)).toBeUndefined();
  });
});
