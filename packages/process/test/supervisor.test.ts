// What can only be seen from outside the supervising process: its death, its exit and its memory.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { endProcessesOf } from "../src/index.ts";
import { isAlive, onLinux, scratch, sleeper } from "./scratch.ts";

const packageRoot = join(import.meta.dirname, "..");
const built = mkdtempSync(join(tmpdir(), "twokey-process-built-"));
const DETACH = onLinux ? "env -i setsid" : "";

beforeAll(() => {
  execFileSync(join(packageRoot, "../../node_modules/.bin/tsc"), ["-p", packageRoot, "--outDir", built]);
  symlinkSync(join(packageRoot, "node_modules"), join(built, "node_modules"));
  writeFileSync(join(built, "package.json"), '{ "type": "module" }');
});
afterAll(() => rmSync(built, { recursive: true }));

function writeProgram(cwd, body) {
  const preamble = `import { spawn } from "node:child_process";
    import { currentOwner, ownedEnv, runProcess } from ${JSON.stringify(join(built, "index.js"))};
    const sh = (script, options) => runProcess({ command: "sh", args: ["-c", script], cwd: ".", env: process.env, ...options });`;
  writeFileSync(join(cwd, "program.mjs"), preamble + body);
}

function start(cwd, body, env = process.env) {
  writeProgram(cwd, body);
  const child = spawn(process.execPath, ["program.mjs"], { cwd, env, detached: true });
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

const hanging = (script) => `await sh(${JSON.stringify(`${script} sleep 30`)});`;
const allDie = (pids) => vi.waitFor(() => expect(pids.filter(isAlive)).toEqual([]), { timeout: 10_000 });

test.each([
  ["the supervisor", 1],
  ["the supervisor's whole group", -1],
])("kill -9 of %s ends its steps and its owned children, and no one else's", async (_, sign) => {
  const { cwd, pidOf } = scratch();
  const owned = `spawn("sh", ["-c", ${JSON.stringify(sleeper("owned"))}], { env: ownedEnv(), detached: true });`;
  const supervisor = start(cwd, owned + hanging(sleeper("grouped", "env -i") + sleeper("detached", DETACH)));
  const other = scratch();
  start(other.cwd, hanging(sleeper("bystander")));
  const [bystander, ...pids] = await Promise.all([
    other.pidOf("bystander"),
    ...["owned", "grouped", "detached"].map(pidOf),
  ]);
  expect(pids.every(isAlive)).toBe(true);
  process.kill(sign * supervisor.pid, "SIGKILL");
  await allDie(pids);
  expect(isAlive(bystander)).toBe(true);
});

test.runIf(onLinux)("a later process can end what a supervisor and its watchdog both left", async () => {
  const { cwd, pidOf, read } = scratch();
  const supervisor = start(cwd, `await sh("echo " + currentOwner() + " > owner");${hanging(sleeper("left", DETACH))}`);
  const left = await pidOf("left");
  const children = readFileSync(`/proc/${supervisor.pid}/task/${supervisor.pid}/children`, "utf8").trim().split(" ");
  const watchdog = children.find((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("twokey-watchdog"));
  process.kill(Number(watchdog), "SIGKILL");
  supervisor.kill("SIGKILL");
  await once(supervisor, "exit");
  expect(isAlive(left)).toBe(true);
  await endProcessesOf(read("owner").trim());
  expect(isAlive(left)).toBe(false);
});

test("ending a step ends the steps of a supervisor nested in it", async () => {
  const { cwd, sh, pidOf } = scratch();
  writeProgram(cwd, hanging(sleeper("plain") + sleeper("detached", DETACH)));
  await sh(`'${process.execPath}' program.mjs & until [ -s detached ]; do sleep 0.01; done`);
  expect(isAlive(await pidOf("plain"))).toBe(false);
  await allDie([await pidOf("detached")]);
});

test("the watchdog keeps neither the supervisor nor its output open, and needs no temporary folder", async () => {
  const { cwd, path } = scratch();
  const body = `console.log((await sh("cat", { input: "done", timeoutMs: 1e9 })).stdout.head);`;
  const supervisor = start(cwd, body, { ...process.env, TMPDIR: path("absent") });
  expect(await Promise.all([text(supervisor.stdout), once(supervisor, "close")])).toEqual(["done\n", [0, null]]);
});

test.runIf(onLinux).each([
  ["short lines", "yes 012345678901234567890"],
  ["one line", "cat /dev/zero"],
])("300 MB of %s costs little memory, even when some lines are kept", async (_, flood) => {
  const body = `const before = process.resourceUsage().maxRSS, kept = [];
    let count = 0;
    const onLine = (line) => count++ % 3000 || kept.push(line);
    const { stdout } = await sh("${flood} | head -c 300000000", { logPath: "log", onLine });
    console.log(JSON.stringify({ omitted: stdout.omittedBytes, grownMb: (process.resourceUsage().maxRSS - before) / 1024 }));`;
  const { omitted, grownMb } = JSON.parse(await text(start(scratch().cwd, body).stdout));
  expect(omitted).toBe(300_000_000 - 16 * 1024);
  expect(grownMb).toBeLessThan(60);
});

test("a module that is imported after a process has run is still found through its links", async () => {
  const { cwd, path } = scratch();
  writeFileSync(path("real.mjs"), "console.log(import.meta.url);");
  symlinkSync("real.mjs", path("link.mjs"));
  const child = start(cwd, 'await sh("true"); await import("./link.mjs");');
  expect(await text(child.stdout)).toMatch(/\/real\.mjs\n$/);
});
