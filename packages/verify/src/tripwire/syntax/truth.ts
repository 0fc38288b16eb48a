import type { Program } from "./program.ts";
import { alwaysLeaves, type Node, ownNodes } from "./tree.ts";

const DEEPEST = 6;

/** Whether an expression is always truthy or always falsy; undefined if that depends on anything. */
export function truthOf(program: Program, node: Node | undefined, depth = DEEPEST): boolean | undefined {
  if (!node || depth === 0) return undefined;
  const truth = (kid: Node | undefined) => truthOf(program, kid, depth - 1);
  const [first, second] = node.kids;
  switch (node.kind) {
    case "constant":
      return !/^(?:false|null|0)$/.test(node.text);
    case "string":
      return node.text !== "";
    case "if":
      return agreed(node.kids.slice(1).map(truth));
    case "name": {
      const sources = program.scopes.variableOf(node)?.sources ?? [];
      return sources.length === 1 ? truth(sources[0]) : undefined;
    }
    case "call":
      if (program.is(first, /^(?:bool|Boolean)$/)) return truth(second);
      if (program.is(first, /^isinstance$/) && program.is(node.kids[2], /^object$/)) return true;
      return first?.kind === "name" ? resultOf(program, first, depth - 1) : undefined;
    case "op": {
      const operands = /^(?:!|\|\||&&)$/.test(node.text) ? node.kids.map(truth) : [];
      if (node.text === "!") return operands[0] === undefined ? undefined : !operands[0];
      if (node.text === "||") return operands.includes(true) || agreed(operands);
      if (node.text === "&&") return operands.includes(false) ? false : agreed(operands);
      const isSame = first && first.kids.length === 0 && first.kind === second?.kind && first.text === second.text;
      return isSame && first.text !== "" && node.text === "==" ? true : undefined;
    }
    default:
      return undefined;
  }
}

/** The same for whatever a function returns. One that may throw, or end without a `return`, has no fixed result. */
export function resultOf(program: Program, callee: Node | undefined, depth = DEEPEST): boolean | undefined {
  const results = program.values(callee).map((made) => {
    if (typeof made === "string" || made.kind !== "function" || !made.kids.some(alwaysLeaves)) return undefined;
    const result = agreed(program.returned(made).map((value) => truthOf(program, value, Math.min(depth, 4))));
    return result === undefined || ownNodes(made).some(({ kind }) => kind === "throw") ? undefined : result;
  });
  return agreed(results);
}

function agreed(truths: readonly (boolean | undefined)[]): boolean | undefined {
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}
