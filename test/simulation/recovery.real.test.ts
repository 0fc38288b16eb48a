import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { phase } from "../wave/crew.ts";
import { expectNoProcessLeft, expectNothingPaidTwice, expectOneContract, withUserWork } from "./real/aftermath.ts";
import { SUBJECTS, TRACE } from "./real/subjects.ts";

const FILES = ["one.txt", "two.txt", "three.txt"];
const CHECK = `cat ${FILES.join(" ")}`;
const SABOTEUR = fileURLToPath(new URL("real/saboteur.cjs", import.meta.url));

const KILL = 'kill -9 "$(cat "$DESK/twokey")" $$';
const FULL = 'echo "fatal: No space left on device" >&2; exit 128';
const CUT = 'git "$@"; printf wo > "$(find "$DESK/../project" -name two.txt -path "*staging*")"';

/** A git that strikes once, at a call that matches and comes after the review. */
const strikingGit = (app, pattern: string, blow: string) => `#!/bin/sh
DESK='${app.desk}'; PATH='${process.env.PATH}'
case "$* $GIT_WORK_TREE $PWD " in ${pattern})
  if [ -e "$DESK/approver.main@1" ] && mkdir "$DESK/struck" 2>/dev/null; then ${blow}; fi
esac
exec git "$@"
`;
const inGit = (pattern, blow) => (app) => app.write("../bin/git", strikingGit(app, pattern, blow));
const atRename = (kind) => (app) =>
  Object.assign(app.env, {
    NODE_OPTIONS: `--require "${SABOTEUR}"`,
    SABOTAGE: JSON.stringify({ at: 2, kind, renameInto: app.root }),
  });

const SHAPES = {
  "a single run": (app) => app.runArgs(CHECK, "--commit"),
  "best-of-N": (app) => app.runArgs(CHECK, "--commit", "--candidates", "2"),
  "a plan": (app) => app.planArgs([phase("a", { verify: "cat one.txt" })], CHECK, "--commit"),
};

test.each([
  ["a kill while the new files are written", "a single run", inGit("*checkout-index*staging*", `${CUT}; ${KILL}`)],
  ["a full disk while they are written", "a single run", inGit("*checkout-index*staging*", `${CUT}; ${FULL}`)],
  ["a kill while they are moved in", "a single run", atRename("before")],
  ["a kill while they are moved in", "best-of-N", atRename("before")],
  ["a full disk while they are moved in", "a plan", atRename("full")],
  ["a full disk in the commit", "a single run", inGit("*commit-tree*", FULL)],
  ["a kill before the branch moves", "a single run", inGit("*update-ref*twokey:*", KILL)],
  ["a full disk as it moves", "a single run", inGit("*update-ref*twokey:*", FULL)],
  ["a kill after it has moved", "a single run", inGit("*update-ref*twokey:*", `git "$@"; ${KILL}`)],
])("%s, in %s, leaves whole files, and a resume makes one whole commit", async (_blow, shape, strike) => {
  const { app } = SUBJECTS["a single run"]();
  app.play("worker", `${TRACE}for file in ${FILES.join(" ")}; do echo work > $file; done; rm -f old.txt`);
  app.sh("echo old | tee old.txt one.txt > two.txt; chmod 750 two.txt; git add -A; git commit -qm more");
  withUserWork(app);
  const mine = app.sh("git status --porcelain; git stash list; git diff; git diff --cached");
  strike(app);
  const { child, ended } = app.start(SHAPES[shape](app));
  app.write("../desk/twokey", String(child.pid));
  expect((await ended).json?.delivery?.commit ?? null).toBeNull();
  for (const file of ["one.txt", "two.txt"]) expect(["old\n", "work\n"]).toContain(app.read(file));

  app.env.NODE_OPTIONS = undefined;
  const result = expectDone(await app.resume());
  expectOneContract(app, result);
  expect(result.changes).toHaveLength(4);
  expect(app.sh(`cat ${FILES.join(" ")}; find . -name '.twokey*' -o -name two.txt -perm 750`)).toBe(
    "work\nwork\nwork\n./two.txt",
  );
  expect(app.sh("git show --format= --name-status; git show HEAD:two.txt; git rev-list --count HEAD")).toBe(
    "D\told.txt\nM\tone.txt\nA\tthree.txt\nM\ttwo.txt\nwork\n3",
  );
  expect(app.sh("git status --porcelain; git stash list; git diff; git diff --cached")).toBe(mine);
  expectNothingPaidTwice(app);
  await expectNoProcessLeft(app);
});

test("of several resumes at once, exactly one drives", async () => {
  const { app, args } = SUBJECTS["a single run"]();
  app.play("worker", `${TRACE}signal ready; await go; echo work > main.txt`);
  const expectUserWork = withUserWork(app);
  await app.cutShort("SIGKILL", args);

  let refused = 0;
  const resumes = [1, 2, 3, 4].map(async () => {
    const result = await app.twokey("run", "--resume", "last", "--json");
    refused += 1;
    if (refused === 3) app.write("../desk/go", "");
    return result.code === 0 ? result.json.status : /already running/.exec(result.stderr + result.stdout)?.[0];
  });
  expect((await Promise.all(resumes)).sort()).toEqual(["DONE", ...Array(3).fill("already running")]);
  expect(app.turns("main")).toEqual([2]);
  expectUserWork();
  await expectNoProcessLeft(app);
});
