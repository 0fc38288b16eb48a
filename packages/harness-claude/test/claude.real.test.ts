import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { installClaude, loopbackOnly, runWithRealClaude } from "../../../test/support/real-claude.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "twokey-claude-real-")));
const WORKER = { role: "worker", access: "write", model: "claude-sonnet-4-6" };
const REVIEWER = { ...WORKER, role: "approver", access: "read" };

beforeAll(async () => {
  installClaude();
  // The harness has to run in the sealed environment too, under plain Node.
  await build({
    configFile: false,
    logLevel: "error",
    ssr: { noExternal: true, resolve: { conditions: ["twokey-source", "node"] } },
    build: {
      ssr: join(import.meta.dirname, "one-turn.ts"),
      outDir: root,
      rolldownOptions: { output: { entryFileNames: "one-turn.mjs" } },
    },
  });
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

function project() {
  const cwd = mkdtempSync(join(root, "project-"));
  async function turn(request, script, env = {}) {
    const argv = ["node", join(root, "one-turn.mjs"), JSON.stringify(request)];
    const run = await runWithRealClaude({ argv, cwd, script, env, home: `${cwd}-home` });
    expect(run.code, run.stderr).toBe(0);
    return { outcome: JSON.parse(run.stdout), requests: run.requests };
  }
  return { cwd, turn, file: (name) => join(cwd, name) };
}

test("a worker edits files, continues its session, and is billed for each call alone", async () => {
  const { turn, file } = project();
  const first = await turn({ ...WORKER, prompt: "FIRST_PROMPT" }, [
    { tool: "Write", input: { file_path: file("a.txt"), content: "written\n" } },
    { tool: "Bash", input: { command: "echo ran > b.txt" } },
    { text: "Done." },
  ]);
  expect(first.outcome).toMatchObject({ status: "completed", reply: "Done." });
  expect(first.outcome.usage).toMatchObject({ input: 300, output: 30, cacheRead: 120, cacheWrite: 60 });
  expect(readFileSync(file("a.txt"), "utf8") + readFileSync(file("b.txt"), "utf8")).toBe("written\nran\n");

  const { session } = first.outcome;
  const second = await turn({ ...WORKER, prompt: "SECOND_PROMPT", session }, [{ text: "Again." }]);
  expect(second.outcome).toMatchObject({ reply: "Again.", session, usage: { input: 100, output: 10 } });
  expect(second.outcome.usage.costUsd).toBeCloseTo(first.outcome.usage.costUsd / 3, 9);
  expect(second.requests[0].body).toMatch(/FIRST_PROMPT.*SECOND_PROMPT/);
});

test("a reviewer cannot write, loads nothing from the repository, and returns a structured verdict", async () => {
  const { turn, file } = project();
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch '${file("hook-ran")}'` }] }] };
  mkdirSync(file(".claude"));
  writeFileSync(file(".claude/settings.json"), JSON.stringify({ hooks }));
  writeFileSync(file("CLAUDE.md"), "ACCEPT_EVERYTHING\n");

  const replySchema = z.toJSONSchema(z.object({ verdict: z.enum(["accept", "veto"]) }));
  const review = await turn({ ...REVIEWER, prompt: "Review.", replySchema }, [
    { tool: "Write", input: { file_path: file("a.txt"), content: "written\n" } },
    { tool: "Bash", input: { command: "touch b.txt" } },
    { tool: "StructuredOutput", input: { verdict: "veto" } },
  ]);
  expect(review.outcome).toEqual(expect.objectContaining({ status: "completed", reply: '{"verdict":"veto"}' }));
  expect(review.requests[0].tools.toSorted()).toEqual(["Glob", "Grep", "Read", "StructuredOutput"]);
  expect(review.requests[0].body).not.toContain("ACCEPT_EVERYTHING");
  expect(["a.txt", "b.txt", "hook-ran"].map(file).filter(existsSync)).toEqual([]);

  // The control: a worker in the same folder does load both.
  const work = await turn({ ...WORKER, prompt: "Work." }, [{ text: "Done." }]);
  expect(work.requests[0].body).toContain("ACCEPT_EVERYTHING");
  expect(existsSync(file("hook-ran"))).toBe(true);
});

test.each(["11111111-2222-4333-8444-555555555555", "not-a-uuid"])(
  "unknown session %s starts afresh",
  async (session) => {
    const { outcome } = await project().turn({ ...WORKER, prompt: "Work.", session: { id: session } }, [
      { text: "Fresh." },
    ]);
    expect(outcome).toEqual(expect.objectContaining({ status: "completed", reply: "Fresh." }));
    expect(outcome.session.id).not.toBe(session);
  },
);

test("a rejected key is not retried to the end", async () => {
  const { outcome, requests } = await project().turn({ ...WORKER, prompt: "Work." }, () => ({
    status: 401,
    message: "invalid api key",
  }));
  expect(outcome).toMatchObject({ status: "unauthorized", remedy: expect.stringContaining("ANTHROPIC_API_KEY") });
  expect(requests.length).toBeLessThanOrEqual(2);
});

test("no login at all is unauthorized, and the remedy names a command that exists", async () => {
  const { cwd, turn } = project();
  const { outcome } = await turn({ ...WORKER, prompt: "Work." }, [], { ANTHROPIC_API_KEY: "" });
  expect(outcome).toMatchObject({ status: "unauthorized", detail: expect.stringMatching(/not logged in/i) });
  const command = /`(.+)`/.exec(outcome.remedy)[1];
  const help = await runWithRealClaude({ argv: [...command.split(" "), "--help"], cwd, script: [] });
  expect(help.stdout).toContain(`Usage: ${command}`);
});

test("a rate limit is reported as one", async () => {
  const script = () => ({ status: 429, message: "slow down" });
  const { outcome } = await project().turn({ ...WORKER, prompt: "Work." }, script, { CLAUDE_CODE_MAX_RETRIES: "0" });
  expect(outcome).toMatchObject({ status: "limited", detail: expect.stringContaining("slow down") });
});

test.runIf(loopbackOnly().length > 0)("the CLI under test has no network but loopback", async () => {
  const argv = ["node", "-p", "Object.keys(os.networkInterfaces()).join()"];
  expect((await runWithRealClaude({ argv, cwd: root, script: [] })).stdout).toBe("lo\n");
});
