import fs from "node:fs";
import path from "node:path";
import { ACCEPT, Scenario, type Setting } from "../support/scenario.ts";

/** Writes `<task>.txt`, and nothing at acceptance. */
export const WRITE_OWN = '[ "$TWOKEY_TASK" = main ] || echo "$TWOKEY_TASK" > "$TWOKEY_TASK.txt"\n';

export const phase = (id: string, rest = {}) => ({
  id,
  goal: `write ${id}.txt`,
  verify: `test -s ${id}.txt`,
  dependsOn: [],
  ...rest,
});

// `$TURN` counts one role's calls for one task or candidate. `await NAME` waits until `signal NAME` has been called.
const AGENT = `WHO="$TWOKEY_ROLE.$(echo "$TWOKEY_TASK" | tr / +)\${TWOKEY_CANDIDATE:+#$TWOKEY_CANDIDATE}"
TURN=1; until mkdir "$DESK/$WHO@$TURN" 2>/dev/null; do TURN=$((TURN + 1)); done
PROMPT="$DESK/$WHO@$TURN/prompt"; cat > "$PROMPT"; pwd -P > "$DESK/$WHO@$TURN/cwd"
PROJECT="$DESK/../project"
signal() { : > "$DESK/$1"; }
await() { for _ in $(seq 600); do [ -e "$DESK/$1" ] && return; sleep .05; done; exit 1; }
logged() { for _ in $(seq 600); do grep -qs "$1" "$TWOKEY_HOME"/projects/*/runs/*/log.jsonl && return; sleep .05; done; exit 1; }
landed() { logged "merge.landed.*\\"tasks\\":[^]]*\\"$1\\""; }
. "$DESK/$TWOKEY_ROLE.sh"
`;

/** A scenario for many agents at once. `$PROJECT` is the user's own folder. */
export class Crew extends Scenario {
  constructor({ files = {}, approver = ACCEPT, ...setting }: Partial<Setting>) {
    super({ files, approver, ...setting });
    this.write(path.join(this.desk, "agent.sh"), AGENT);
  }

  planArgs(phases: object[], acceptance: string, ...flags: string[]) {
    this.write("../plan.json", JSON.stringify({ phases }));
    return this.runArgs(acceptance, "--plan-file", "../plan.json", ...flags);
  }

  async plan(phases: object[], acceptance: string, ...flags: string[]) {
    const { json, stderr } = await this.twokey(...this.planArgs(phases, acceptance, ...flags));
    return { ...json, stderr };
  }

  batch(phases: object[], acceptance: string, ...flags: string[]) {
    return this.plan(phases, acceptance, "--mode", "batch", ...flags);
  }

  /** The calls to one role for one task, in order, as in `worker.api`, `worker.fan+child` or `worker.main#2`. */
  calls(who: string) {
    const count = fs.readdirSync(this.desk).filter((name) => name.startsWith(`${who}@`)).length;
    const read = (turn: number, file: string) => this.read(path.join(this.desk, `${who}@${turn + 1}`, file)).trim();
    return Array.from({ length: count }, (_, turn) => ({ prompt: read(turn, "prompt"), cwd: read(turn, "cwd") }));
  }

  turns(...tasks: string[]) {
    return tasks.map((task) => this.calls(`worker.${task}`).length);
  }

  /** Starts a run, and signals it once a script has called `signal ready`. */
  async cutShort(signal: NodeJS.Signals, args: string[]) {
    const { child, ended } = this.start(args);
    await this.signalled("ready");
    child.kill(signal);
    return (await ended).json;
  }
}

export const statuses = ({ tasks }) => Object.fromEntries(tasks.map(({ id, status }) => [id, status]));
export const taskIn = ({ plan }, name: string) => plan.tasks.find(({ id }) => id === name);
