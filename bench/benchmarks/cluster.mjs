import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { startTemporal } from "../../scripts/temporal-server.mjs";
import { begin, timePlan } from "../plan.mjs";
import { CLI } from "../twokey.mjs";

/** @import { ChildProcess } from "node:child_process" */
/** @import { Figure } from "../figures.mjs" */
/** @import { Scratch } from "../scratch.mjs" */

const TASKS = 40;
const SECONDS = 10;
const SLOTS = 2;

/**
 * The same plan on one worker and then on two, with a Temporal development server.
 * @param {Scratch} scratch
 * @returns {Promise<Figure[]>}
 */
export async function cluster(scratch) {
  begin(scratch);
  const remote = path.join(scratch.home, "remote.git");
  scratch.run("git", ["init", "--quiet", "--bare", remote]);
  const { address, stop } = await startTemporal(scratch.home);
  const flags = ["--engine", "temporal", "--temporal-address", address, "--remote", remote];
  /** @type {ChildProcess[]} */
  const workers = [];
  const timeWithOneMore = async () => {
    workers.push(await hire(scratch, address, `worker-${workers.length + 1}`));
    return timePlan(scratch, { tasks: TASKS, seconds: SECONDS, concurrency: 4 * SLOTS, flags }) / 1000;
  };
  try {
    const [one, two] = [await timeWithOneMore(), await timeWithOneMore()];
    const basis = `${one.toFixed(0)} s against ${two.toFixed(0)} s`;
    const name = `${TASKS} tasks, on one worker / on two`;
    return [{ name, value: one / two, limit: 1.7, isFloor: true, unit: "x", basis }];
  } finally {
    for (const worker of workers) worker.kill("SIGKILL");
    stop();
  }
}

/**
 * @param {Scratch} scratch
 * @param {string} address
 * @param {string} name
 */
async function hire(scratch, address, name) {
  const args = [CLI, "worker", "--temporal-address", address, "--name", name, "--concurrency", String(SLOTS)];
  const env = { PATH: process.env.PATH, HOME: scratch.home, TWOKEY_HOME: path.join(scratch.home, name) };
  const worker = spawn(process.execPath, args, { cwd: scratch.home, env, stdio: ["ignore", "ignore", "pipe"] });
  const [said] = await once(worker.stderr, "data");
  if (String(said).includes("takes up to")) return worker;
  worker.kill("SIGKILL");
  throw new Error(`${name} did not start: ${said}`);
}
