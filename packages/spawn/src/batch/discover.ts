import { createHash, type Hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { attempt, type Fault, shown } from "../fault.ts";
import { asMapping, misshapen, textAt } from "../fields.ts";
import { entriesOf, isLink, readText } from "../files.ts";
import { type Invocation, invocationOf, readInvocation } from "../invocation.ts";
import { parseTree } from "../tree.ts";

export const MANIFEST = "spawn.plan.jsonl";
export const EXPANDED = "EXPANDED.md";
export const EVIDENCE = "EVIDENCE.json";
export const STATUS = "STATUS.md";

/** One child that the body asked for, or nearly did. */
export interface Request {
  id: string;
  /** From the spawn folder. */
  file: string;
  invocation?: Invocation;
  faults: Fault[];
}

export interface Discovery {
  requests: Request[];
  /** Those that belong to no child. */
  faults: Fault[];
  warnings: string[];
  /** Each real folder, with the reports that it holds. */
  folders: Map<string, string[]>;
  digest: string;
}

/** Reads what a body wrote in its spawn folder. */
export function discover(spawnDir: string, taskDir: string | undefined, usual: string | undefined): Discovery {
  const found: Discovery = { requests: [], faults: [], warnings: [], folders: new Map(), digest: "" };
  const hash = createHash("sha256");
  const isLinked = isLink(spawnDir);
  if (isLinked) found.faults.push(linked("the spawn folder"));
  const hollow: Request[] = [];
  for (const entry of isLinked ? [] : entriesOf(spawnDir)) {
    const { name } = entry;
    if (name.startsWith("_") || [STATUS, EVIDENCE, MANIFEST].includes(name)) continue;
    if (entry.isDirectory()) readFolder(spawnDir, name, usual, { found, hash, hollow });
    else readLoose(spawnDir, entry, found, hash);
  }
  const manifests = [spawnDir, taskDir ?? spawnDir].map((folder) => path.join(folder, MANIFEST));
  const present = [...new Set(manifests)].filter((file) => fs.existsSync(file));
  const hasInvocations = found.requests.some(({ file }) => /\/spawn\.ya?ml$/.test(file));
  for (const [index, manifest] of present.entries()) {
    const file = path.relative(spawnDir, manifest);
    const text = attempt(found.faults, () => readText(manifest), file) ?? "";
    hash.update(`${file}\0${text}\0`);
    if (!hasInvocations && index === 0) readManifest(text, file, usual, found);
    else {
      const [message, fix] = [
        "a manifest was written beside other invocations",
        `delete ${file}, and write <id>/spawn.yml for each child`,
      ];
      found.faults.push({ code: "SPAWN_MANIFEST_AUTHORED_BY_BODY", message, fix, file });
    }
  }
  // A manifest's children have folders that hold only reports.
  if (hasInvocations || present.length === 0) {
    for (const { id } of hollow) hash.update(`${id}/\0`);
    found.requests = found.requests.concat(hollow);
  }
  return { ...found, digest: hash.digest("hex") };
}

function readFolder(
  spawnDir: string,
  id: string,
  usual: string | undefined,
  into: { found: Discovery; hash: Hash; hollow: Request[] },
): void {
  const { found, hash, hollow } = into;
  const folder = `${spawnDir}/${id}`;
  const all = entriesOf(folder);
  const isReport = ({ name }: fs.Dirent) => name === EXPANDED || name === EVIDENCE;
  const entries = all.filter((entry) => !isReport(entry));
  const reports = all.filter(isReport).map(({ name }) => name);
  found.folders.set(id, reports);
  const [spawn, second] = entries.filter(({ name }) => name === "spawn.yml" || name === "spawn.yaml");
  const request: Request = { id, file: spawn ? `${id}/${spawn.name}` : id, faults: [] };
  const { faults } = request;
  if (entries.some(({ name }) => name.toLowerCase() === "task.md")) faults.push(strayTask(`${id}/TASK.md`));
  if (entries.some(({ name }) => name === MANIFEST)) {
    const [message, file] = ["a manifest was written in a child's folder", `${id}/${MANIFEST}`];
    faults.push({ code: "SPAWN_MANIFEST_AUTHORED_BY_BODY", message, fix: "delete it", file });
  }
  if (second)
    faults.push({
      code: "duplicate-id",
      message: "it has both spawn.yml and spawn.yaml",
      fix: `delete ${id}/spawn.yaml`,
    });
  if (spawn?.isSymbolicLink()) faults.push(linked(request.file));
  else if (spawn) {
    const text = attempt(faults, () => readText(`${folder}/${spawn.name}`));
    hash.update(`${request.file}\0${text}\0`);
    if (text !== undefined) request.invocation = readInvocation(text, usual, faults);
  }
  for (const { name } of entries) hash.update(`${id}/${name}\0`);
  if (!spawn && faults.length === 0) {
    if (id.startsWith(".") || (entries.length === 0 && reports.includes(EXPANDED))) return;
    if (entries.length === 0) {
      faults.push({
        code: "missing-invocation",
        message: "the folder has no spawn.yml",
        fix: `write ${id}/spawn.yml, or delete the folder`,
      });
      return void hollow.push(request);
    }
    const near = nearMissIn(folder, entries, 3);
    if (!near)
      return void found.warnings.push(
        `${id}/ has no spawn.yml, so it is skipped; start its name with _ if it is scratch`,
      );
    faults.push(
      misplaced(`${id}/${near}`, near.includes("/") ? `${id}-${path.dirname(near).replaceAll("/", "-")}` : id),
    );
  }
  found.requests.push(request);
}

function nearMissIn(folder: string, entries: readonly fs.Dirent[], depth: number): string | undefined {
  for (const entry of entries) {
    const { name } = entry;
    if (!entry.isDirectory() && /(?:^|\.)spawns?(?:\.(?:ya?ml|json)|$)|^(?:task|spwan)\.ya?ml$/i.test(name))
      return name;
    const inner =
      entry.isDirectory() && depth > 0 && nearMissIn(`${folder}/${name}`, entriesOf(`${folder}/${name}`), depth - 1);
    if (inner) return `${name}/${inner}`;
  }
  return undefined;
}

function readLoose(spawnDir: string, entry: fs.Dirent, found: Discovery, hash: Hash): void {
  const { name } = entry;
  if (name.startsWith(".") || name.endsWith(".tmp")) return;
  hash.update(`${name}\0`);
  const [, stem, marked] = /^(.*?)([._-]?spawn)?\.ya?ml$/is.exec(name) ?? [];
  const isInvocation = () => /^template:/m.test(attempt([], () => readText(`${spawnDir}/${name}`)) ?? "");
  if (stem !== undefined && (marked || isInvocation())) found.faults.push(misplaced(name, stem || "<id>"));
  else if (name === "TASK.md") found.faults.push(strayTask(name));
  else if (entry.isSymbolicLink()) found.requests.push({ id: name, file: name, faults: [linked(name)] });
}

function readManifest(text: string, file: string, usual: string | undefined, found: Discovery): void {
  const byId = new Map(found.requests.map((request) => [request.id, request]));
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^\s*(?:\/\/|$)/.test(line)) continue;
    const read = () => {
      const row = asMapping(parseTree(line, index), "a row");
      const id = textAt(row, "id");
      if (id === undefined) throw misshapen(row, "a row has no id", 'give it an "id"');
      const earlier = byId.get(id);
      const request: Request = earlier ?? { id, file, faults: [] };
      if (earlier?.invocation)
        earlier.faults.push({
          code: "duplicate-id",
          message: `two rows have the id ${shown(id)}`,
          fix: "rename one",
          line: row.line,
        });
      request.invocation = invocationOf(row, true, usual, request.faults);
      if (row.fields.has("no_inherit")) request.invocation.inheritsNothing = textAt(row, "no_inherit") === "true";
      if (!earlier) found.requests.push(request);
      byId.set(id, request);
    };
    attempt(found.faults, read, file);
  }
}

function strayTask(file: string): Fault {
  const fix = `delete ${file}, and name a template in a spawn.yml`;
  return { code: "SPAWN_TASKMD_AUTHORED_BY_BODY", message: "a TASK.md may come only from a template", fix, file };
}

function misplaced(file: string, id: string): Fault {
  return {
    code: "misplaced-invocation",
    message: `${shown(file)} is not read, as it is not <id>/spawn.yml`,
    fix: `move it to ${id}/spawn.yml`,
    file,
  };
}

function linked(what: string): Fault {
  return { code: "unsafe-id", message: `${what} is a symbolic link`, fix: "put the real thing in its place" };
}
