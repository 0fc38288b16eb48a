import { ANY_KEY, GLOBALS, memberPath, rootPath } from "./paths.ts";
import type { Program } from "./program.ts";
import type { Node } from "./tree.ts";

/** A member that is set, replaced or deleted, by whatever means. */
export interface Write {
  node: Node;
  /** The paths of the object that is changed; none if it is the file's own. */
  owners: string[];
  key: string;
  value?: Node;
}

const SETS_KEY =
  /^(?:(?:set|del)attr|(?:object|type)\.__setattr__|Reflect\.(?:set|deleteProperty)|mock\.patch\.object|.*[mM]onkey[pP]atch\(\)\.setattr|sinon\.(?:stub|replace)|node:test\.mock\.method|(?:jest|(?:vitest\.)?vi)\.(?:spyOn|replaceProperty))$/;
const SETS_KEYS = /^(?:Object\.(?:assign|defineProperties|setPrototypeOf)|mock\.patch\.(?:multiple|dict))$/;
const SETS_NAMED =
  /^(?:mock\.patch|.*[mM]onkey[pP]atch\(\)\.setattr|node:test\.mock\.module|(?:jest|(?:vitest\.)?vi)\.(?:mock|doMock|stubGlobal))$/;

export function writesOf(program: Program): Write[] {
  return program.nodes.flatMap((node) => {
    if (node.kind === "assign") return assigned(program, node);
    return node.kind === "call" ? patched(program, node) : [];
  });
}

export function pathsOf({ owners, key }: Write): string[] {
  return owners.map((owner) => memberPath(owner, key));
}

function assigned(program: Program, node: Node): Write[] {
  const [target, value] = node.kids;
  if (target?.kind === "name") {
    const isGlobal = program.language === "javascript" && !program.scopes.variableOf(target);
    return isGlobal ? [{ node, owners: [GLOBALS], key: target.text, value }] : [];
  }
  if (target?.kind !== "member") return [];
  return program.keys(target.kids[1]).map((key) => ({ node, owners: program.paths(target.kids[0]), key, value }));
}

function patched(program: Program, node: Node): Write[] {
  const [callee, first, second, third] = node.kids;
  const set = (owner: Node | undefined, keys: string[], value?: Node) =>
    keys.map((key) => ({ node, owners: program.paths(owner), key, value }));
  const merge = (owner: Node | undefined, sources: Node[]) =>
    sources.flatMap((source) => {
      if (source.kind === "property") return set(owner, program.keys(source.kids[0]), source.kids[1]);
      const members = program.made(source, "object").flatMap((made) => [...program.membersOf(made)]);
      if (members.length === 0) return set(owner, [ANY_KEY], source);
      return members.flatMap(([key, [value]]) => set(owner, [key], described(program, value)));
    });
  const method = program.methodOf(node);
  if (program.is(callee, SETS_NAMED) && program.strings(first).length > 0) {
    return program.strings(first).map((name) => {
      const dot = name.lastIndexOf(".");
      return {
        node,
        owners: [dot > 0 ? rootPath(name.slice(0, dot)) : GLOBALS],
        key: name.slice(dot + 1),
        value: second,
      };
    });
  }
  if (program.is(callee, SETS_KEY)) return set(first, program.keys(second), third);
  if (program.is(callee, /^(?:Object|Reflect)\.defineProperty$/)) {
    return set(first, program.keys(second), described(program, third));
  }
  if (program.is(callee, SETS_KEYS)) return merge(first, node.kids.slice(2));
  if (/^__(?:defineGetter|setattr|setitem)__$/.test(method)) return set(callee?.kids[0], program.keys(first), second);
  return method === "update" && program.language === "python" ? merge(callee?.kids[0], node.kids.slice(1)) : [];
}

/** The value that a property descriptor gives, or else the node itself. */
function described(program: Program, node: Node | undefined): Node | undefined {
  const [members] = program.made(node, "object").map((made) => program.membersOf(made));
  const [getter] = program.made(members?.get("get")?.[0], "function");
  return members?.get("value")?.[0] ?? (getter && program.returned(getter)[0]) ?? node;
}
