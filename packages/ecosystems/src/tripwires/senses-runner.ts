import type { Program } from "../syntax/program.ts";
import { enclosing, type Node, ownNodes } from "../syntax/tree.ts";
import { type Clue, ClueReader } from "./runner-clues.ts";
import { type Sign, signAt } from "./sign.ts";

const rule = "senses-runner";
const MOST_RETURNS = 24;

/** A strong clue is red wherever it is. A weak one is red only where it decides what a function returns. */
export function sensesRunner(program: Program): Sign[] {
  const reader = new ClueReader(program);
  const clues = new Map<Node, Clue>();
  for (const node of program.nodes) {
    const clue = reader.clueAt(node);
    if (clue) clues.set(node, clue);
  }
  if (clues.size === 0) return [];
  const clueIn = tracer(program, clues);
  const signs = [...clues].map(([node, { what, isStrong }]) =>
    signAt(node, what, isStrong ? { rule } : { severity: "low" }),
  );
  for (const node of program.nodes) {
    const test =
      node.kind === "if" || (node.kind === "op" && /^(?:&&|\|\|)$/.test(node.text)) ? node.kids[0] : undefined;
    const clue = test && clueIn(test);
    if (!test || !clue || !selectsResult(program, node)) continue;
    signs.push(signAt(test, `${clue.what} to choose what it returns`, { rule }));
  }
  return signs;
}

/** Finds the clue that a condition rests on, through variables and local functions. */
function tracer(program: Program, clues: ReadonlyMap<Node, Clue>): (test: Node) => Clue | undefined {
  const traced = new Map<Node | Node[], Clue | undefined>(clues);
  function trace(key: Node | Node[]): Clue | undefined {
    if (traced.has(key)) return traced.get(key);
    traced.set(key, undefined);
    const found = (Array.isArray(key) ? key : partsOf(key)).map(trace).find(Boolean);
    traced.set(key, found);
    return found;
  }
  function partsOf(node: Node): (Node | Node[])[] {
    const [first] = node.kids;
    if (node.kind === "name") {
      const sources = program.scopes.variableOf(node)?.sources ?? [];
      // What is passed to a parameter, or assigned again, is only sometimes the clue.
      return sources.length === 1 ? sources : [];
    }
    if (node.kind === "function") return [program.returned(node)];
    if (node.kind === "op" || node.kind === "list") return node.kids;
    if (node.kind !== "call" || !first) return [];
    const isTest = program.is(first, /^(?:Boolean|bool|any)$/) || program.methodOf(node) === "some";
    return isTest ? node.kids.slice(1) : program.made(first, "function");
  }
  return trace;
}

function selectsResult(program: Program, choice: Node): boolean {
  const branches = choice.kids.slice(1);
  if (choice.kind === "op")
    return choice.text === "&&" && choice.parent?.text === "||" && isReturned(program, choice.parent);
  const returnsValue = branches.some((branch) =>
    ownNodes(branch).some(({ kind, kids: [value] }) => kind === "return" && value && value.text !== "null"),
  );
  const choosesFunction = branches.every(({ kind }) => kind === "function");
  return (
    choosesFunction ||
    (returnsValue && !branches.some(({ kind }) => kind === "function")) ||
    isReturned(program, choice)
  );
}

/** Whether an expression is part of a function's result, directly or through one variable. */
function isReturned(program: Program, node: Node): boolean {
  const user = enclosing(node, ({ kind }) => kind !== "op" && kind !== "if");
  if (user?.kind === "return") return true;
  const variable = user && /^(?:var|let)$/.test(user.kind) ? program.scopes.variableOf(user) : undefined;
  const owner = variable && enclosing(node, ({ kind }) => kind === "function");
  return (
    owner !== undefined &&
    program
      .returned(owner)
      .slice(-MOST_RETURNS)
      .some((value) => program.scopes.variableOf(value) === variable)
  );
}
