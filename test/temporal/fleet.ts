import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { CLI } from "../support/scenario.ts";
import { Crew } from "../wave/crew.ts";

/** A project with a git remote and a task queue of its own. `$MACHINE` names the worker, and is unset on the coordinator. */
export class Fleet extends Crew {
  readonly address: string;

  constructor(address: string, setting) {
    super({ ...setting, env: { TEMPORAL_TASK_QUEUE: randomUUID(), ...setting.env } });
    this.address = address;
    this.sh("git init -q --bare ../remote.git");
  }

  get clusterFlags() {
    return ["--engine", "temporal", "--temporal-address", this.address, "--remote", "../remote.git"];
  }

  /** Starts a worker with a state folder of its own, and waits until it takes steps. */
  hire(name: string, ...flags: string[]) {
    return this.hireWith({}, name, ...flags);
  }

  async hireWith(own: Record<string, string>, name: string, ...flags: string[]) {
    const env = { ...this.env, ...own, MACHINE: name, TWOKEY_HOME: path.join(this.top, name) };
    const args = [CLI, "worker", "--temporal-address", this.address, "--name", name, ...flags];
    const worker = spawn(process.execPath, args, { cwd: this.top, env });
    const ended = once(worker, "exit");
    const kill = async (signal: NodeJS.Signals) => {
      worker.kill(signal);
      await ended;
    };
    onTestFinished(() => kill("SIGKILL"));
    let said = "";
    worker.stderr.on("data", (text) => {
      said += text;
    });
    await vi.waitUntil(() => said.includes("takes up to") || worker.exitCode !== null, { timeout: 120_000 });
    if (worker.exitCode !== null) throw new Error(said);
    return { kill };
  }

  refs() {
    return this.sh("git -C ../remote.git for-each-ref");
  }

  /** Every object that has been pushed, whether or not a ref still leads to it. */
  pushed() {
    return this.sh("git -C ../remote.git cat-file --batch-all-objects --batch");
  }

  signalled(name: string) {
    return vi.waitUntil(() => this.has(path.join(this.desk, name)), { timeout: 120_000, interval: 50 });
  }
}
