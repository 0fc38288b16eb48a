import { mock } from "node:test";
import { iterationsOf } from "../../../packages/core/src/views/status.ts";
import { GREEN, ladderOf, red } from "../../../packages/core/test/facts.ts";
import type { Ports } from "../../../packages/engine/src/context/ports.ts";
import { readOutbox } from "../../../packages/wave/src/index.ts";
import { Secrets } from "../../../packages/workspace/src/secrets/secrets.ts";
import * as agents from "./agents.ts";
import * as checks from "./checks.ts";
import * as folders from "./spawn-folders.ts";
import type { World } from "./world.ts";

/** The model's side of each of the engine's ports. */
export function modelPorts(world: World, run): Ports {
  const checkouts = checkoutPort(world);
  const climb = (sealed, tree, signal) => checks.climb(world, sealed, tree, signal);
  return {
    agents: agentPort(world, run),
    checks: {
      readBar: async (task, start) => ({ task: task.id, contract: task.contract, files: { tree: start.tree } }),
      preview: async () => ({}),
      readChange: async () => ladderOf(),
      installFor: async () => undefined,
      readDraft: async () => [],
      tryDraft: async () => ({ red: [], objections: [] }),
      baseline: (_sealed, signal) => checks.baseline(world, signal),
      ladder: (sealed, tree, { signal }) => climb(sealed, tree, signal),
      acceptance: climb,
      merged: async (sealed, tree, signal) => (await climb(sealed, tree, signal)).rungs,
      halting: async (sealed, { signal }) => (await checks.haltingCheck(world, sealed, signal)).rungs,
    },
    trees: treePort(world),
    checkouts,
    jobs: jobPort(world, run),
    workplace: ({ task }, { candidate }) => checkouts.forWorker(task, undefined, candidate),
    diagnostics: { debug() {}, info() {}, warn() {}, error: ({ err }) => world.audit.errors.push(err) },
  };
}

function agentPort(world: World, run) {
  return {
    call: (_agent, request) => agents.callAgent(world, run, request),
    callReader: ({ task }, _tree, request) => agents.callAgent(world, run, { ...request, task: task.id }),
    solve: async ({ task }, agent) => ({
      type: "draft.solved",
      task: task.id,
      agent,
      turn: { status: "completed" },
      objections: [],
    }),
    convene: async (sitting) => (seat) => agents.vote(world, sitting, seat),
    outbox(task, candidate) {
      const file = `${task.id} ${iterationsOf(task)} ${candidate}`;
      return { file, read: () => readOutbox(world.outboxes.get(file) ?? "", run.state, task) };
    },
    async waitUntil(time, signal) {
      if (time <= Date.now()) return;
      await world.pause();
      signal.throwIfAborted();
      mock.timers.setTime(Math.max(time, Date.now()));
    },
  };
}

function treePort(world: World) {
  const writeNext = () => {
    const { path, before, after } = world.unwritten.shift();
    if (world.folder[path] === before?.id) world.folder[path] = after?.id;
  };
  const settle = async () => {
    while (world.unwritten.length > 0) writeNext();
  };
  return {
    async merge(sides) {
      await world.pause();
      return world.trees.merge(sides);
    },
    async apply({ from, to, onReady }) {
      await world.pause();
      const changes = world.trees.changes(from, to);
      onReady?.({ replaced: from });
      await world.pause();
      world.unwritten = changes;
      while (world.unwritten.length > 0) {
        writeNext();
        await world.pause();
      }
      return { replaced: from };
    },
    async fork({ child }) {
      const { tree: base, carried } = child.fork;
      await world.pause();
      const work = carried && world.trees.merge({ base: carried.from, ours: base, theirs: carried.to });
      return { start: { tree: base, ignoreRules: base }, checkout: { base, tree: base, conflicts: [], ...work } };
    },
    diff: async () => [],
    secrets: async () => Secrets.ofEnv(),
    findSecrets: async () => [],
    withFolder: (use) => settle().then(use),
  };
}

function checkoutPort(world: World) {
  const snapshot = (place) => world.pause().then(() => world.snapshot(place));
  const placeOf = ({ id, child }, candidate) =>
    child || candidate || !world.script.inFolder ? `${id}#${candidate}` : "folder";
  return {
    async forWorker(task, _, candidate) {
      const root = placeOf(task, candidate);
      const tree = task.round?.candidates.find(({ number }) => number === candidate)?.tree ?? task.tree;
      await world.pause();
      if (root !== "folder") world.places.set(root, { ...world.trees.read(tree) });
      return { root, cwd: root, env: {}, venue: { root, env: {} }, snapshot: () => snapshot(root) };
    },
    async salvage(task, _, candidate) {
      const root = placeOf(task, candidate);
      return root !== "folder" && world.places.has(root) && world.dice.chance(0.8) ? snapshot(root) : undefined;
    },
    inRoom: (_, use) => world.pause().then(() => use({ isPopulated: true })),
    async thawHome() {},
    closeIdle() {},
    close() {},
    async release() {},
    keepCheckouts: () => [],
  };
}

function jobPort(world: World, run) {
  let current: string;
  const folderOf = ({ id }) => {
    current = id;
    return { folder: id, scriptFile: id, spawnDir: run.location.folder, haltMarker: "", lostChild: "" };
  };
  return {
    folderOf,
    writeFolder: folderOf,
    previewBatch: ({ taskDir, applied }) => folders.previewBatch(world, taskDir, applied),
    setAside: (_folder, applied) => folders.setAside(world, current, applied),
    report: () => ({ summary: "a child is malformed", status: "a child is malformed" }),
    async runScript(task, { root, env }, { signal }) {
      await world.pause();
      agents.doWork(world, run, task, root, env.TWOKEY_OUTBOX);
      await world.pause();
      signal.throwIfAborted();
      return { ...(world.mishap(0.1) ? red("5") : GREEN), kind: "script" };
    },
  };
}
