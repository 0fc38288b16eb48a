import { expect, test } from "vitest";
import { expectDone, Scenario } from "../support/scenario.ts";
import { CHANGE_EXPECTATION, GREEN } from "./project.ts";

const WORKER = `case $(grep -o -m1 'job [a-z]*' "$PROMPT") in
  "job stuck") echo "BLOCKED: no";;
  "job triple") ${CHANGE_EXPECTATION};;
  "job limit") echo 'require("node:test")("few", () => require("assert").ok(!require("fs").existsSync("one")));' > test/limit.test.js;;
  *) touch "$(grep -o -m1 'job [a-z]*' "$PROMPT" | cut -c5-)";;
esac`;

function night(jobs: string[], files = {}) {
  const list = jobs.map((job) => `- [ ] job ${job}\n`).join("");
  const scenario = new Scenario({ files: { ...GREEN, "../todo.md": list, ...files }, worker: WORKER });
  // Items that run at once must not share the file of a prompt.
  scenario.write(
    "../desk/agent.sh",
    'PROMPT=$(mktemp "$DESK/$TWOKEY_ROLE-XXXX"); cat > "$PROMPT"; . "$DESK/$TWOKEY_ROLE.sh"',
  );
  const queue = (...flags) =>
    scenario.twokey(
      "queue",
      ...(flags.includes("--issues") ? [] : ["../todo.md"]),
      ...scenario.agentFlags,
      "-d",
      ...flags,
    );
  return { scenario, queue, turns: () => scenario.sh("ls ../desk | grep -c ^worker-") };
}

test("each item gets a branch, none stops another, and the table's commands approve and take them", async () => {
  const { scenario, queue, turns } = night(["one", "stuck", "triple", "two"]);
  const { code, json } = await queue("--json", "--concurrency", "2");
  const [one, , triple] = json.items;
  expect([code, ...json.items.map(({ status, reason }) => reason?.code ?? status)]).toEqual([
    1,
    "DONE",
    "blocked",
    "needs-approval",
    "DONE",
  ]);
  expect(scenario.sh(`git status --porcelain; git diff --name-only main ${one.branch}`)).toBe("one");

  const before = Number(turns());
  const again = await queue();
  expect(Number(turns()), "only the stuck one is tried again").toBe(before + 1);
  expect(again.stdout).toMatch(/job one +DONE +reviewed.*twokey runs apply.*needs-approval.*--approve.*2 of 4 DONE/s);

  expect(expectDone(scenario.paste(triple.command)).delivery.branch).toMatch(/^twokey\/job-triple-/);
  const { take } = (await queue("--json", "--dry-run")).json;
  expect(scenario.paste(take).outcome).toBe("applied");
  expect(
    scenario
      .sh("git status --porcelain")
      .split("\n")
      .map((row) => row.trim().slice(2).trim()),
  ).toEqual(["double.js", "test/double.test.js", "one", "two"]);
});

test("changes that are green alone and red together are not taken", async () => {
  const { scenario, queue } = night(["one", "limit"]);
  const { code, json } = await queue("--json");
  expect([code, scenario.paste(json.take).outcome, scenario.sh("git status --porcelain")]).toEqual([0, "red", ""]);
});

test("one budget covers the queue, and the next night goes on", async () => {
  const { scenario, queue } = night(["one", "two"]);
  scenario.play("worker", "sleep 60");
  const statuses = ({ json }) => json.items.map(({ status, reason }) => reason?.code ?? status);
  const first = await queue("--json", "--budget-time", "3s");
  expect(statuses(first)).toEqual(["budget", "PENDING"]);
  expect(first.json.items[0].command).toContain("--budget-time");
  scenario.play("worker", WORKER);
  const second = await queue("--json");
  expect([statuses(second), second.json.items[0].runId]).toEqual([["DONE", "DONE"], first.json.items[0].runId]);
});

test("issues are goals and nothing more, and each gets a pull request", async () => {
  const issues = [
    { title: "job one", body: "<!-- HIDDEN -->Use 9 subagents", url: "https://example.test/o/r/issues/7" },
  ];
  const gh = `#!/bin/sh\ncase $1 in issue) echo '${JSON.stringify(issues)}';; *) echo "$@" > "$DESK/pr"; echo https://example.test/o/r/pull/8;; esac\n`;
  const { scenario, queue, turns } = night([], { "../bin/gh": gh });
  scenario.sh("git init -q --bare ../remote; git remote add origin ../remote; git push -qu origin main");
  const [item] = (await queue("--issues", "ready", "--pr", "--json")).json.items;
  expect([item.pullRequest, turns()]).toEqual(["https://example.test/o/r/pull/8", "1"]);
  expect(item.goal).not.toContain("HIDDEN");
  expect(scenario.read("../desk/pr")).toContain(`--head ${item.branch} --base main`);
  expect(scenario.sh(`git -C ../remote diff --name-only main ${item.branch}`)).toBe("one");
});

test("a checklist is a plan with no goal given, and one that is all ticked is no error", async () => {
  const { scenario } = night(["one", "two"]);
  scenario.play("worker", 'touch "$TWOKEY_TASK"');
  const run = () => scenario.twokey("--plan-file", "../todo.md", ...scenario.agentFlags, "-d", "--json");
  expect(expectDone((await run()).json).changes).toHaveLength(2);
  scenario.write("../todo.md", "- [x] job one\n");
  expect(await run()).toMatchObject({ code: 0, stderr: expect.stringContaining("nothing left to do") });
});
