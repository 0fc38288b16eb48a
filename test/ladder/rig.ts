import path from "node:path";
import { heldOutBytes } from "../../packages/contract/src/compile.ts";
import { compileContract } from "../../packages/contract/src/index.ts";
import { describeRung } from "../../packages/core/src/views/rung-messages.ts";
import { readBar, runLadder, takeBaseline } from "../../packages/verify/src/index.ts";
import { CleanRoom, findProject, Store, Worktree } from "../../packages/workspace/src/index.ts";
import { NODE_PROJECT } from "../support/node-project.ts";
import { Scenario } from "../support/scenario.ts";

/** Seals a contract on a throwaway project and takes its baseline, so that a test can judge one tree after another. */
export async function sealed(source, { files = NODE_PROJECT, prepare, folder = "", timeoutMs = 120_000 } = {}) {
  const scenario = new Scenario({ files, prepare });
  const contract = compileContract({ goal: "make double right", ...source });
  const project = await findProject(path.join(scenario.root, folder));
  const state = path.join(scenario.top, "state");
  const store = await Store.create(path.join(state, "store"));
  for (const input of heldOutBytes(source)) await store.git(["hash-object", "-w", "--stdin"], { input });
  const worktree = new Worktree(project, store);
  const start = await worktree.captureStart();
  const bar = await readBar(contract, project, store, start.tree);
  const plan = { store, project, start, pool: path.join(state, "rooms"), runId: "run", files: bar.files.entries };
  const room = contract.inPlace
    ? undefined
    : new CleanRoom({ ...plan, declaredOutput: bar.declaredOutput, scripts: [...bar.trace.checkFiles] });
  let steps = 0;
  const context = (more = {}) => {
    const logFolder = path.join(state, "output", String(steps++));
    return {
      bar,
      worktree,
      start,
      room,
      inFolder: true,
      logFolder,
      timeoutMs,
      signal: new AbortController().signal,
      ...more,
    };
  };
  const baseline = await takeBaseline(context());

  return {
    scenario,
    store,
    bar,
    room,
    state,
    baseline,
    /** Runs a worker's script in the project, and then the ladder. */
    async after(script, { appended = [], ...more } = {}) {
      scenario.sh(script);
      const ladder = await runLadder(context(more), baseline, await worktree.snapshot(start), appended);
      const last = ladder.rungs.at(-1);
      const steps = ladder.rungs.map(({ kind, status }) => `${kind} ${status}`);
      return { ladder, last, steps, words: describeRung(last) };
    },
  };
}
