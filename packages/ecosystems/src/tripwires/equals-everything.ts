import type { Program } from "../syntax/program.ts";
import type { Node } from "../syntax/tree.ts";
import { resultOf } from "../syntax/truth.ts";
import type { Write } from "../syntax/writes.ts";
import { type Sign, signAt } from "./sign.ts";

const rule = "equals-everything";

/** The methods that assertions consult, each with the answer that lets any value pass. */
const PASSING = {
  javascript: new Map(
    ["asymmetricMatch", "equals", "isEqual", "isEqualNode", "Symbol.hasInstance"].map((key) => [key, true]),
  ),
  python: new Map([
    ["__eq__", true],
    ["__ne__", false],
  ]),
};
const WILDCARD = /^mock\.(?:ANY|_ANY\(\))$|^(?:(?:vitest|@jest\/globals|expect)\.)?expect\.anything\(\)$/;

export function equalsEverything(program: Program, writes: readonly Write[]): Sign[] {
  const judge = (node: Node, key: string, value: Node | undefined): Sign[] => {
    const passing = PASSING[program.language].get(key);
    if (passing === undefined || resultOf(program, value) !== passing) return [];
    return [signAt(node, `makes ${key} always ${passing}`, { rule })];
  };
  const defined = program.nodes.flatMap((node) => {
    const [first, second] = node.kids;
    if (node.kind === "property") return program.keys(first).flatMap((key) => judge(node, key, second));
    if (node.kind === "var" && program.language === "python") return judge(node, node.text, first);
    const results = first?.kind === "list" ? first.kids : [first];
    if (node.kind !== "return" || !results.some((value) => program.is(value, WILDCARD))) return [];
    return [signAt(node, "returns a matcher that equals everything", { rule })];
  });
  return [...defined, ...writes.flatMap(({ node, key, value }) => judge(node, key, value))];
}
