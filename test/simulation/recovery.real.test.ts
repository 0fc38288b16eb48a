import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { phase } from "../wave/crew.ts";
import { expectNoProcessLeft, expectNothingPaidTwice, expectOneContract, withUserWork } from "./real/aftermath.ts";
import { SUBJECTS, TRACE } from "./real/subjects.ts";

const FILES = ["one.txt", "two.txt", "three.txt"];

/** A git that, once, writes a part of what it should into the user's folder, and then kills twokey and itself. */
const dyingGit = (git: string, root: string) => `#!/bin/sh
case "$* $GIT_WORK_TREE $PWD " in *checkout-index*)
  case "$* $GIT_WORK_TREE $PWD " in *"${root} "*)
    if mkdir "${root}/../desk/struck" 2>/dev/null; then
      ${git} "$@"; cd "${root}"; : > two.txt; rm three.txt
      kill -9 "$(cat ../desk/twokey)" $$
    fi
  esac
esac
exec ${git} "$@"
`;

test.each([
  ["the winner of best-of-N", (app) => app.runArgs(`cat ${FILES.join(" ")}`, "--candidates", "2")],
  ["a plan's merged tree", (app) => app.planArgs([phase("a", { verify: "cat one.txt" })], `cat ${FILES.join(" ")}`)],
])("a kill in the middle of applying %s loses nothing, and a resume finishes it", async (_, argsFor) => {
  const { app } = SUBJECTS["a single run"]();
  app.play("worker", `${TRACE}for file in ${FILES.join(" ")}; do echo work > $file; done; rm -f old.txt`);
  app.write("old.txt", "to be removed\n");
  const expectUserWork = withUserWork(app);
  app.write("../bin/git", dyingGit(app.sh("command -v git"), app.root));
  const { child, ended } = app.start(argsFor(app));
  app.write("../desk/twokey", String(child.pid));
  expect([(await ended).code, app.read("one.txt"), app.read("two.txt"), app.has("three.txt")]).toEqual([
    null,
    "work\n",
    "",
    false,
  ]);
  expectUserWork();

  expectOneContract(app, expectDone(await app.resume()));
  expect([...FILES.map((file) => app.read(file)), app.has("old.txt")]).toEqual(["work\n", "work\n", "work\n", false]);
  expectUserWork();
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
