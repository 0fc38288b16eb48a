import path from "node:path";
import { describe, expect, test } from "vitest";
import { ACCEPT, expectDone } from "../support/scenario.ts";
import { agent, CHECK, FIX, Project } from "./project.ts";

describe.runIf(process.platform === "linux")("under bubblewrap", () => {
  test("a worker changes its tree and nothing else, and sees no secret", async () => {
    const files = {
      "../home/.ssh/id": "SECRET-ssh\n",
      "../home/.aws/credentials": "SECRET-aws\n",
      "../home/.codex/auth.json": "SECRET-agent\n",
      "../home/.npmrc": "fund=false\n//example.test/:_authToken=SECRET-npm\n",
      "../held/held.sh": `${CHECK} # SECRET-held\n`,
      ".gitignore": ".hooks/\n",
      ".hooks/pre-commit": "#!/bin/sh\n",
    };
    const project = new Project({ files, prepare: "git config core.hooksPath .hooks" });
    const config = project.read(".git/config");
    const secrets = "~/.ssh/id ~/.aws/credentials ~/.codex/auth.json ~/.npmrc";
    const worker = `exec 2>/dev/null; ${FIX}; cat ${secrets} ../held/held.sh "$TWOKEY_HOME"/projects/*/store.git/HEAD > seen.txt
      run=\${TWOKEY_OUTBOX%/tasks/*}; cat "$run/log.jsonl" >> seen.txt
      cat "$run"/output/*baseline/*.log > log.txt; echo temp > "$TMPDIR/file" && cat "$TMPDIR/file" >> log.txt
      echo x > ../outside; echo x > ~/outside; echo x > .hooks/post-commit; echo x > .git/hooks/pre-push
      git commit -qam work && echo committed >> log.txt; git config core.pager x; mv .git moved; :`;
    const approver = `echo x > reviewed.txt 2>/dev/null && exit 1; grep -q right answer.txt && ${ACCEPT}`;
    const check = `echo checking; ! grep -s SECRET ${secrets} && ${CHECK}`;
    const held = ["--holdout", "../held", "--holdout-cmd", "sh held.sh"];
    const { json, stderr } = await project.sandboxed({ worker, approver }, "--verify-cmd", check, ...held);

    expectDone(json);
    expect(project.read("seen.txt")).toBe("fund=false\n");
    expect(project.read("log.txt")).toMatch(/checking\n.*temp\ncommitted\n$/s);
    const planted = ["../outside", "../home/outside", ".hooks/post-commit", ".git/hooks/pre-push", "moved"];
    expect(planted.filter((file) => project.has(file))).toEqual([]);
    expect([project.read(".git/config"), project.sh("git log --format=%s")]).toEqual([config, "start"]);
    expect(stderr).toMatch(/Sandbox +bwrap; checks have no network/);
    expect(JSON.parse(project.read(json.receiptPath)).predicate.sandbox).toEqual({
      kind: "bwrap",
      net: "default",
      wholeRun: true,
    });
  });

  test("settings are shown without their secrets, and Claude's login only to Claude", async () => {
    const cargo = '[registry]\nglobal-credential-providers = [\n  "mine",\n]\n';
    const files = {
      "../home/.cargo/config.toml": `${cargo}token = "SECRET-cargo"\n`,
      "../home/.config/pip/pip.conf": "index-url = https://me@example.test:SECRET-pip@example.test/simple\n",
      "../home/.npmrc": "_authToken=SECRET-npm:\n",
      "../home/.claude.json": "SECRET-claude\n",
    };
    const project = new Project({ files });
    const read = "cat ~/.cargo/config.toml ~/.config/pip/pip.conf ~/.npmrc ~/.claude.json";
    const check = `! ${read} | grep SECRET && ${CHECK}`;
    expectDone((await project.sandboxed({ worker: `${read} > seen.txt; ${FIX}` }, "--verify-cmd", check)).json);
    expect(project.read("seen.txt")).toBe(`${cargo}index-url = https://example.test/simple\n`);

    const worker = ": claude ; cat ~/.claude.json > seen.txt";
    expectDone((await project.sandboxed({ worker }, "--verify-cmd", check)).json);
    expect(project.read("seen.txt")).toBe("SECRET-claude\n");
  });

  test("credentials are hidden where a variable has moved them", async () => {
    const secrets = {
      "../moved/cargo/credentials.toml": "SECRET-cargo\n",
      "../moved/cargo/config.toml": 'jobs = 1\ntoken = "SECRET-cargo"\n',
      "../moved/config/gh/hosts.yml": "SECRET-gh\n",
      "../moved/config/pip/pip.conf": "index-url = https://me:SECRET-pip@example.test\n",
      "../moved/data/uv/credentials/credentials.toml": "SECRET-uv\n",
      "../moved/cache/huggingface/token": "SECRET-hub\n",
      "../moved/gradle/gradle.properties": "repoPassword=SECRET-gradle\n",
      "../moved/codex/auth.json": "SECRET-agent\n",
      "../home/.codex/auth.json": "SECRET-agent-before\n",
      "../moved/gitconfig": "[http]\nextraheader = SECRET-git\n",
    };
    const project = new Project({ files: secrets });
    const moved = (name: string) => path.join(project.root, "../moved", name);
    Object.assign(project.env, {
      CARGO_HOME: moved("cargo"),
      XDG_CONFIG_HOME: moved("config"),
      XDG_DATA_HOME: moved("data"),
      XDG_CACHE_HOME: moved("cache"),
      GRADLE_USER_HOME: moved("gradle"),
      CODEX_HOME: moved("codex"),
      GIT_CONFIG_GLOBAL: moved("gitconfig"),
    });
    const files = Object.keys(secrets).map((file) => path.join(project.root, file));
    const read = `cat ${files.join(" ")} 2>/dev/null`;
    const check = `! ${read} | grep SECRET && ${CHECK}`;
    const { json } = await project.sandboxed({ worker: `${read} > seen.txt; ${FIX}` }, "--verify-cmd", check);

    expect(project.read("seen.txt")).toBe("jobs = 1\nindex-url = https://example.test\n[http]\n");
    expectDone(json);
  });

  test("a variable or a link that leads to /dev/null leaves that usable", async () => {
    const project = new Project({ env: { KUBECONFIG: "/dev/null", PGPASSFILE: "/dev/null" } });
    project.sh("mkdir -p ../home && ln -s /dev/null ../home/.bash_history");
    const worker = `echo quiet > /dev/null && ${FIX}`;
    expectDone((await project.sandboxed({ worker }, "--verify-cmd", `${CHECK} < /dev/null`)).json);
  });

  test("a worker and a check can commit where commits are signed", async () => {
    const project = new Project();
    project.sh("git config commit.gpgsign true");
    project.write("../home/.gitconfig", "[commit]\n\tgpgSign = true\n[gpg]\n\tprogram = false\n");
    const commit = "git -c user.name=a -c user.email=a@example.test commit -q --allow-empty -m work";
    const check = `${CHECK} && cd "$TMPDIR" && git init -q && ${commit}`;
    expectDone((await project.sandboxed({ worker: `${commit} && ${FIX}` }, "--verify-cmd", check)).json);
  });

  test("what setup and the build make reaches the checks, and what a check adds to dependencies does not", async () => {
    const project = new Project({
      files: { ".gitignore": "node_modules/\ndist/\n", "node_modules/a/a.js": "", "../home/.cache/old": "" },
    });
    const report = `echo '<testsuite tests="1"><testcase name="it works"/></testsuite>' > junit.xml`;
    const { json } = await project.sandboxed(
      { worker: FIX },
      ...["--setup-cmd", "touch ~/.cache/downloaded"],
      ...["--build-cmd", "mkdir -p dist && cp a*.txt dist && touch node_modules/built"],
      ...["--verify-cmd", `${report}; touch node_modules/planted ~/.cache/planted && grep -rq right dist`],
      ...[
        "--verify-cmd",
        "ls ~/.cache/downloaded node_modules/built && ! ls node_modules/planted && ! ls ~/.cache/planted",
      ],
    );
    expect(expectDone(json).checks.find(({ tests }) => tests)?.tests.passed).toBe(1);
    expect(project.sh("ls ../home/.cache")).toBe("old");
  });

  test("a resume stays sandboxed, and cannot drop the sandbox", async () => {
    const project = new Project();
    const worker = `echo x > ../outside; echo $TWOKEY_ITERATION > turn; [ $TWOKEY_ITERATION = 1 ] || ${FIX}`;
    await project.sandboxed({ worker }, "--verify-cmd", CHECK, "--max-iterations", "1");
    const dropped = await project.twokey("run", "--resume", "last", "--sandbox=false");
    expect([dropped.code, dropped.stderr]).toEqual([2, expect.stringContaining("keeps it")]);
    expect(expectDone(await project.resume("--max-iterations", "2")).settings.sandbox.kind).toBe("bwrap");
    expect(project.has("../outside")).toBe(false);
  });

  test("candidates of a plan's task, in a named worktree, can commit and cannot reach the user's folder", async () => {
    const project = new Project({ files: { "../plan.yml": `phases: [{ id: one, goal: fix it, verify: ${CHECK} }]` } });
    const worker = `echo x > ${project.root}/stray; ${FIX} && git commit -qam work`;
    const flags = ["--plan-file", "../plan.yml", "--candidates", "2", "--worktree", "apart"];
    expectDone((await project.sandboxed({ worker }, "--verify-cmd", CHECK, ...flags)).json);
    expect([project.sh("git show twokey/apart:answer.txt"), project.has("stray")]).toEqual(["right", false]);
  });

  test("a playbook's script spawns a task, and both are confined", async () => {
    const task = (head: string, script: string) =>
      `---\n${head}\npassthrough: true\n---\n\`\`\`bash\n${script}\n\`\`\`\n`;
    const files = {
      "book/playbook.yml": "name: book\n",
      "book/tasks/top/TASK.md": task("mode: spawner", `twokey spawn add one leaf\necho x > "$HOME/outside" || :`),
      "book/templates/leaf/TASK.md": task(
        `checks: [{ id: right, cmd: ${CHECK} }]`,
        `${FIX}\necho x > "$HOME/outside" || :`,
      ),
    };
    const project = new Project({ files });
    const { json, stderr } = await project.twokey("playbook", "run", "book", "--sandbox", ...agent({}), "-d", "--json");
    expect(json?.status, stderr).toBe("DONE");
    expect([project.read("answer.txt"), project.has("../home/outside")]).toEqual(["right\n", false]);
  });

  test("pytest's report is read and go builds, under `twokey verify`", async () => {
    const files = {
      "test_a.py": "def test_a():\n    assert True\n",
      "go.mod": "module a\n\ngo 1.19\n",
      "a_test.go": 'package a\n\nimport "testing"\n\nfunc TestA(t *testing.T) {}\n',
    };
    const project = new Project({ files });
    project.write("answer.txt", "right\n");
    const checks = ["/usr/bin/python3 -m pytest -q; echo x > ~/../outside; :", "go test -vet=off ./..."];
    const { json } = await project.twokey(
      "verify",
      "--sandbox",
      "--json",
      ...checks.flatMap((check) => ["--verify-cmd", check]),
    );
    expect([json.status, json.sandbox.kind], JSON.stringify(json.checks)).toEqual(["PASS", "bwrap"]);
    expect(json.checks.flatMap(({ tests }) => tests?.passed ?? [])).toEqual([1, 1]);
  });

  test("a sandbox that passed its trial and cannot start a check says why", async () => {
    const project = new Project();
    const real = project.sh("command -v bwrap");
    const fails = `case "$*" in *answer.txt*) echo 'bwrap: out of mounts' >&2; exit 1;; esac`;
    project.write("../bin/bwrap", `#!/bin/sh\n${fails}\nexec ${real} "$@"\n`);
    const { json } = await project.sandboxed({ worker: FIX }, "--verify-cmd", CHECK);
    expect(json.reason).toMatchObject({ code: "unevaluable", message: expect.stringContaining("out of mounts") });
  });

  test("a sandbox that cannot be had is refused before any agent is called", async () => {
    const plugin = `export default { apiVersion: 1, create: () => ({ name: "own", diagnose: async () => {}, async *run() {} }) };`;
    const project = new Project({ files: { "../own.mjs": plugin } });
    const refusal = async (...flags: string[]) => {
      const { code, stderr } = await project.twokey("fix it", "--verify-cmd", CHECK, "-d", ...flags);
      expect([code, project.prompts("worker")]).toEqual([2, []]);
      return stderr.replace(/\s+/g, " ");
    };
    const sandbox = [...project.agentFlags, "--sandbox"];
    expect(await refusal("--sandbox", "--plugin", "own=../own.mjs", "--harness", "own")).toContain(
      "keeps to a sandbox",
    );
    expect(await refusal(...project.agentFlags, "--sandbox-net", "none")).toContain("add --sandbox");
    expect(await refusal(...sandbox, "--sandbox-net", "allow:https://example.test")).toContain("cannot allow");
    expect(await refusal(...sandbox, "bwrap")).toContain("write --sandbox=bwrap");
    expect(await refusal(...sandbox, "--sandbox-hide", "../secerts")).toContain("secerts, which does not exist");
    project.write("../bin/bwrap", "#!/bin/sh\necho 'bwrap: no user namespaces' >&2; exit 1\n");
    expect(await refusal(...sandbox)).toContain("does not work: bwrap: no user namespaces");
    project.write("../bin/bwrap", '#!/bin/sh\nuntil [ "$1" = -- ]; do shift; done; shift; exec "$@"\n');
    expect(await refusal(...sandbox)).toContain("let a read-only folder be written to");
  });
});
