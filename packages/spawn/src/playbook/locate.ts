import fs from "node:fs";
import path from "node:path";
import { UsageError } from "@twokey/core";
import { listed } from "../fault.ts";
import { entriesOf, firstOf } from "../files.ts";

/** The playbook's own file, from that file, its folder, or a project that has one playbook or a `default`. */
export function locatePlaybook(given: string): string {
  if (!fs.existsSync(given)) throw new UsageError(`${given} does not exist; give the folder that holds playbook.yml`);
  if (!fs.statSync(given).isDirectory()) return given;
  const own = fileIn(given);
  if (own) return own;
  const shelf = firstOf(given, ".converge/playbooks", "playbooks") ?? given;
  const files = entriesOf(shelf).flatMap(({ name }) => fileIn(path.join(shelf, name)) ?? []);
  const chosen = files.length === 1 ? files[0] : fileIn(path.join(shelf, "default"));
  if (chosen && shelf !== given) return chosen;
  if (files.length === 0) throw new UsageError(`${given} has no playbook.yml; give the folder that holds one`);
  throw new UsageError(
    `${given} has no playbook.yml of its own; give one of ${listed(files.map((file) => path.dirname(file)))}`,
  );
}

/** The templates folder, from itself or from anything that names a playbook. */
export function locateTemplates(given: string): string {
  if (!fs.existsSync(given)) throw new UsageError(`${given} does not exist; give a templates folder or a playbook`);
  if (firstOf(given, "TASK.md"))
    throw new UsageError(`${given} is one template; give the folder that holds it, ${path.join(given, "..")}`);
  const inner = firstOf(given, "templates");
  if (inner && !firstOf(inner, "TASK.md") && !firstOf(given, ".converge/playbooks")) return path.normalize(inner);
  const isPlaybook = fileIn(given) || firstOf(given, ".converge/playbooks") || !fs.statSync(given).isDirectory();
  return isPlaybook ? path.join(locatePlaybook(given), "..", "templates") : given;
}

function fileIn(folder: string): string | undefined {
  const file = firstOf(folder, "playbook.yml", "playbook.yaml");
  return file && path.normalize(file);
}
