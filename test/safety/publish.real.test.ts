import { expect, test } from "vitest";
import { CHECK, edit, project } from "../runs/project.ts";
import { expectDone } from "../support/scenario.ts";

function withHub(setting = {}) {
  const app = project(setting);
  app.write("../bin/gh", `#!/bin/sh\nprintf '%s\\n' "$@" >> "$DESK/gh"; echo https://forge.example/o/r/pull/7\n`);
  app.sh("git clone -q --bare . ../hub.git; git remote add origin ../hub.git; git fetch -q");
  return app;
}

const published = (app, runId) => app.sh(`git -C ../hub.git log --format=%s main..twokey/run-${runId}`);

test("--pr on unpushed commits is refused before any spend, and goes ahead with consent", async () => {
  const app = withHub();
  app.sh("git commit -qm private --allow-empty");
  const { code, stderr } = await app.twokey(...app.runArgs(CHECK, "--pr"));
  expect([code, app.turns("main"), stderr]).toEqual([2, [0], expect.stringMatching(/private.*--with-unpushed/s)]);
  const { runId } = expectDone(await app.run(CHECK, "--pr", "--with-unpushed"));
  expect(published(app, runId)).toBe("make double right\nprivate");
});

test("what the user commits while the run lasts is not pushed with it", async () => {
  const app = withHub({
    worker: `(cd "$PROJECT"; echo x > mine.txt; git add -A; git commit -qm private)\n${edit("five")}`,
  });
  const { runId } = expectDone(await app.run(CHECK, "--pr"));
  expect(published(app, runId)).toBe("make double right");
  expect(app.sh("git log --format=%s; git status --porcelain")).toBe("make double right\nprivate\nstart");
});

test("from a fork, the pull request names the fork's owner", async () => {
  const app = withHub();
  app.sh(`git remote set-url origin https://forge.example/me/r; git remote add upstream https://forge.example/them/r
for owner in me them; do git config --add url.../hub.git.insteadOf https://forge.example/$owner/r; done`);
  const { runId } = expectDone(await app.run(CHECK, "--pr"));
  expect(app.read("../desk/gh")).toContain(`--head\nme:twokey/run-${runId}\n--base\nmain\n`);
});
