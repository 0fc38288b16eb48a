import { isBuiltin } from "node:module";
import path from "node:path";
import { hasLayer, isBelow } from "./layers.mjs";

/** @import { Import, Member } from "./read-workspace.mjs" */

/**
 * One line for each dependency or import of `member` that breaks a rule.
 * @param {Member} member
 * @param {readonly Member[]} members
 */
export function violationsOf(member, members) {
  const { folder, kind, dependencies, imports } = member;
  if (!hasLayer(kind)) return [`${folder}: has no layer; give it one in scripts/imports/layers.mjs`];
  const inManifest = dependencies.flatMap((name) => {
    const fault = dependencyFault(member, name, members);
    return fault ? [`${folder}/package.json: depends on ${name}, but ${fault}`] : [];
  });
  const inSources = imports.flatMap((imported) => {
    const fault = importFault(member, imported, members);
    return fault ? [`${imported.file}:${imported.line}: imports ${imported.specifier}, but ${fault}`] : [];
  });
  return [...inManifest, ...inSources];
}

/**
 * @param {Member} from
 * @param {string} name A package or a module of Node.
 * @param {readonly Member[]} members
 */
function dependencyFault(from, name, members) {
  if (from.kind === "core") return name === "zod" ? undefined : "core imports only zod";
  const to = members.find((member) => member.name === name);
  if (!to || !hasLayer(to.kind)) return undefined;
  if (to.kind === "adapter" && from.kind !== "app") return "only apps import an adapter";
  if (from.kind === "adapter" && to.kind !== "harness-kit") return "an adapter needs only harness-kit";
  return isBelow(to.kind, from.kind) ? undefined : `${to.folder} is not in a layer below ${from.folder}`;
}

/**
 * @param {Member} from
 * @param {Import} imported
 * @param {readonly Member[]} members
 */
function importFault(from, { specifier, file }, members) {
  if (/^[./]/.test(specifier)) {
    const isInside = path.resolve(path.dirname(file), specifier).startsWith(`${path.resolve(from.folder)}/`);
    return isInside ? undefined : "a path may not leave its package";
  }
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  const isDeep =
    specifier !== name && specifier !== `${name}/internal` && members.some((member) => member.name === name);
  if (isDeep) return "our packages are imported by their index alone, or their internal entry";
  if (from.kind === "adapter" && specifier.endsWith("/internal")) return "an adapter needs only what any plugin has";
  const isDeclared = isBuiltin(specifier) || from.dependencies.includes(name);
  return dependencyFault(from, name, members) ?? (isDeclared ? undefined : "it is not among the dependencies");
}
