import { execSync } from "node:child_process";
import { describe, expect, test, vi } from "vitest";
import { FIX, SCRIPT_PROJECT } from "../support/node-project.ts";
import { ACCEPT, expectDone, Scenario } from "../support/scenario.ts";

const CHECK = "sh verify.sh";

describe.for([
  { signal: "SIGINT", code: 130 },
  { signal: "SIGTERM", code: 130 },
  { signal: "SIGKILL", code: null },
])("$signal", ({ signal, code }) => {
  const HANG =
    'if mkdir "$DESK/once" 2>/dev/null; then sleep 60 & echo $! > "$DESK/pid.new"; mv "$DESK/pid.new" "$DESK/pid"; wait; fi\n';
  const isAlive = (pid) => /^[^Z]/.test(execSync(`ps -o state= -p ${pid} || :`, { encoding: "utf8" }).trim());

  test.for([
    { during: "a turn", worker: FIX + HANG, turns: 2 },
    { during: "a check", check: `${CHECK} || exit 1; ${HANG}`, turns: 1 },
    { during: "the review", approver: HANG + ACCEPT, turns: 1 },
  ])(
    "during $during ends every process, costs no iteration and can be resumed",
    async ({ worker = FIX, check = CHECK, approver, turns }) => {
      const scenario = new Scenario({ files: SCRIPT_PROJECT, worker, approver });
      const { child, ended } = scenario.start(scenario.runArgs(check, "--max-iterations", "1"));
      await scenario.signalled("pid");
      child.kill(signal);
      expect((await ended).code).toBe(code);
      await vi.waitUntil(() => !isAlive(scenario.read("../desk/pid").trim()), { timeout: 10_000 });

      const { json } = await scenario.twokey("runs", "show", "--json");
      expect(json.status).toBe("INTERRUPTED");
      expectDone(scenario.paste(json.next.command));
      expect(scenario.prompts("worker")).toHaveLength(turns);
    },
  );
});
