import { expect, test } from "vitest";
import { CHECK, edit, project } from "../runs/project.ts";
import { expectDone } from "../support/scenario.ts";

const dryRun = (app) => app.twokey("a goal", "--verify-cmd", "true", "--dry-run");

test.each([
  "agent-cmd: sh agent.sh",
  "harness: ./agent.mjs",
  "notify: sh notify.sh",
  "base-url: http://127.0.0.1:9/v1",
  "pass-env: [HOME]",
  "sandbox-write: [/]",
  "autonomous: true",
])("`%s` in a project's config is refused until it is trusted", async (line) => {
  const app = project({ files: { "twokey.yml": `${line}\n`, "agent.mjs": "process.exit(9)" } });
  expect(await dryRun(app)).toMatchObject({ code: 2, stderr: expect.stringContaining("`twokey trust`") });
  expect((await app.twokey("trust")).stdout).toContain(line.split(":")[0]);
  expect((await dryRun(app)).stderr).not.toContain("`twokey trust`");
});

test("trust is bound to the guarded keys alone, can be taken back, and has a variable for CI", async () => {
  const app = project();
  const isRefused = async () => (await dryRun(app)).stderr.includes("`twokey trust`");
  app.write("twokey.yml", "agent-cmd: sh one.sh\n");
  await app.twokey("trust");
  app.write("twokey.yml", "\uFEFF# ours\r\nmax-iterations: 3\r\nagent-cmd: 'sh one.sh'\r\n");
  expect(await isRefused()).toBe(false);
  await app.twokey("trust", "--remove");
  expect(await isRefused()).toBe(true);
  await app.twokey("trust");
  app.write("twokey.yml", "agent-cmd: sh two.sh\n");
  expect(await isRefused()).toBe(true);
  app.env.TWOKEY_TRUST = "1";
  expect(await isRefused()).toBe(false);
});

test("the bar and the limits need no trust, and a worker cannot grant any", async () => {
  const app = project({ worker: `(cd "$PROJECT"; twokey trust); echo $? > "$DESK/code"; ${edit("five")}` });
  app.write("twokey.yml", `verify-cmd: ${CHECK}\nmax-iterations: 2\n`);
  expectDone((await app.twokey("a goal", ...app.agentFlags, "-d", "--json")).json);
  expect(app.read("../desk/code")).toBe("2\n");
});
