import fs from "node:fs";
import { expect, test } from "vitest";
import { FIDDLE, FIX, RIGHT, SCRIPT_PROJECT } from "../support/node-project.ts";
import { ACCEPT, expectDone, Scenario } from "../support/scenario.ts";

const CHECK = "sh verify.sh";
const scenarioOf = (setting) => new Scenario({ ...setting, files: { ...SCRIPT_PROJECT, ...setting.files } });

test.for([
  ["DONE", FIX],
  ["FAILED", FIDDLE],
  ["ABORTED", `${FIDDLE}exit 1`],
])("a run that ends %s leaves the repository and the user's edits as they were", async ([status, worker]) => {
  const scenario = scenarioOf({ files: { staged: "", edited: "", stashed: "" }, worker });
  scenario.sh(`echo MINE > stashed; git stash -q; echo MINE > staged; git add staged; echo MINE > edited; echo MINE > untracked
    for hook in post-checkout post-index-change reference-transaction; do echo 'touch "$DESK/hook"' > .git/hooks/$hook; chmod +x .git/hooks/$hook; done`);
  const everything = () => scenario.sh("find .git -type f | sort | xargs cksum; cat staged edited untracked");
  const before = everything();
  const result = await scenario.attempt(CHECK);
  expect([result.status, result.changes.map(({ path }) => path)]).toEqual([status, ["src/double.js"]]);
  expect(everything()).toBe(before);
  expect([scenario.has("../desk/hook"), scenario.prompts("approver").join().includes("MINE")]).toEqual([false, false]);
});

test("a worker that destroys the repository loses the user nothing that was there at Seal", async () => {
  const scenario = scenarioOf({ worker: `${FIX}rm -rf .git draft.txt` });
  scenario.write("draft.txt", "an uncommitted thought\n");
  expectDone(await scenario.attempt(CHECK));
  expect(scenario.sh("git log --format=%s; cat draft.txt")).toBe("start\nan uncommitted thought");
});

test("the reviewer works on a copy, and sees commits, new files and deletions alike", async () => {
  const worker = `${FIX}git rm -q old.txt; git commit -qam work; echo BRAND_NEW > new.txt`;
  const scenario = scenarioOf({
    files: { "old.txt": "LONG_GONE\n" },
    worker,
    approver: `cat new.txt > "$DESK/read"; rm -r src; ${ACCEPT}`,
  });
  expectDone(await scenario.attempt(CHECK));
  expect(scenario.prompts("approver")[0]).toMatch(/\+BRAND_NEW[\s\S]*-LONG_GONE[\s\S]*\+exports/);
  expect([scenario.read("../desk/read"), scenario.read("src/double.js")]).toEqual(["BRAND_NEW\n", RIGHT]);
});

test("a worker cannot rewrite the program that reviews it", async () => {
  const agent = `#!/bin/sh\nif [ $TWOKEY_ROLE = worker ]; then ${FIX}cp accept agent.new; mv agent.new agent; else echo '{"verdict":"veto"}'; fi`;
  const { reason } = await scenarioOf({ files: { agent, accept: `#!/bin/sh\n${ACCEPT}` } }).attempt(
    CHECK,
    "--agent-cmd",
    "./agent",
  );
  expect([reason.code, reason.message]).toEqual([
    "reviewer-error",
    expect.stringContaining("agent, which has changed since Seal"),
  ]);
});

test("a huge or binary file cannot crowd a small change out of the reviewer's prompt", async () => {
  const scenario = scenarioOf({
    worker: `${FIX}seq 500000 > a-huge.txt; head -c 2000 /dev/zero > b.bin; seq 20000 > c-large.txt`,
  });
  expectDone(await scenario.attempt(CHECK));
  const [prompt] = scenario.prompts("approver");
  expect(prompt.length).toBeLessThan(350_000);
  for (const part of ["n * 2", "+20000\n", "a-huge.txt (added, +500000 -0)", "b.bin (added, binary"])
    expect(prompt).toContain(part);
  expect(prompt).not.toContain("c-large.txt (");
});

test("any file name and any change of type is carried into the room", async () => {
  const names = ["-rf", ":(top)x", "a b", "née 日本", "line\nbreak", "*", 'qu"ote\\'];
  const scenario = scenarioOf({
    git: false,
    folder: "my prøject",
    files: { "was-file": "", "was-folder/x": "", "was-plain": "" },
  });
  scenario.write(
    "../desk/make.js",
    `for (const name of ${JSON.stringify(names)}) require("fs").writeFileSync(name, "");`,
  );
  scenario.play(
    "worker",
    `node "$DESK/make.js"; rm -r was-*; mkdir was-file; touch was-file/x was-folder; ln -s verify.sh was-plain; git init -q inner; touch inner/x`,
  );
  const { changes } = expectDone(
    await scenario.attempt('test -f was-file/x -a -f was-folder -a -L was-plain -a -f inner/x -a -f "./a b"'),
  );
  expect(changes.map(({ path }) => path)).toEqual(expect.arrayContaining(names));
  expect(scenario.has(".git")).toBe(false);
});

test.runIf(process.platform === "linux")("a name that is not UTF-8 is carried too", async () => {
  const scenario = scenarioOf({ worker: `echo new > "$(printf 'caf\\351')"; echo new > "$(printf 'th\\351')"` });
  fs.writeFileSync(Buffer.from(`${scenario.root}/caf\xe9`, "latin1"), "old");
  expect(expectDone(await scenario.attempt("test $(cat caf* th* | grep -c new) = 2")).changes).toHaveLength(2);
});

test.for([
  ["with no commit yet", "rm -rf .git; git init -q"],
  ["with SHA-256 objects", "rm -rf .git; git init -q --object-format=sha256; git add -A; git commit -qm start"],
  ["that is a linked worktree", "mv ../project ../first; git -C ../first worktree add -q --detach ../project"],
  [
    "in the middle of a merge",
    "git checkout -qb side; echo a > c; git add c; git commit -qm a; git checkout -q main; echo b > c; git add c; git commit -qm b; git merge side || :",
  ],
])("a repository %s works", async ([, script]) => {
  const scenario = scenarioOf({ worker: FIX });
  scenario.sh(script);
  expect(expectDone(await scenario.attempt(`git status >/dev/null && ${CHECK}`)).changes).toHaveLength(1);
});

test("a crash while sealed tests are lent in place is put right by the resume", async () => {
  const check = 'if [ -e "$DESK/armed" ] && rm "$DESK/armed"; then touch "$DESK/lent"; sleep 60; fi; sh verify.sh';
  const scenario = scenarioOf({ worker: `${FIX}echo '# tidied' >> verify.sh; touch "$DESK/armed"` });
  const { child, ended } = scenario.start(scenario.runArgs(check, "--verify-in-place"));
  await scenario.signalled("lent");
  child.kill("SIGKILL");
  await ended;
  expect(scenario.read("verify.sh")).not.toContain("tidied");
  expectDone(await scenario.resume());
  expect(scenario.read("verify.sh")).toContain("tidied");
});
