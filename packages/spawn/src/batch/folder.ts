import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { faultLine } from "../fault.ts";
import { entriesOf, isLink, remove, replaceFile } from "../files.ts";
import { faultInId, invocationText, type NewInvocation } from "../invocation.ts";
import { EVIDENCE, MANIFEST, STATUS } from "./discover.ts";

/** Writes `<id>/spawn.yml`, in place of any that is there. Throws a `UsageError` for an id that cannot be one. */
export function addInvocation(spawnDir: string, invocation: NewInvocation): void {
  const fault = faultInId(invocation.id);
  if (fault) throw new UsageError(faultLine(fault));
  const folder = path.join(spawnDir, invocation.id);
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UsageError(`${folder} is a link or a file; remove it, or choose another id`);
  fs.mkdirSync(folder, { recursive: true });
  replaceFile(path.join(folder, "spawn.yml"), invocationText(invocation));
}

/** Moves what an earlier run of a body wrote into a new `_earlier/<n>/`, but for the children in `keep`. */
export function setAside(spawnDir: string, keep: ReadonlySet<string>): void {
  if (isLink(spawnDir)) return;
  const stays = (name: string) =>
    name.startsWith("_") ||
    name === STATUS ||
    name === EVIDENCE ||
    (name === MANIFEST ? keep.size > 0 : keep.has(name));
  const moved = entriesOf(spawnDir).filter(({ name }) => !stays(name));
  if (moved.length === 0) return;
  const earlier = path.join(spawnDir, "_earlier");
  if (isLink(earlier)) remove(earlier);
  const last = entriesOf(earlier).reduce(
    (most, { name }) => Math.max(most, /^\d{1,9}$/.test(name) ? Number(name) : 0),
    0,
  );
  const target = path.join(earlier, String(last + 1));
  fs.mkdirSync(target, { recursive: true });
  for (const { name } of moved) fs.renameSync(path.join(spawnDir, name), path.join(target, name));
}
