import fs from "node:fs";
import { folderWrites, secretsOf, settleFolder } from "@twokey/runs/internal";
import { previewBatch, statusText } from "@twokey/spawn";
import { jobFolderOf, setAside, summaryOf, writeJobFolder, writeReport } from "@twokey/spawn/internal";
import { convene, previewBar } from "@twokey/verify";
import { installFor, objectionsToText, readChange, runScript } from "@twokey/verify/internal";
import { forkFor } from "@twokey/wave/internal";
import { boundedDiff } from "@twokey/workspace";
import { findSecrets, withFolder } from "@twokey/workspace/internal";
import { occupiesFolder, type RunContext } from "../context/context.ts";
import type { CheckoutPort, Ports, TreePort } from "../context/ports.ts";
import { climbAcceptance } from "./acceptance.ts";
import { Bars } from "./bars.ts";
import { callAgent, callReader, waitUntil } from "./call-agent.ts";
import { baselineOf, checkMergedTree, climb, rerun, runHalting } from "./checks.ts";
import { openDiagnostics } from "./diagnostics.ts";
import { runDraft, solveDraft } from "./drafts.ts";
import { openOutbox } from "./outbox.ts";
import { Places } from "./places.ts";
import { workplace } from "./workplace.ts";

/** The real world: git, processes and agents. A worker gives the `checkouts` that its steps share. */
export function realPorts(run: RunContext, checkouts: CheckoutPort = checkoutsFor(run)): Ports {
  const bars = new Bars(run.worktree);
  return {
    agents: {
      call: (agent, request) => callAgent(run, agent, request),
      callReader: (sealed, tree, request) => callReader(run, sealed, tree, request),
      solve: (staged, agent, signal) => solveDraft(run, staged, agent, signal),
      convene,
      outbox: (task, candidate) => openOutbox(run, task, candidate),
      waitUntil,
    },
    checks: {
      readBar: (task, start) => bars.read(task, start),
      preview: previewBar,
      readChange,
      installFor,
      readDraft: objectionsToText,
      tryDraft: (staged, signal) => runDraft(run, staged, signal),
      baseline: (sealed, signal) => baselineOf(run, sealed, signal),
      ladder: (sealed, tree, options) => climb(run, sealed, tree, options),
      rerun: (sealed, tree, how) => rerun(run, sealed, tree, how),
      acceptance: (sealed, tree, signal) => climbAcceptance(run, sealed, tree, signal),
      merged: (sealed, tree, signal) => checkMergedTree(run, sealed, tree, signal),
      halting: (sealed, how) => runHalting(run, sealed, how),
    },
    trees: treePort(run),
    checkouts,
    jobs: {
      folderOf: (task) => jobFolderOf(run, task),
      writeFolder: (task) => writeJobFolder(run, task),
      previewBatch,
      setAside,
      report(spawnDir, batch) {
        fs.mkdirSync(spawnDir, { recursive: true });
        writeReport(spawnDir, batch, batch.isAccepted ? "apply" : "preview");
        return { summary: summaryOf(batch), status: statusText(batch, "preview") };
      },
      runScript,
    },
    workplace: (sealed, how) => workplace(run, sealed, how),
    diagnostics: openDiagnostics(run.location.folder, run.host.logLevel),
  };
}

function checkoutsFor(run: RunContext): CheckoutPort {
  const onProgress = (doing: string) => run.report({ type: "status", doing });
  return new Places(run.worktree, { ...run.location, origin: run.origin, onProgress }, () => run.state);
}

function treePort(run: RunContext): TreePort {
  const { store } = run.worktree;
  return {
    ...folderWrites(run.worktree),
    fork: (task) => forkFor(run, task),
    diff: (change, budget) => boundedDiff(store, change, { budget, weight: () => 1 }),
    secrets: (start) => secretsOf(run.state, store, { start, ignored: run.ports.checkouts.ignored }),
    findSecrets: (change) => findSecrets(store, run.secrets, change),
    withFolder: (use) => (occupiesFolder(run.state, run.origin) ? use() : whenFolderIsFree(run, use)),
  };
}

/** Rejects with the reason of the run's signal if that aborts while it waits. */
function whenFolderIsFree<Result>(run: RunContext, use: () => Promise<Result>): Promise<Result> {
  let hasSaid = false;
  const settled = () => settleFolder(run.worktree).then(use);
  return withFolder(run.location.projectFolder, settled, ({ name }) => {
    run.signal.throwIfAborted();
    if (!hasSaid) run.report({ type: "status", doing: `Waiting for run ${name}, which is working in your folder` });
    hasSaid = true;
  });
}
