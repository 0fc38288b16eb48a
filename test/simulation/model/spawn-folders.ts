import { createHash } from "node:crypto";
import { drawTask } from "./script.ts";
import type { World } from "./world.ts";

function folderOf(world: World, id: string) {
  if (!world.spawnFolders.has(id)) world.spawnFolders.set(id, { children: new Map() });
  return world.spawnFolders.get(id);
}

/** What a spawner's turn does to its folder. */
export function spawnChildren(world: World, id: string) {
  const { dice } = world;
  const folder = folderOf(world, id);
  for (let count = dice.int(0, 2); count > 0 && world.childrenLeft > 0; count -= 1) {
    const name = `k${world.childrenLeft--}`;
    const mode = dice.chance(0.2) ? dice.pick("spawner", "converger") : "leaf";
    folder.children.set(name, drawTask(dice, name, [...folder.children.keys()], mode));
  }
  folder.isBroken = world.mishap(0.15);
}

/** While the run is stopped, a person withdraws the last child or has it replaced. */
export function reviseChildren(world: World, id: string, hasStarted: (name: string) => boolean) {
  const { children } = folderOf(world, id);
  const last = [...children.keys()].at(-1);
  if (!last || hasStarted(last)) return;
  if (world.dice.chance(0.5)) children.delete(last);
  else children.set(last, { ...children.get(last), goal: world.word("goal") });
}

export function setAside(world: World, id: string, applied: Set<string>) {
  const { children } = folderOf(world, id);
  for (const name of children.keys()) if (!applied.has(name)) children.delete(name);
}

export function previewBatch(world: World, id: string, applied: Map<string, { key: string }>) {
  const { children, isBroken = false } = folderOf(world, id);
  const all = [...children.values()].map((task) => ({ key: JSON.stringify(task), template: "page", task }));
  return {
    isAccepted: !isBroken,
    children: all.filter(({ key, task }) => applied.get(task.id)?.key !== key),
    withdrawn: [...applied.keys()].filter((name) => !children.has(name)),
    digest: createHash("sha256")
      .update(`${isBroken} ${all.map(({ key }) => key)}`)
      .digest("hex"),
  };
}
