import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { Crew, phase } from "./crew.ts";

const LINES = "one\ntwo\nthree\nfour\nfive\n";
const CHECK = "grep -q FIXED a.txt";
const FIX = "sed -i.bak 's/^one.*/& FIXED/' a.txt; rm a.txt.bak\n";

test("the first green wins, the rest are ended, and nothing of theirs or of a checkout stays", async () => {
  const app = new Crew({
    files: {
      "a.txt": LINES,
      ".gitignore": ".env\nnode_modules\n",
      ".env": "A=1",
      "node_modules/dep/index.js": "clean",
    },
    worker: `test -f .env -a -f mine.txt || exit 1
if [ $TWOKEY_CANDIDATE = 2 ]; then await first; await third; ${FIX} git add -A; git commit -qm fix; git branch stray
else echo lost > loser.txt; echo dirty > node_modules/dep/index.js; signal $([ $TWOKEY_CANDIDATE = 1 ] && echo first || echo third); sleep 60; fi`,
  });
  app.write("mine.txt", "not committed");
  const repository = () => app.sh("git for-each-ref; git worktree list; git ls-files --stage");
  const before = repository();
  expect(expectDone(await app.run(CHECK, "--candidates", "3"))).toMatchObject({
    winner: 2,
    candidates: 3,
    iterations: 1,
  });
  expect([app.sh("git status --porcelain"), app.read("node_modules/dep/index.js")]).toEqual([
    "M a.txt\n?? mine.txt",
    "clean",
  ]);
  expect(repository()).toBe(before);
  expect(app.sh('find "$TWOKEY_HOME" -name .env -o -name owner')).toBe("");
});

test("the next round starts from the candidate that got furthest", async () => {
  const app = new Crew({
    worker: `if [ $TWOKEY_ITERATION = 1 ]; then echo > "$([ $TWOKEY_CANDIDATE = 2 ] && echo first || echo junk)"; else echo > second; fi`,
  });
  expect(
    expectDone(await app.run("test -f first", "--verify-cmd", "test -f second", "--candidates", "3")).iterations,
  ).toBe(2);
  expect(app.has("junk")).toBe(false);
});

test("an edit that the user makes meanwhile is merged, and the merge is checked again", async () => {
  const app = new Crew({
    files: { "a.txt": LINES },
    worker: `${FIX} [ $TWOKEY_CANDIDATE = 1 ] || sleep 60; echo six >> "$PROJECT/a.txt"`,
  });
  const result = expectDone(await app.run(CHECK, "--candidates", "2"));
  expect(app.read("a.txt")).toBe(`${LINES.replace("one", "one FIXED")}six\n`);
  expect(app.read(result.logPath)).toContain('"merge.checked"');
});

test("an edit that collides is left as it is, and the next step does the work again on top of it", async () => {
  const app = new Crew({
    files: { "a.txt": LINES },
    worker: `[ $TWOKEY_CANDIDATE = 1 ] || sleep 60; ${FIX} [ $TURN = 1 ] && echo "one, as I like it" > "$PROJECT/a.txt"`,
  });
  const stopped = await app.run(CHECK, "--candidates", "2");
  expect([stopped.reason, app.read("a.txt")]).toMatchObject([
    { code: "collision", paths: ["a.txt"] },
    "one, as I like it\n",
  ]);
  expectDone(app.paste(stopped.next.command));
  expect(app.read("a.txt")).toBe("one, as I like it FIXED\n");
  expect(app.calls("worker.main#1")[1].prompt).toContain("+one FIXED");
});

test("a kill loses nothing that a candidate had written", async () => {
  const app = new Crew({
    files: { "a.txt": LINES },
    worker: `[ $TWOKEY_CANDIDATE = 1 ] || sleep 60
if [ $TURN = 1 ]; then echo half > half.txt; signal ready; sleep 60; fi; test -f half.txt && ${FIX}`,
  });
  await app.cutShort("SIGKILL", app.runArgs(CHECK, "--candidates", "2"));
  expect(expectDone(await app.resume()).iterations).toBe(1);
});

test("an artifact at an ignored path comes along with the winner", async () => {
  const app = new Crew({
    files: { ".gitignore": "out/\n", "bar.yml": "checks: [{ kind: artifact, path: out/a.txt }]" },
    worker: "echo made > out/a.txt",
  });
  expectDone(
    (await app.twokey("make it", "--contract", "bar.yml", ...app.agentFlags, "-d", "--json", "--candidates", "2")).json,
  );
  expect(app.read("out/a.txt")).toBe("made\n");
});

test("each task of a plan has candidates of its own", async () => {
  const app = new Crew({
    worker: 'if [ $TWOKEY_CANDIDATE = 2 ]; then echo > "$TWOKEY_TASK.txt"; else echo > junk; fi',
  });
  expectDone(await app.batch([phase("a"), phase("b")], "cat a.txt b.txt", "--candidates", "2"));
  expect(app.has("junk")).toBe(false);
});

test("a directive is announced, and is no part of the contract", async () => {
  const app = new Crew({ files: { "a.txt": LINES }, worker: FIX });
  const { json, stderr } = await app.twokey(
    "fix line one, work with 2 subagents",
    "--verify-cmd",
    CHECK,
    ...app.agentFlags,
    "-d",
    "--json",
  );
  expect(expectDone(json)).toMatchObject({ candidates: 2, contract: { goal: "fix line one" } });
  expect(stderr).toContain('Read "work with 2 subagents" as --candidates 2');
});
