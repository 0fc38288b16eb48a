import { once } from "node:events";
import net from "node:net";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { StopReason } from "../../packages/core/src/index.ts";
import { add, Book, script } from "../spawn/book.ts";
import { FIDDLE, FIX, NODE_PROJECT, SCRIPT_PROJECT, WEAKEN } from "../support/node-project.ts";
import { ACCEPT, expectDone, Scenario } from "../support/scenario.ts";
import { Crew, phase, WRITE_OWN } from "../wave/crew.ts";

const CHECK = "sh verify.sh";
const MENDED = 'test -e "$DESK/mended"';
const reply = (value: object) => `cat <<'END'\n${JSON.stringify(value)}\nEND`;

/** A run of one agent, whose agents do better afterwards. */
const plain =
  ({ check = CHECK, flags = [], mend = ":", ...setting }) =>
  async () => {
    const scenario = new Scenario({ files: SCRIPT_PROJECT, ...setting });
    const stopped = await scenario.run(check, ...flags);
    scenario.play("worker", FIX);
    scenario.play("approver", ACCEPT);
    scenario.sh(mend);
    return { scenario, stopped };
  };

const playbook =
  (tasks, mend = ":") =>
  async () => {
    const scenario = new Book({ tasks });
    const stopped = await scenario.go();
    scenario.sh(mend);
    return { scenario, stopped };
  };

/** Makes each pause end at once, and moves the clock on by its length. */
const SKIP_PAUSES = `const { now } = Date;
let ahead = 0;
Date.now = () => now() + ahead;
require("node:timers/promises").setTimeout = async (ms) => void (ahead += ms);
require("node:module").syncBuiltinESMExports();`;

/** A run of Claude Code, whose provider answers with this recorded error until it is mended. */
const provider = (error) => async () => {
  const scenario = new Scenario({ files: SCRIPT_PROJECT });
  const done = reply({ type: "result", subtype: "success", is_error: false, result: "Done." });
  const failure = fileURLToPath(new URL(`../../packages/harness-claude/test/fixtures/${error}.jsonl`, import.meta.url));
  const turn = `cat > /dev/null; ${MENDED} || { cat '${failure}'; exit 1; }\n${FIX}${done}`;
  scenario.write("../bin/claude", `#!/bin/sh\n[ "$1" = --version ] && { echo 9.0.0; exit; }\n${turn}\n`);
  scenario.write("../desk/clock.cjs", SKIP_PAUSES);
  scenario.env.NODE_OPTIONS = `--require ${scenario.desk}/clock.cjs`;
  const stopped = await scenario.run(CHECK, "--harness", "claude", "--llm-provider", "command");
  scenario.env.NODE_OPTIONS = undefined;
  return { scenario, stopped };
};

/** For each reason, a run that stops for it. What the advice asks for is done, and `$DESK/mended` is then made. */
const STOPS = {
  "max-iterations": plain({ worker: FIDDLE, flags: ["--max-iterations", "1"] }),
  "no-diff": plain({ flags: ["--max-iterations", "1"] }),
  "repeated-failure": plain({ worker: "echo $TURN > elsewhere" }),
  oscillation: plain({ worker: 'echo "// $((TURN % 2))" > src/double.js' }),
  blocked: plain({ worker: "echo 'BLOCKED: no key'" }),
  "harness-crash": plain({ worker: "sleep 60", flags: ["--agent-timeout", "1s"] }),
  "reviewer-error": plain({ worker: FIX, approver: 'cat "$PROMPT"' }),
  budget: plain({ worker: "sleep 60", flags: ["--budget-time", "2s"] }),
  unevaluable: plain({
    worker: FIDDLE,
    check: `${MENDED} || sleep 60; ${CHECK}`,
    flags: ["--verify-timeout", "500ms"],
  }),
  "setup-failed": plain({ flags: ["--setup-cmd", MENDED] }),
  "needs-approval": plain({ files: NODE_PROJECT, check: "npm test", worker: WEAKEN, flags: ["--max-iterations", "1"] }),
  "red-merge": plain({
    worker: `${FIX}touch "$DESK/../project/broken"`,
    check: `${CHECK} && test ! -e broken`,
    mend: "rm broken",
  }),
  async "other-branch"() {
    const run = await plain({ worker: `${FIX}git -C "$DESK/../project" switch -qc other` })();
    const paste = (command) => {
      expect(run.scenario.paste(command).outcome).toBe("applied");
      return run.scenario.paste("git switch -q main; twokey --resume last");
    };
    return { ...run, paste };
  },
  "internal-error": plain({
    worker: 'mv "$TWOKEY_HOME"/projects/*/store* "$DESK"',
    mend: 'mv "$DESK"/store* "$TWOKEY_HOME"/projects/*',
  }),
  "script-failed": playbook({ step: script({}, MENDED) }),
  "missing-input": playbook({ step: script({ inputs: ["in.txt"] }, "cp in.txt out.txt") }, "echo x > in.txt"),
  "batch-rejected": playbook({ fan: script({ mode: "spawner" }, `${MENDED} || { ${add("a", "pgae")}}`) }),
  "max-waves": playbook({ loop: script({ converge: { max_waves: 1, halt_when: [{ id: "end", cmd: MENDED }] } }, ":") }),
  "gave-up": playbook({ loop: script({ converge: { wave_check: { id: "end", cmd: `${MENDED} || exit 2` } } }, ":") }),
  auth: provider("http-401"),
  outage: provider("http-500"),
  async interrupted() {
    const scenario = new Crew({ files: SCRIPT_PROJECT, worker: `${MENDED} || { signal ready; sleep 60; }\n${FIX}` });
    return { scenario, stopped: await scenario.cutShort("SIGINT", scenario.runArgs(CHECK)) };
  },
  async "seal-rejected"() {
    const scenario = new Scenario({ files: SCRIPT_PROJECT, worker: FIX });
    const answering = (key: string, command: string) => {
      scenario.write("../desk/typed.sh", `${command} --json > "$DESK/result"`);
      scenario.sh(`echo ${key} | script -qec 'sh "$DESK/typed.sh"' /dev/null || :`);
      return JSON.parse(scenario.read("../desk/result"));
    };
    const stopped = answering(
      "n",
      `twokey 'make double right' --verify-cmd '${CHECK}' --agent-cmd '${scenario.agentFlags[1]}'`,
    );
    return { scenario, stopped, paste: (command) => answering("y", command) };
  },
  async "cluster-failed"() {
    const server = net.createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const flags = [
      "--engine",
      "temporal",
      "--remote",
      "./none.git",
      "--temporal-address",
      `127.0.0.1:${server.address().port}`,
    ];
    const run = await plain({ flags })();
    return { ...run, paste: (command) => run.scenario.paste(`${command} --engine local`) };
  },
  async collision() {
    const scenario = new Crew({ worker: `${MENDED} || echo mine > "$PROJECT/a.txt"; echo a > a.txt` });
    return { scenario, stopped: await scenario.plan([phase("a", { verify: "grep -x a a.txt" })], "grep -x a a.txt") };
  },
  async "plan-unsound"() {
    const scenario = new Crew({ worker: WRITE_OWN });
    scenario.play("planner", `${MENDED} || exit 0\n${reply({ phases: [phase("a")] })}`);
    return { scenario, stopped: await scenario.run("cat a.txt", "--phased") };
  },
  async "contract-unsound"() {
    const scenario = new Scenario({
      files: SCRIPT_PROJECT,
      worker: `${MENDED} || { echo 'BLOCKED: the check is wrong'; exit; }\n${FIX}`,
    });
    scenario.play(
      "author",
      `if ${MENDED}; then\n${reply({ checks: [CHECK] })}\nelse\n${reply({ checks: ["grep triple src/double.js"] })}\nfi`,
    );
    scenario.play(
      "critic",
      reply({ verdict: "unsound", findings: [{ severity: "high", description: "it asks for triple" }] }),
    );
    const { json } = await scenario.twokey("make double right", ...scenario.agentFlags, "-d", "--json");
    return { scenario, stopped: json };
  },
};

test.for(Object.keys(STOPS))("the next step after %s works when pasted", async (code) => {
  const { scenario, stopped, paste = (command) => scenario.paste(command) } = await STOPS[code]();
  expect(stopped.reason?.code, stopped.reason?.message).toBe(code);
  scenario.write("../desk/mended", "");
  expectDone(paste(stopped.next.command));
});

test("every reason to stop is tried, but for one of old logs and one that has no command", () => {
  const codes = StopReason.options.map(({ shape }) => shape.code.value);
  expect(codes.filter((code) => !(code in STOPS))).toEqual(["only-green-in-place", "log-damaged"]);
});
