import { describe, expect, test } from "vitest";
import { ACCEPT, expectDone } from "../support/scenario.ts";
import { Crew, phase, statuses, WRITE_OWN } from "../wave/crew.ts";

const post = (...notes: (object | string)[]) =>
  `cat >> "$TWOKEY_OUTBOX" <<'END'\n${notes.map((note) => (typeof note === "string" ? note : JSON.stringify(note))).join("\n")}\nEND\n`;
/** What each task does in each turn, as in `a1`, after which it writes its own file. */
const turns = (scripts: Record<string, string>) =>
  `case $TWOKEY_TASK$TURN in\n${Object.entries(scripts)
    .map(([turn, script]) => `${turn}) ${script}\n;;`)
    .join("\n")}\nesac\n${WRITE_OWN}`;
const veto = (...findings: object[]) =>
  `echo '${JSON.stringify({ verdict: "veto", findings: findings.map((one) => ({ severity: "high", description: "wrong", ...one })) })}'`;
const promptOf = (app: Crew, task: string, turn = 1) => app.calls(`worker.${task}`)[turn - 1].prompt;
const owning = (id: string, rest = {}) => phase(id, { owns: [`${id}.txt`, `${id}/**`], ...rest });
const QUESTION = { kind: "question", to: "operator", text: "may I drop the table?" };

// One scenario or more for each family of coordination failures.

describe("hidden-profile pooling", () => {
  test("facts that different tasks hold all reach the task that needs them, and the final review", async () => {
    const worker = turns({
      a1: post({ kind: "fact", to: "c", text: "the port is 81" }),
      b1: post({ kind: "fact", to: "all", text: "the host is db" }),
    });
    const app = new Crew({ worker });
    expectDone(await app.batch([phase("a"), phase("b"), phase("c", { dependsOn: ["a", "b"] })], "cat c.txt"));
    for (const prompt of [promptOf(app, "c"), app.calls("approver.main")[0].prompt])
      expect([prompt.includes("the port is 81"), prompt.includes("the host is db")]).toEqual([true, true]);
  });

  test("green checks and an accepting reviewer do not close a run with an open question", async () => {
    const app = new Crew({ worker: turns({ a1: post(QUESTION) }) });
    const stopped = await app.batch([phase("a"), phase("b")], "true", "--max-iterations", "1");
    expect([stopped.reason.code, statuses(stopped)]).toEqual(["blocked", { a: "ABORTED", b: "DONE", main: "PENDING" }]);
    expect((await app.resume()).reason.message).toContain("drop the table");
    const { notes } = expectDone(await app.resume("--note", "no, keep it"));
    expect([notes[0].answer, promptOf(app, "a", 2)]).toEqual([
      "no, keep it",
      expect.stringContaining("The operator answered: no, keep it"),
    ]);
  });
});

describe("silo escape", () => {
  test("a task that is red for want of another's file asks its owner, waits, and goes on with it", async () => {
    const worker = turns({
      a1: post({ kind: "request", to: "b/schema.txt", text: "add the schema" }),
      b2: "mkdir b; echo id > b/schema.txt",
    });
    const app = new Crew({ worker });
    const phases = [owning("b"), owning("a", { verify: "cat a.txt b/schema.txt" })];
    expectDone(await app.plan(phases, "cat b/schema.txt"));
    expect([app.turns("a", "b", "main"), app.calls("approver.b")[1].prompt]).toEqual([
      [2, 2, 0],
      expect.stringContaining("add the schema"),
    ]);
  });

  test("a request for a path that no task owns is work for acceptance", async () => {
    const app = new Crew({ worker: turns({ a1: post({ kind: "request", to: "README.md", text: "mention a" }) }) });
    expectDone(await app.plan([owning("a")], "cat a.txt"));
    expect(promptOf(app, "main")).toContain("mention a");
  });
});

describe("simultaneous coordination", () => {
  test("two tasks that block on each other both finish", async () => {
    const ask = (to: string, other: string) =>
      `signal ${other}; await ${to}\n${post({ kind: "blocker", to, text: `${other} needs ${to}` })}`;
    const app = new Crew({ worker: turns({ a1: ask("b", "a"), b1: ask("a", "b") }) });
    const { notes } = expectDone(await app.batch([owning("a"), owning("b")], "cat a.txt b.txt"));
    expect(notes.map(({ isOpen }) => isOpen)).toEqual([false, false]);
    expect([promptOf(app, "a", 2), promptOf(app, "b", 2)]).toEqual([
      expect.stringContaining("b needs a"),
      expect.stringContaining("a needs b"),
    ]);
  });

  test("a blocker for a task that comes later is no deadlock", async () => {
    const app = new Crew({ worker: turns({ a1: post({ kind: "blocker", to: "b", text: "mind the lock" }) }) });
    expectDone(await app.batch([phase("a"), phase("b", { dependsOn: ["a"] })], "cat b.txt"));
    expect([app.turns("a", "b"), promptOf(app, "b")]).toEqual([[1, 1], expect.stringContaining("mind the lock")]);
  });

  test("requests that go back and forth for ever end at the limit on iterations", async () => {
    const again = (to: string) => post({ kind: "request", to, text: "once more" });
    const app = new Crew({ worker: turns({ "a*": again("b"), "b*": again("a") }) });
    expect((await app.plan([owning("a"), owning("b")], "true", "--max-iterations", "2")).reason.code).toBe(
      "max-iterations",
    );
  });
});

describe("expertise leverage", () => {
  test("requests for a capability go to the tasks that have it, the least busy first, and to no other", async () => {
    const request = (text: string) => post({ kind: "request", to: "capability:sql", text });
    const app = new Crew({ worker: turns({ a1: request("tune the index"), b1: request("check the join") }) });
    const expert = (id: string) => phase(id, { capabilities: "sql", dependsOn: ["a", "b"] });
    const { notes } = expectDone(await app.plan([phase("a"), phase("b"), expert("x"), expert("y")], "true"));
    expect(notes.map(({ addressee }) => addressee)).toEqual(["x", "y"]);
  });

  test("a question to a task is answered before its writer lands", async () => {
    const worker = turns({
      a1: post({ kind: "question", to: "b", text: "which port?" }),
      b1: post({ kind: "fact", to: "a", text: "port 81" }),
    });
    const app = new Crew({ worker });
    expectDone(await app.plan([phase("a"), phase("b")], "true"));
    expect(promptOf(app, "a", 2)).toContain("port 81");
  });
});

describe("blackboard fidelity", () => {
  test("an inbox holds only what is for its task, and trimming never drops a blocking note", async () => {
    const facts = Array.from({ length: 40 }, (_, place) => ({
      kind: "fact",
      to: "b",
      text: `fact ${place} ${"x".repeat(900)}`,
    }));
    const app = new Crew({
      worker: turns({ a1: post({ kind: "request", to: "b", text: "the one that matters" }, ...facts) }),
    });
    const { notes } = expectDone(await app.plan([phase("a"), phase("c"), phase("b", { dependsOn: ["a"] })], "true"));
    const inbox = promptOf(app, "b");
    expect([
      notes.length,
      inbox.includes("the one that matters"),
      inbox.includes("fact 39"),
      inbox.includes("fact 0 "),
    ]).toEqual([41, true, true, false]);
    expect(promptOf(app, "c")).not.toContain("fact 39");
    await app.twokey("runs", "report", "--out", "../record");
    expect(app.read("../record/coordination.md")).toMatch(/## Board.*fact 0 .*## Inbox of b.*the one that matters/s);
    expect((await app.twokey("runs", "replay")).code).toBe(0);
  });

  test.each([["{ not json"], ['{"kind":"gossip","text":"x"}'], ['{"kind":"request","to":"nobody","text":"x"}']])(
    "the malformed note %s goes back to its writer once, and the run goes on",
    async (line) => {
      const app = new Crew({
        worker: turns({ "a*": post(line.includes("nobody") ? line.replace("}", ',"blocking":false}') : line) }),
      });
      expect(expectDone(await app.plan([phase("a")], "true")).notes).toEqual([]);
      expect([app.turns("a"), promptOf(app, "a", 2)]).toEqual([[2], expect.stringContaining("were not delivered")]);
    },
  );

  test("a note survives a kill, and is posted once", async () => {
    const app = new Crew({ worker: turns({ a1: `${post({ kind: "fact", text: "kept" })}signal ready; sleep 30` }) });
    await app.cutShort("SIGKILL", app.planArgs([phase("a")], "true"));
    expect(expectDone(await app.resume()).notes.map(({ text }) => text)).toEqual(["kept"]);
  });

  test("of several candidates, only the winner's notes count", async () => {
    const worker = `printf '{"kind":"fact","text":"from %s"}\\n' $TWOKEY_CANDIDATE >> "$TWOKEY_OUTBOX"; [ $TWOKEY_CANDIDATE = 2 ] && echo a > a.txt`;
    const { notes } = expectDone(await new Crew({ worker }).run("test -s a.txt", "--candidates", "2"));
    expect(notes.map(({ text }) => text)).toEqual(["from 2"]);
  });
});

describe("contradiction recovery", () => {
  const once = (reply: string) => `if [ $TWOKEY_TASK$TURN = main1 ]; then ${reply}; else ${ACCEPT}; fi`;

  test("a finding goes to the owner of its path alone, and the review is repeated on the new tree", async () => {
    const approver = once(
      veto({ path: "./b.txt:1", description: "b contradicts a" }, { severity: "low", path: "a.txt" }),
    );
    const app = new Crew({ worker: turns({ b2: "mkdir b; echo mended > b/fix.txt" }), approver });
    expectDone(await app.batch([owning("a"), owning("b", { delivers: ["b.txt"] })], "cat a.txt b.txt"));
    expect([app.turns("a", "b", "main"), app.read("b/fix.txt")]).toEqual([[1, 2, 0], "mended\n"]);
    expect([promptOf(app, "b", 2), app.calls("approver.main")[1].prompt]).toEqual([
      expect.stringContaining("b contradicts a"),
      expect.stringContaining("+mended"),
    ]);
  });

  test("a finding with no owner goes to acceptance, also beside one that has", async () => {
    const app = new Crew({
      worker: turns({}),
      approver: once(veto({ path: "a.txt" }, { path: "other.txt", description: "nobody has this" })),
    });
    expectDone(await app.plan([owning("a")], "true"));
    expect([app.turns("a", "main"), promptOf(app, "main")]).toEqual([
      [2, 1],
      expect.stringContaining("nobody has this"),
    ]);
  });

  test("an owner that does nothing about a finding that keeps coming back stops the run, and a person can waive it", async () => {
    const app = new Crew({
      worker: turns({}),
      approver: `if [ $TWOKEY_TASK = main ]; then ${veto({ path: "a.txt" })}; else ${ACCEPT}; fi`,
    });
    expect((await app.plan([owning("a")], "true")).reason.code).toBe("no-diff");
    expectDone(await app.resume("--waive", "F1"));
  });

  test("a repair that breaks a task which built on the owner does not land", async () => {
    const app = new Crew({
      worker: `${turns({})}[ $TWOKEY_TASK = a ] && [ $TURN != 1 ] && echo other > a.txt`,
      approver: once(veto({ path: "a.txt" })),
    });
    const result = await app.plan(
      [owning("a"), owning("b", { dependsOn: ["a"], verify: "grep -qx a a.txt && cat b.txt" })],
      "true",
    );
    await app.twokey("runs", "apply");
    expect([statuses(result).a, app.read("a.txt")]).toEqual(["ABORTED", "a\n"]);
  });
});

test("a plain run's worker can ask too, and the next step works when pasted", async () => {
  const app = new Crew({ worker: `echo a > a.txt\n${post(QUESTION)}` });
  const stopped = await app.run("test -s a.txt");
  expect([stopped.reason.code, app.calls("approver.main")]).toEqual(["blocked", []]);
  expectDone(app.paste(stopped.next.command));
});
