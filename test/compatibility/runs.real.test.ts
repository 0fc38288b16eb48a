import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { add, Book, prompt, script } from "../spawn/book.ts";
import { expectDone } from "../support/scenario.ts";
import { Crew, phase, WRITE_OWN } from "../wave/crew.ts";
import { FIXTURES, restoreRun, storeRun } from "./stored-run.ts";

// Users hold runs like these. If one stops resuming, the change needs a new format, not a new fixture.
// To keep another kind of run, add it here and run this file once with ADD_FIXTURES=1.

/** Where a run that is being recorded is killed. */
const HANG = '[ -e "$DESK/hang" ] && { signal ready; sleep 60; }';
const FACT = `echo '{"kind":"fact","to":"b","text":"the port is 81"}' >> "$TWOKEY_OUTBOX"`;
const DAY = "2026-01-01T00:00:00Z";
// The same repository on every day and machine.
const env = { GIT_AUTHOR_DATE: DAY, GIT_COMMITTER_DATE: DAY, GIT_TEMPLATE_DIR: "", GIT_CONFIG_NOSYSTEM: "1" };

const RUNS = {
  "best-of-n-1": {
    app: () =>
      new Crew({
        env,
        files: { "n.txt": "0\n" },
        worker: `[ $TWOKEY_ITERATION = 2 ] && { ${HANG}; }\necho "$TWOKEY_ITERATION$TWOKEY_CANDIDATE" > n.txt`,
      }),
    args: (app) => app.runArgs("grep -q 22 n.txt", "--candidates", "2"),
    resumed: { "worker.main#2": 1, "approver.main": 1 },
    files: { "n.txt": "22\n" },
  },
  "plan-1": {
    app: () => new Crew({ env, worker: `case $TWOKEY_TASK in a) ${FACT};; b) ${HANG};; esac\n${WRITE_OWN}` }),
    args: (app) => app.planArgs([phase("a"), phase("b", { dependsOn: ["a"] })], "cat a.txt b.txt", "--mode", "batch"),
    resumed: { "worker.a": 0, "worker.b": 1 },
    told: ["worker.b", "the port is 81"],
    files: { "a.txt": "a\n", "b.txt": "b\n" },
  },
  "playbook-1": {
    app: () =>
      new Book({
        env,
        tasks: { fan: script({ mode: "spawner" }, `${add("a")}${add("b", "page", "depends_on: [a]")}`) },
        templates: { page: prompt({ outputs: ["out/{{taskId}}.txt"] }, "Write the page {{taskId}}.") },
        worker: `[ $TWOKEY_TASK = fan/b ] && { ${HANG}; }\necho page > "out/$(basename $TWOKEY_TASK).txt"`,
      }),
    args: (app) => app.bookArgs(),
    resumed: { "worker.fan+a": 0, "worker.fan+b": 1 },
    told: ["worker.fan+b", "Write the page b."],
    files: { "out/a.txt": "page\n", "out/b.txt": "page\n" },
  },
};

test("a commit and an undo that were stored beside the log still count, and join it", async () => {
  const app = RUNS["best-of-n-1"].app();
  const logPath = await restoreRun(app, "best-of-n-1-finished");
  const { start, latest } = (await app.resume()).snapshots;
  const [commit, beside] = [app.sh("git rev-parse HEAD"), (name) => path.join(logPath, "..", name)];
  app.write(beside("delivery.json"), JSON.stringify({ version: 1, wishes: { commit: true }, commit, branch: "main" }));
  app.write(
    beside("undo.json"),
    JSON.stringify({ version: 1, applied: latest, before: latest, after: start, isUndone: true }),
  );
  app.write("n.txt", "0\n");
  expect(await app.resume()).toMatchObject({ isUndone: true, delivery: { commit } });

  await app.twokey("runs", "undo", "--redo");
  expect([app.read("n.txt"), app.has(beside("undo.json"))]).toEqual(["22\n", false]);
  expect(await app.resume()).toMatchObject({ isUndone: false, delivery: { commit } });
});

describe.each(Object.entries(RUNS))("the stored run %s", (name, { app: create, args, resumed, told, files }) => {
  if (process.env.ADD_FIXTURES && !fs.existsSync(path.join(FIXTURES, `${name}-finished.jsonl`))) {
    test("is recorded", async () => {
      const app = create();
      app.write("../desk/hang", "");
      await app.cutShort("SIGKILL", args(app));
      storeRun(app, `${name}-unfinished`);
      app.sh('rm "$DESK/hang"');
      const { receiptPath } = expectDone(await app.resume());
      storeRun(app, `${name}-finished`);
      fs.copyFileSync(receiptPath, path.join(FIXTURES, `${name}-receipt.json`), fs.constants.COPYFILE_EXCL);
    });
  }

  test("resumes to DONE, and repeats no finished work", async () => {
    const app = create();
    await restoreRun(app, `${name}-unfinished`);
    const { contractHash } = JSON.parse(fs.readFileSync(path.join(FIXTURES, `${name}-receipt.json`), "utf8")).predicate;
    expect(expectDone(await app.resume())).toMatchObject({ contractHash });
    for (const [who, calls] of Object.entries(resumed)) expect(app.calls(who), who).toHaveLength(calls);
    if (told) expect(app.calls(told[0])[0].prompt).toContain(told[1]);
    for (const [file, text] of Object.entries(files)) expect(app.read(file)).toBe(text);
  });

  test("is DONE once finished, and its receipt still verifies", async () => {
    const app = create();
    await restoreRun(app, `${name}-finished`);
    expectDone(await app.resume());
    const { code, stdout, stderr } = await app.twokey(
      "verify",
      "--receipt",
      path.join(FIXTURES, `${name}-receipt.json`),
    );
    expect(code, stdout + stderr).toBe(0);
  });
});
