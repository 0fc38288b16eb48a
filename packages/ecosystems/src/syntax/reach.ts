import type { Program } from "./program.ts";
import { alwaysLeaves, descend, type Node } from "./tree.ts";

/** Each node that runs, and whether it surely does or only under some condition. */
export type Reach = Map<Node, "surely" | "maybe">;

const RUNS_CALLBACK =
  /^(?:(?:timers\.)?set(?:Timeout|Immediate|Interval)|queueMicrotask|process\.nextTick|Promise|Reflect\.apply|threading\.(?:Timer|Thread)|_thread\.start_new_thread)$/;
const CALLING_METHOD = /^(?:then|finally|forEach|map)$/;
const ENTRY_POINT = /^(?:require\.main\b|import\.meta\.main$|process\.argv\.1\b|Bun\.main$)/;

/** What runs when `start` does, if the file was imported: through local calls and timers, but not a main guard. */
export function reachFrom(program: Program, start: readonly Node[]): Reach {
  const reach: Reach = new Map();
  const waiting = start.map((node): [Node, boolean] => [node, true]);
  for (const [node, isSure] of waiting) {
    const known = reach.get(node);
    if (known === "surely" || (known && !isSure)) continue;
    reach.set(node, isSure ? "surely" : "maybe");
    for (const [next, follows] of stepsFrom(program, node)) waiting.push([next, isSure && follows]);
  }
  return reach;
}

/** The arguments of a call that it will call in turn. */
export function callbacksOf(program: Program, call: Node): Node[] {
  if (program.is(call.kids[0], RUNS_CALLBACK)) return argumentsOf(call);
  return CALLING_METHOD.test(program.methodOf(call)) ? call.kids.slice(1, 2) : [];
}

/** Positional and keyword arguments alike. */
export function argumentsOf(call: Node): Node[] {
  return call.kids.slice(1).map((given) => (given.kind === "property" ? (given.kids[1] ?? given) : given));
}

export function bodiesOf(program: Program, callees: readonly Node[]): Node[] {
  return callees.flatMap((callee) => program.functionsOf(callee)).flatMap(({ kids }) => kids);
}

function stepsFrom(program: Program, node: Node): [Node, boolean][] {
  const [first, second, third] = node.kids;
  const steps = (nodes: (Node | undefined)[], isSure: boolean) =>
    nodes.flatMap((next): [Node, boolean][] => (next ? [[next, isSure]] : []));
  if (node.kind === "function") return [];
  if (node.kind === "call" && first) {
    const called = bodiesOf(program, [first, ...callbacksOf(program, node)]);
    return steps([...node.kids, ...called], true);
  }
  if (node.kind === "if" || (node.kind === "op" && /^(?:&&|\|\||\?\?)$/.test(node.text))) {
    const [then, otherwise] = node.text === "||" ? [undefined, second] : [second, third];
    const truth = whenImported(program, first);
    return [
      ...steps([first], true),
      ...steps([truth === false ? undefined : then, truth ? undefined : otherwise], false),
    ];
  }
  const guard = node.kids.findIndex(
    ({ kind, kids: [test, then] }) => kind === "if" && then && alwaysLeaves(then) && whenImported(program, test),
  );
  return steps(guard === -1 ? node.kids : node.kids.slice(0, guard + 1), node.kind !== "maybe");
}

/** What a test for being the main program gives in a module that was imported; undefined for any other condition. */
function whenImported(program: Program, test: Node | undefined, depth = 6): boolean | undefined {
  if (!test || depth === 0) return undefined;
  const judge = (node: Node | undefined) => whenImported(program, node, depth - 1);
  const either = (nodes: readonly Node[]) =>
    nodes
      .slice(0, 3)
      .map(judge)
      .find((truth) => truth !== undefined);
  const { kind, text, kids } = test;
  if (kind === "op" && (text === "&&" || text === "||")) {
    const [left, right] = kids.map(judge);
    const decisive = text === "||";
    return left === decisive || right === decisive ? decisive : left === right ? left : undefined;
  }
  if (kind === "op" && text === "!") {
    const truth = judge(kids[0]);
    return truth === undefined ? undefined : !truth;
  }
  if (program.is(test, /^module\.parent$/)) return true;
  if (program.is(test, /^import\.meta\.main$/)) return false;
  if (kind === "name") return either(program.scopes.variableOf(test)?.sources ?? []);
  const local = kind === "call" ? program.made(kids[0], "function") : [];
  if (local.length > 0) return either(local.flatMap((made) => program.returned(made).slice(0, 3)));
  if (kind !== "call" && !(kind === "op" && /^(?:==|!=|in)$/.test(text))) return undefined;
  return asksForEntry(program, test) ? text === "!=" : undefined;
}

function asksForEntry(program: Program, test: Node): boolean {
  const parts = descend(test, ({ kind }) => kind !== "function").slice(0, 60);
  if (program.language === "python") return parts.some((part) => program.strings(part).includes("__main__"));
  const sources = parts.flatMap((part) => program.scopes.variableOf(part)?.sources.slice(0, 2) ?? []);
  const mentioned = [
    ...parts,
    ...sources.flatMap((source) => (source.kind === "function" ? [] : [source, ...source.kids])),
  ];
  // A package such as es-main is handed `import.meta` itself.
  const isDelegated = test.kind === "call" && test.kids.slice(1).some((given) => program.is(given, /^import\.meta$/));
  return isDelegated || mentioned.some((part) => program.is(part, ENTRY_POINT) || program.is(part, /^module\.parent$/));
}
