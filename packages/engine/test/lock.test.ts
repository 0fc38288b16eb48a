import { fork } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { build } from "vite";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { hangsAfter } from "./fake-agent.ts";
import { project } from "./project.ts";

let contender: string;

// Node 20 cannot run TypeScript, and a built package might be older than its source.
beforeAll(async () => {
  const outDir = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-contender-"));
  contender = path.join(outDir, "contender.mjs");
  await build({
    configFile: false,
    logLevel: "silent",
    ssr: { noExternal: true, resolve: { conditions: ["twokey-source", "node"] } },
    build: {
      ssr: path.join(import.meta.dirname, "contender.ts"),
      outDir,
      rolldownOptions: { output: { entryFileNames: "contender.mjs", codeSplitting: false } },
    },
  });
  return () => fs.rmSync(outDir, { recursive: true });
});

/** Starts real processes that all reach for the project at the same moment, and gives what became of each. */
async function contend({ cwd, home }, count) {
  const children = Array.from({ length: count }, () => fork(contender, [cwd, home], { execArgv: [] }));
  onTestFinished(() => Promise.all(children.map(kill)));
  await Promise.all(children.map((child) => once(child, "message")));
  return Promise.all(
    children.map(async (child) => {
      child.send("go");
      const [said] = await once(child, "message");
      return { child, said };
    }),
  );
}

async function kill(child) {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

test("while a run works in a folder, a second run and a resume are refused, and other folders are free", async () => {
  const ctrlC = new AbortController();
  const app = project({ worker: [hangsAfter()] });
  const first = app.start({ inFolder: true, host: { signal: ctrlC.signal } });
  await vi.waitUntil(() => app.worker.calls.length > 0, { timeout: 30_000 });
  const { runId, status } = await app.show();

  expect(status).toBe("RUNNING");
  await expect(app.start({ inFolder: true })).rejects.toThrow(
    `run ${runId} is working in this folder (process ${process.pid})`,
  );
  await expect(app.resume()).rejects.toThrow(`run ${runId} is already running`);
  expect(app.list()).toHaveLength(1);
  expect((await project({ home: app.home }).start()).status).toBe("DONE");
  ctrlC.abort();
  expect((await first).status).toBe("INTERRUPTED");
});

test("a holder that is killed shows as interrupted, and is outbid at once", async () => {
  const app = project();
  const [{ child }] = await contend(app, 1);
  expect((await app.show()).status).toBe("RUNNING");
  await kill(child);
  expect((await app.show()).status).toBe("INTERRUPTED");
  expect((await app.start()).status).toBe("DONE");
});

test("of several processes that find the same dead holder, exactly one wins", async () => {
  const app = project();
  const [dead] = await contend(app, 1);
  await kill(dead.child);
  const results = await contend(app, 4);
  const winners = results.filter(({ said }) => said === "holding");
  expect(winners).toHaveLength(1);
  const refusals = results.filter(({ said }) =>
    said.includes(`is working in this folder (process ${winners[0].child.pid})`),
  );
  expect(refusals).toHaveLength(3);
});

test("a claim whose process id now belongs to another process holds nothing", async () => {
  const app = project();
  const { logPath, runId } = await app.start({ host: { signal: AbortSignal.abort() } });
  const claim = { runId, pid: process.pid, startedAt: "long ago", owner: "" };
  fs.writeFileSync(path.join(logPath, "../../../lock/7"), JSON.stringify(claim));
  expect((await app.resume()).status).toBe("DONE");
});
