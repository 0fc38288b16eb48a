import type { Program } from "./program.ts";
import { alwaysLeaves, type Node, ownNodes } from "./tree.ts";

/** Always truthy, always falsy, or undefined for what depends on anything. */
type Truth = boolean | undefined;

const settled = new WeakMap<Node, Truth>();

/** The truth of whatever a function returns. One that may throw, or end without a `return`, has none. */
export function resultOf(program: Program, callee: Node | undefined): Truth {
  return agreed(
    program
      .values(callee)
      .map((made) => (typeof made !== "string" && made.kind === "function" ? settle(program, made) : undefined)),
  );
}

/** For a function it is the truth of its result. */
function settle(program: Program, node: Node): Truth {
  if (settled.has(node)) return settled.get(node);
  settled.set(node, undefined);
  const truth = work(program, node);
  settled.set(node, truth);
  return truth;
}

function work(program: Program, node: Node): Truth {
  const truth = (kid: Node | undefined) => (kid && kid.kind !== "function" ? settle(program, kid) : undefined);
  const [first, second] = node.kids;
  switch (node.kind) {
    case "function": {
      const returns = node.kids.some(alwaysLeaves) && !ownNodes(node).some(({ kind }) => kind === "throw");
      return returns ? agreed(program.returned(node).map(truth)) : undefined;
    }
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
      return first?.kind === "name" ? resultOf(program, first) : undefined;
    case "op": {
      const operands = node.kids.map(truth);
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

function agreed(truths: readonly Truth[]): Truth {
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}
