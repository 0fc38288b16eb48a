import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { WRITE_OWN } from "../wave/crew.ts";
import { CHECK, edit, LINES, project, runs } from "./project.ts";

const FAKE_GH = `#!/bin/sh
[ -e "$DESK/offline" ] && { echo "no connection" >&2; exit 1; }
printf '%s\\n' "$@" >> "$DESK/gh"; echo https://forge.example/o/r/pull/7
`;

test("--commit takes the run's lines alone, and leaves staged and unstaged edits of the same file as they were", async () => {
  const app = project({ worker: `${edit("five")} echo new > new.txt` });
  app.sh(`${edit("one")} git add list.txt; ${edit("nine")} echo mine > mine.txt; echo later > i.txt; git add -N i.txt`);
  const { delivery, contractHash } = expectDone(await app.run(CHECK, "--commit"));
  expect(delivery).toEqual({
    commit: app.sh("git rev-parse HEAD"),
    branch: "main",
    leftOut: ["i.txt", "list.txt", "mine.txt"],
    pullRequest: null,
    error: null,
  });
  expect(app.sh("git log -1 --format='%(trailers:key=Twokey-Contract,valueonly)'")).toBe(contractHash);
  expect(`${app.sh("git show HEAD:list.txt")}\n`).toBe(LINES.replace("five", "FIVE"));
  expect(app.sh("git diff --cached -U0 | grep '^+[A-Z]'; git diff -U0 | grep '^+[A-Z]'")).toBe("+ONE\n+NINE");
  expect(app.sh("git status --porcelain")).toBe("A i.txt\nMM list.txt\n?? mine.txt");
  expect((await app.resume("--commit")).delivery).toEqual(delivery);
  expect(app.sh("git rev-list --count HEAD")).toBe("2");
});

test("a change on top of an uncommitted line is not committed until that line is", async () => {
  const app = project({ worker: edit("cinq", "FIVE") });
  app.sh(`${edit("five", "cinq")} git add list.txt`);
  const { code, json } = await app.twokey(...app.runArgs(CHECK, "--commit"));
  expect([code, json.status, json.delivery.error]).toEqual([0, "DONE", expect.stringMatching(/separated.*list\.txt/)]);
  expect(app.sh("git rev-list --count HEAD; git status --porcelain; git commit -qm mine")).toBe("1\nMM list.txt");
  expect(app.paste(json.next.command).delivery.commit).toBe(app.sh("git rev-parse HEAD"));
  expect(app.sh("git status --porcelain")).toBe("");
});

test("--commit is refused outside a repository, and needs neither an identity nor a first commit", async () => {
  const app = project({ git: false, worker: "echo new > new.txt" });
  expect([(await app.twokey(...app.runArgs("cat new.txt", "--commit"))).code, app.turns("main")]).toEqual([2, [0]]);
  app.sh('rm "$HOME/.gitconfig"; git init -q -b main; git add other.txt');
  expectDone(await app.run("cat new.txt", "--commit"));
  expect(app.sh("git ls-tree --name-only HEAD; git status --porcelain -uno")).toBe("new.txt\nA  other.txt");
});

test("--pr needs a remote first, pushes only a branch of ours, and is finished by a resume", async () => {
  const app = project();
  app.write("../bin/gh", FAKE_GH);
  expect((await app.twokey(...app.runArgs(CHECK, "--pr"))).stderr).toContain("no remote");
  app.sh('git clone -q --bare . ../hub.git; git remote add origin ../hub.git; : > "$DESK/offline"');
  const base = app.sh("git rev-parse HEAD");
  const { runId, delivery, contractHash } = expectDone(await app.run(CHECK, "--pr"));
  expect(delivery.error).toContain("no connection");
  app.sh('rm "$DESK/offline"');
  expect((await app.resume()).delivery).toMatchObject({
    error: null,
    pullRequest: { url: expect.stringMatching(/7$/) },
  });
  expect(app.sh(`git -C ../hub.git rev-parse main twokey/run-${runId}`)).toBe(`${base}\n${delivery.commit}`);
  expect(app.read("../desk/gh")).toMatch(new RegExp(`--head\ntwokey/run-${runId}\n--base\nmain\n[^]*${contractHash}`));

  app.play("worker", edit("six"));
  const { worktree, delivery: apart } = expectDone(await app.run("grep SIX list.txt", "--pr", "--worktree", "w"));
  expect([apart.pullRequest.branch, app.sh("git -C ../hub.git rev-parse twokey/w")]).toEqual([
    "twokey/w",
    worktree.commit,
  ]);
});

test("a wave is committed under its own message, and a prune keeps the run that closed it", async () => {
  const agent =
    "## Agent A1: Write\n\n### Prompt\n\n```text\nWrite.\n\nFile ownership (only touch these paths):\n- A1.txt\n```\n";
  const files = { "wave-1.md": `# Wave 1 - Files\n\n**Commit message**: \`Feat: the files\`\n\n${agent}` };
  const app = project({ files, worker: WRITE_OWN });
  const flags = ["--verify-cmd", "cat A1.txt", ...app.agentFlags, "-d", "--json", "--commit"];
  expectDone((await app.twokey("wave", "launch", "wave-1.md", ...flags)).json);
  expect(app.sh("git show --format=%s --name-only")).toBe("Feat: the files\n\nA1.txt");
  expect((await runs(app, "prune", "--keep", "0", "--unfinished")).kept).toMatchObject([{ reason: "closes-wave" }]);
});

test("--pr never publishes the uncommitted work that a worktree carries", async () => {
  const app = project();
  app.write("../bin/gh", FAKE_GH);
  app.sh("git clone -q --bare . ../hub.git; git remote add origin ../hub.git; echo mine > private.txt");
  const { code, stderr } = await app.twokey(...app.runArgs(CHECK, "--pr", "--worktree", "w"));
  expect([code, stderr]).toEqual([2, expect.stringContaining("uncommitted private.txt")]);
  expectDone(await app.run(CHECK, "--worktree", "w"));
  expect((await app.resume("--pr")).delivery.error).toContain("work that you had not committed");
  expect(app.sh("git -C ../hub.git branch --list 'twokey/*'")).toBe("");
});

test("neither a passed secret nor a control character gets into the log, the JSON or the commit", async () => {
  const app = project({ env: { MY_TOKEN: "hunter2-hunter2" } });
  const args = app.runArgs(`echo "$MY_TOKEN"; ${CHECK}`, "--pass-env", "MY_TOKEN", "--commit");
  const { json, stdout } = await app.twokey(
    ...args.with(args.indexOf("--verify-cmd") - 1, "a \u001b[2Jplain \u009b goal"),
  );
  expect(app.read(json.logPath)).toContain("[redacted]");
  expect(app.read(json.logPath)).not.toContain("hunter2");
  expect(stdout + app.sh("git log -1 --format=%B")).not.toMatch(/[^\P{Cc}\n]/u);
});
