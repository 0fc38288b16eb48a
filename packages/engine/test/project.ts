import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { listRuns, showRun } from "../../runs/src/index.ts";
import { resumeRun, startRun } from "../src/index.ts";
import { ACCEPT, FIX, fakeAgent } from "./fake-agent.ts";

export const GOAL = "make the total 42";

const CHECK = `echo "TAP version 13"
echo "1..1"
if [ "$(cat total.txt)" = 42 ]; then echo "ok 1 - is right"; exit 0; fi
echo "not ok 1 - is right"
echo "found $(cat total.txt)" >&2
exit 1
`;

export function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-engine-")));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A git repository whose check is red until `total.txt` holds 42, with a state folder and two fake agents. */
export function project({ worker = [FIX], reviewer = [ACCEPT], streams, home } = {}) {
  const scratch = scratchFolder();
  const cwd = path.join(scratch, "project");
  const write = (file, text) => fs.writeFileSync(path.join(cwd, file), text);
  fs.mkdirSync(cwd);
  write("total.txt", "0\n");
  write("check.sh", CHECK);
  execFileSync("git", ["init", "-q"], { cwd });

  const agents = { worker: fakeAgent(worker, { streams }), reviewer: fakeAgent(reviewer) };
  const progress = [];
  const state = { home: home ?? path.join(scratch, "state") };
  const hostWith = ({ onProgress, ...more } = {}) => ({
    ...state,
    harness: ({ harness }) => agents[harness],
    onProgress(report) {
      progress.push(report);
      onProgress?.(report);
    },
    ...more,
  });
  const roles = { worker: { harness: "worker" }, reviewer: { harness: "reviewer" } };

  return {
    ...agents,
    ...state,
    scratch,
    cwd,
    write,
    read: (file) => fs.readFileSync(path.join(cwd, file), "utf8"),
    start: ({ contract, host, inFolder, ...settings } = {}) =>
      startRun(
        {
          cwd,
          inFolder,
          contract: { goal: GOAL, checks: ["sh check.sh"], ...contract },
          settings: { ...roles, autonomous: true, ...settings },
        },
        hostWith(host),
      ),
    resume: ({ id = "last", note, waive, host, ...changes } = {}) =>
      resumeRun({ id, cwd, note, waive, adjust: (stored) => ({ ...stored, ...changes }) }, hostWith(host)),
    show: (id = "last", from = cwd) => showRun({ id, cwd: from }, state),
    list: () => listRuns(state),
    /** The commands performed since this was last asked. */
    steps: () => progress.splice(0).flatMap(({ type, command }) => (type === "command" ? command.type : [])),
  };
}

/** A host that presses Ctrl-C at the first progress report that matches. */
export function interrupting(matches) {
  const controller = new AbortController();
  return { signal: controller.signal, onProgress: (report) => matches(report) && controller.abort() };
}

export const atStep = (step) => (report) => report.type === "command" && report.command.type === step;
export const afterEvent = (name) => (report) => report.type === "event" && report.event.type === name;
