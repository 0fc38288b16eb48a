import { RunContext } from "../../../packages/engine/src/drive/context.ts";
import { settleApply } from "./stand-ins.ts";
import type { World } from "./world.ts";

/** A run's real context, with the model in place of its folder, checkouts, rooms and agents. */
export function contextIn(world: World, parts) {
  const { trees } = world;
  const snapshot = async (place = "folder") => {
    await world.pause();
    return world.snapshot(place);
  };
  const worktree = {
    project: parts.journal.state.project,
    store: {
      changes: async (from, to) => trees.changes(from, to),
      patch: async (tree, edits) => trees.patch(tree, edits),
      listing: async (tree) => new Map(trees.changes(trees.put({}), tree).map(({ path, after }) => [path, after])),
      getRecord: async () => ({ present: [] }),
    },
    snapshot: () => snapshot(),
    captureStart: async () => ({ tree: await snapshot(), ignoreRules: trees.put({}) }),
    keep() {},
    overlook() {},
  };
  const roster = { agent: () => ({ spec: {}, harness: {} }), async add() {}, async check() {} };
  const placeOf = ({ id, child }, candidate) =>
    child || candidate || !world.script.inFolder ? `${id}#${candidate}` : "folder";
  const places = {
    async forWorker(task, _, candidate) {
      const root = placeOf(task, candidate);
      const tree = task.round?.candidates.find(({ number }) => number === candidate)?.tree ?? task.tree;
      await world.pause();
      if (root !== "folder") world.places.set(root, { ...trees.read(tree) });
      return { root, cwd: root, env: {}, venue: { root, env: {} }, snapshot: () => snapshot(root) };
    },
    async salvage(task, _, candidate) {
      const root = placeOf(task, candidate);
      return root !== "folder" && world.places.has(root) && world.dice.chance(0.8) ? snapshot(root) : undefined;
    },
    inRoom: (_, use) => world.pause().then(() => use({ isFurnished: true })),
    closeIdle() {},
    close() {},
    async release() {},
    keepCheckouts: () => [],
  };
  const withBar = async (task, start) => ({
    task,
    start,
    bar: { task: task.id, contract: task.contract, files: { tree: start.tree } },
  });
  const withFolder = (use) => settleApply().then(use);
  return Object.assign(new RunContext({ ...parts, worktree, roster }), { places, withBar, withFolder });
}
