import { expect, test } from "vitest";
import { CHECK, edit, LINES, project } from "../runs/project.ts";
import { ACCEPT, expectDone, expectHeld } from "../support/scenario.ts";

const [IN_FILE, IN_SHELL] = ["k3-9fQz71xLmB0", "s7-Hh20pWq88Ra"];
// In parts, so that no scanner takes this file for a leak.
const TOKEN = ["ghp", "q1W2e3R4t5Y6u7I8o9P0a1S2d3F4g5H6j7K8"].join("_");

const withSecrets = (setting) =>
  project({
    files: {
      "list.txt": LINES,
      ".gitignore": "/.env\n",
      ".env": `\uFEFFexport STRIPE="${IN_FILE}"\r\nHOST=localhost:3000\r\n`,
    },
    env: { DEPLOY_TOKEN: IN_SHELL },
    ...setting,
  });

test.each([
  ["a value of .env", `echo ${IN_FILE} > conf.txt`, "conf.txt"],
  ["a value of the environment", `echo ${IN_SHELL} > conf.txt`, "conf.txt"],
  ["a token", `echo ${TOKEN} > conf.txt`, "conf.txt"],
  ["an env file", "mkdir app; echo A=1 > app/.env", "app/.env"],
])("a change that adds %s meets no reviewer until a person approves", async (_what, leak, file) => {
  const app = withSecrets({ worker: `${edit("five")} ${leak}` });
  const result = await app.run(CHECK);
  expect([expectHeld(result), app.calls("approver.main"), app.calls("arbiter.main")]).toEqual([[file], [], []]);
  expect(JSON.stringify(result)).not.toMatch(new RegExp([IN_FILE, IN_SHELL, TOKEN].join("|")));
  expectDone(await app.resume("--approve"));
});

test("an ordinary setting, an example file and a token that was there before are no secrets", async () => {
  const app = withSecrets({
    worker: `${edit("five")} echo localhost:3000 > conf.txt; echo STRIPE= > .env.example; mv old.txt new.txt`,
  });
  app.write("old.txt", TOKEN);
  expectDone(await app.attempt(CHECK));
});

test("a value that a check or a worker prints is in no prompt and no file of the run", async () => {
  const app = withSecrets({
    worker: `cat .env; if [ $TURN = 1 ]; then ${edit("four")} else ${edit("five")} fi`,
    approver: `ls -A > "$DESK/listing"; ${ACCEPT}`,
  });
  expectDone(await app.run(`cat .env; ${CHECK}`));
  expect(app.calls("worker.main")[1].prompt).toContain('STRIPE="[redacted]"');
  expect(app.sh(`grep -rl ${IN_FILE} "$TWOKEY_HOME" "$DESK" || :`)).toBe("");
  expect(app.read("../desk/listing")).toBe(".git\n.gitignore\nlist.txt\n");
});
