import path from "node:path";
import { describe, expect, test } from "vitest";
import { ACCEPT, expectDone } from "../support/scenario.ts";
import { statuses, taskIn } from "../wave/crew.ts";
import { add, Book, PAGE, prompt, script } from "./book.ts";

const check = (cmd: string) => ({ checks: [{ id: "check", cmd }] });
const spawner = (body: string, front = {}) => script({ mode: "spawner", ...front }, body);
const COUNT = 'echo x >> "$DESK/runs"\n';
const runsOf = (app: Book) => app.read("../desk/runs").trim().split("\n").length;

describe("a spawner", () => {
  test.each([["delegated"], ["batch"]])(
    "has its checks run after its children, in %s mode, and scripts call no agent",
    async (mode) => {
      const fan = spawner(
        `${add("a")}${add("b", "page", "depends_on: [a]")}`,
        check("[[ -s out/a.txt && -s out/b.txt ]]"),
      );
      const app = new Book({ tasks: { fan, last: script({ outputs: ["all.txt"] }, "cat out/* > all.txt") } });
      const result = expectDone(await app.go("--mode", mode));
      expect(result.tasks.map(({ id }) => id)).toEqual(["fan", "fan/a", "fan/b", "last", "main"]);
      expect([app.read("all.txt"), result.spend.calls, app.calls("approver.main").length]).toEqual(["a\nb\n", 1, 1]);
      expect(taskIn(result, "fan/b").spawnedBy).toEqual({ task: "fan", template: "page" });
      expect((await app.twokey("verify", "--receipt", result.receiptPath)).code).toBe(0);
    },
  );

  test("fails when its own check is red after its children", async () => {
    const app = new Book({ tasks: { fan: spawner(COUNT + add("a"), check("test -s out/b.txt")) } });
    const result = await app.go();
    expect([result.reason.code, statuses(result), runsOf(app)]).toEqual([
      "script-failed",
      { fan: "FAILED", "fan/a": "DONE", main: "PENDING" },
      1,
    ]);
    app.write("out/b.txt", "mine\n");
    expectDone(app.paste(result.next.command));
    expect(runsOf(app)).toBe(1);
  });

  test("that is an agent is reviewed on its batch, and spawns more when its check is red", async () => {
    const worker = `if [ $TURN = 1 ]; then ${add("a")}else ${add("b")}fi`;
    const app = new Book({
      tasks: { fan: prompt({ mode: "spawner", ...check("cat out/a.txt out/b.txt") }, "Make pages.") },
      worker,
    });
    expectDone(await app.go());
    expect(app.calls("approver.fan")[0].prompt).toContain("fan/a, from page");
    expect(app.calls("worker.fan")[1].prompt).toContain("out/b.txt: No such file");
  });

  test("that is an agent and does nothing about a red check is stuck", async () => {
    const app = new Book({
      tasks: { fan: prompt({ mode: "spawner", ...check("false") }, "Make pages.") },
      worker: add("a"),
    });
    expect([(await app.go()).reason.code, app.turns("fan")]).toEqual(["no-diff", [2]]);
  });

  test("whose batch is vetoed runs no child", async () => {
    const approver = `echo '{"verdict":"veto","findings":[{"severity":"high","description":"too few"}]}'`;
    const app = new Book({ tasks: { fan: prompt({ mode: "spawner" }, "Make pages.") }, worker: add("a"), approver });
    expect(statuses(await app.go())).toEqual({ fan: "ABORTED", main: "PENDING" });
  });

  test("is repaired on a resume without its script writing over the repair", async () => {
    const app = new Book({ tasks: { fan: spawner(COUNT + add("a", "pgae")) } });
    const { reason } = await app.go();
    expect([reason.code, app.read(reason.statusPath)]).toEqual([
      "batch-rejected",
      expect.stringContaining("template-not-found"),
    ]);
    app.write(path.join(reason.statusPath, "../a/spawn.yml"), "template: page\n");
    expectDone(await app.resume());
    expect([app.read("out/a.txt"), runsOf(app)]).toEqual(["a\n", 1]);
  });

  test("runs again on a resume if its data was mended instead", async () => {
    const fan = spawner('while read -r id template; do twokey spawn add "$id" "$template"; done < list.txt');
    const app = new Book({ tasks: { fan }, files: { "list.txt": "old pgae\n" } });
    expect((await app.go()).reason.code).toBe("batch-rejected");
    app.write("list.txt", "new page\n");
    expect(statuses(expectDone(await app.resume()))).toEqual({ fan: "DONE", "fan/new": "DONE", main: "DONE" });
  });

  test("can have a child that has not started withdrawn or replaced while the run is stopped", async () => {
    const templates = { page: PAGE, gated: script({ inputs: ["go.txt"] }, ":") };
    const fan = spawner(
      `echo "$TWOKEY_SPAWN_DIR" > "$DESK/where"\n${add("a", "gated")}${add("b", "gated", "depends_on: [a]")}${add("c", "page", "depends_on: [a]")}`,
    );
    const app = new Book({ tasks: { fan }, templates });
    expect((await app.go()).reason).toMatchObject({ code: "missing-input", task: "fan/a", paths: ["go.txt"] });
    const folder = app.read("../desk/where").trim();
    app.sh(`touch go.txt; rm -r ${folder}/c; echo 'template: page' > ${folder}/b/spawn.yml`);
    expect(Object.keys(statuses(expectDone(await app.resume())))).toEqual(["fan", "fan/a", "fan/b", "main"]);
    expect(app.sh("ls out")).toBe("b.txt");
  });

  test("that spawns itself meets the limit of depth", async () => {
    const again = spawner(add("x", "again"));
    const { reason } = await new Book({ tasks: { fan: again }, templates: { again } }).go();
    expect([reason.code, reason.task.split("/").length]).toEqual(["batch-rejected", 8]);
  });

  test("uses the templates of Seal, whatever a task does to their files", async () => {
    const app = new Book({ tasks: { fan: spawner(`echo broken > pb/templates/page/TASK.md\n${add("a")}`) } });
    expectDone(await app.go());
    expect(app.read("out/a.txt")).toBe("a\n");
  });
});

describe("a converger", () => {
  const converger = (converge: object, body = add("w$TWOKEY_TASK_WAVE")) => ({
    loop: script({ converge }, COUNT + body),
  });

  test("halts once a wave's children have met its condition", async () => {
    const app = new Book({ tasks: converger({ halt_when: [{ id: "three", cmd: "test -s out/w2.txt" }] }) });
    expect([taskIn(expectDone(await app.go("--max-iterations", "1")), "loop").waves, runsOf(app)]).toEqual([3, 3]);
  });

  test.each([
    ["max-waves", { max_waves: 2, halt_when: [{ id: "never", cmd: "false" }] }, 2],
    ["gave-up", { wave_check: { id: "hopeless", cmd: "exit 2" } }, 1],
  ])("stops as %s, and keeps what its waves did", async (code, converge, waves) => {
    const app = new Book({ tasks: converger(converge) });
    const result = await app.go();
    await app.twokey("runs", "apply");
    expect([result.status, result.reason.code, runsOf(app), app.has("out/w0.txt")]).toEqual([
      "FAILED",
      code,
      waves,
      true,
    ]);
  });

  test("is halted by its script's marker, but not by an agent's", async () => {
    const [converge, mark] = [
      { max_waves: 2, halt_when: [{ id: "never", cmd: "false" }] },
      'touch "$TWOKEY_TASK_DIR/halt.marker"',
    ];
    expectDone(await new Book({ tasks: converger(converge, mark) }).go());
    expect((await new Book({ tasks: { loop: prompt({ converge }, "Go on.") }, worker: mark }).go()).reason.code).toBe(
      "max-waves",
    );
  });

  test("does not halt on a check script that its agent has rewritten", async () => {
    const converge = { max_waves: 2, halt_when: [{ id: "green", cmd: "sh check.sh" }] };
    const app = new Book({
      tasks: { loop: prompt({ converge }, "Go on.") },
      files: { "check.sh": "exit 1\n" },
      worker: "echo true > check.sh",
    });
    expect((await app.go()).reason.code).toBe("max-waves");
  });
});

describe("a leaf", () => {
  test.each([
    ["exits with an error", script({}, "exit 3"), "script"],
    ["lacks an output", script({ outputs: ["made.txt"] }, ":"), "output"],
    ["keeps what it was to delete", script({ outputs: ["pb/playbook.yml (deleted)"] }, ":"), "output"],
    ["has a red check", script(check("false"), ":"), "command"],
  ])("fails when it %s", async (_what, only, kind) => {
    const { status, reason } = await new Book({ tasks: { only } }).go();
    expect([status, reason.code, reason.rung.kind]).toEqual(["FAILED", "script-failed", kind]);
  });

  test("may not spawn", async () => {
    const { reason } = await new Book({ tasks: { only: script({}, add("a")) } }).go();
    expect([reason.code, reason.detail]).toEqual(["batch-rejected", expect.stringContaining("leaf-spawned")]);
  });

  test("is run again as often as the playbook asks", async () => {
    const only = script({}, `${COUNT}[ "$TWOKEY_TASK_ATTEMPT" = 02 ]`);
    expectDone(await new Book({ tasks: { only }, playbook: { run: { maxTaskAttempts: 2 } } }).go());
  });

  test("that is an agent is not done by an output that was there before", async () => {
    const app = new Book({ tasks: { only: prompt({ outputs: ["a.txt"] }, "Write it.") }, files: { "a.txt": "old\n" } });
    expect((await app.go()).reason.code).toBe("no-diff");
  });

  test("that is an agent and has no bar gets an authored one", async () => {
    const app = new Book({
      tasks: { only: prompt({ vars: { name: "a" } }, "Write it.") },
      worker: 'echo a > "$TWOKEY_VAR_NAME.txt"',
      approver: ACCEPT,
    });
    app.play("author", `echo '{"checks":["test -s a.txt"]}'`);
    expect(expectDone(await app.go()).caveats.map(({ code }) => code)).toContain("no-checks");
  });

  test("can make the program that its check runs", async () => {
    const only = script(
      { outputs: ["bin/hello"], ...check("./bin/hello") },
      "echo true > bin/hello; chmod +x bin/hello",
    );
    expectDone(await new Book({ tasks: { only } }).go());
  });
});

test("a gateway holds back what depends on it until its own dependencies and checks are met", async () => {
  const tasks = {
    a: script({ depends_on: [] }, "echo a > a.txt"),
    b: script({ depends_on: ["gate"] }, "cp a.txt b.txt"),
    gate: prompt({ mode: "gateway", depends_on: ["a"] }),
  };
  const app = new Book({ tasks });
  expectDone(await app.go("--mode", "batch"));
  expect(app.read("b.txt")).toBe("a\n");
});

test("ignored outputs, by name or by pattern, reach later tasks and the user, in a second run too", async () => {
  const templates = { page: PAGE, shots: script({ outputs: ["out/shots/*.png"] }, "date +%s%N > out/shots/1.png") };
  const fan = spawner(add("a") + add("b", "shots"), check("cat out/a.txt out/shots/1.png"));
  const app = new Book({ tasks: { fan }, templates, files: { ".gitignore": "out/\n" } });
  expectDone(await app.go());
  const first = app.read("out/shots/1.png");
  expectDone(await app.go());
  expect([app.read("out/a.txt"), app.read("out/shots/1.png") === first]).toEqual(["a\n", false]);
});

test("the playbook's own checks are acceptance, with its variables", async () => {
  const playbook = { variables: { file: "a.txt" }, ...check('test -s "$CONVERGE_VAR_FILE"') };
  const app = new Book({ tasks: { only: script({}, "echo b > b.txt") }, playbook });
  expect(statuses(await app.go())).toEqual({ only: "DONE", main: "ABORTED" });
});

test("a script that is killed starts again from its tree, and no finished child repeats", async () => {
  const slow = script({}, `echo once >> log.txt; [ -e "$DESK/ready" ] || { : > "$DESK/ready"; sleep 30; }`);
  const counted = script({}, COUNT);
  const app = new Book({
    tasks: { fan: spawner(add("a", "counted") + add("b", "slow")) },
    templates: { slow, counted },
  });
  await app.cutShort("SIGKILL", app.bookArgs());
  expectDone(await app.resume());
  expect([app.read("log.txt"), runsOf(app)]).toEqual(["once\n", 1]);
});

test("a dry run shows the scripts and what is not acted on, and runs nothing", async () => {
  const app = new Book({ tasks: { only: script({ skills: ["x"] }, `${COUNT}\`\`\`\n\`\`\`\nsample output`) } });
  const { code, stdout } = await app.twokey("playbook", "run", "pb", ...app.agentFlags, "--dry-run");
  expect([code, app.has("../desk/runs")]).toEqual([0, false]);
  expect(stdout).toMatch(/Not used.*skills.*fence without a language.*script +echo x/s);
});
