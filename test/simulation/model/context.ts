import { RunContext } from "../../../packages/engine/src/context/context.ts";
import { modelPorts } from "./ports.ts";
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
  return new RunContext({ ...parts, worktree, roster, ports: (run) => modelPorts(world, run) });
}
