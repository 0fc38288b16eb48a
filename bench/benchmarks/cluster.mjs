import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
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
export function cluster(scratch) {
  return withCluster(scratch, async (flags, addWorker) => {
    const timeWithOneMore = async () => {
      await addWorker();
      return timePlan(scratch, { tasks: TASKS, seconds: SECONDS, concurrency: 4 * SLOTS, flags }) / 1000;
    };
    const [one, two] = [await timeWithOneMore(), await timeWithOneMore()];
    const basis = `${one.toFixed(0)} s against ${two.toFixed(0)} s`;
    const name = `${TASKS} tasks, on one worker / on two`;
    return [{ name, value: one / two, limit: 1.7, isFloor: true, unit: "x", basis }];
  });
}

/**
 * The processor time that a task costs the coordinator and all that it starts, in a short plan and a long one. Linux only.
 * @param {Scratch} scratch
 * @returns {Promise<Figure[]>}
 */
export function coordinator(scratch) {
  return withCluster(scratch, async (flags, addWorker) => {
    await addWorker();
    await addWorker();
    const each = (/** @type {number} */ tasks) => {
      const before = childrenMs();
      timePlan(scratch, { tasks, seconds: 0, concurrency: 4 * SLOTS, flags });
      return (childrenMs() - before) / tasks;
    };
    const [few, many] = [each(20), each(200)];
    const basis = `${many.toFixed(0)} ms against ${few.toFixed(0)} ms`;
    return [{ name: "coordinator's processor time per task, at 200 / at 20", value: many / few, unit: "x", basis }];
  });
}

/** Of the processes that this one has waited for, which leaves out the workers and the server. */
function childrenMs() {
  const fields = fs
    .readFileSync("/proc/self/stat", "utf8")
    .replace(/^.*\) /s, "")
    .split(" ");
  return (Number(fields[13]) + Number(fields[14])) * 10;
}

/**
 * @param {Scratch} scratch
 * @param {(flags: string[], addWorker: () => Promise<unknown>) => Promise<Figure[]>} measure
 */
async function withCluster(scratch, measure) {
  begin(scratch);
  const remote = path.join(scratch.home, "remote.git");
  scratch.run("git", ["init", "--quiet", "--bare", remote]);
  const { address, stop } = await startTemporal(scratch.home);
  /** @type {ChildProcess[]} */
  const workers = [];
  try {
    const flags = ["--engine", "temporal", "--temporal-address", address, "--remote", remote];
    return await measure(flags, async () => workers.push(await hire(scratch, address, `worker-${workers.length + 1}`)));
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
