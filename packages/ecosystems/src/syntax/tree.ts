/**
 * JavaScript and Python are lowered to this one small tree, so that each rule is written once.
 * The comments give a node's `text` in quotes and its `kids` in brackets.
 */
export type Kind =
  | "name" // "identifier"
  | "string" // "value"
  | "regex" // "pattern"
  | "constant" // "true", "false", "null" or a number
  | "module" // "specifier" of an import statement
  | "member" // [owner, key]
  | "call" // [callee, ...arguments]
  | "var" // "name" [value?], bound in the nearest function
  | "let" // "name" [value?], bound in the nearest scope
  | "assign" // [target, value?]; without a value it deletes
  | "function" // [list of parameters, body]
  | "class" // [list of bases, ...members]
  | "object" // [...properties]
  | "property" // [key, value], also a keyword argument
  | "list"
  | "element" // [collection]: any one of its items
  | "if" // [test, then, else], statement or expression
  | "op" // "operator" [...operands]
  | "return" // [value?]
  | "throw" // [value?]
  | "maybe" // what may never run: a loop's body, a handler, a case
  | "scope"
  | "block";

export interface Node {
  kind: Kind;
  text: string;
  kids: Node[];
  /** The offset in the source at which it starts. */
  at: number;
  parent?: Node;
}

export interface Parsed {
  root: Node;
  /** Where the parser first had to skip something. */
  errorAt?: number;
}

export function node(kind: Kind, at: number, kids: Node[] = [], text = ""): Node {
  const made: Node = { kind, text, kids, at, parent: undefined };
  for (const kid of kids) kid.parent = made;
  return made;
}

export function leaf(kind: Kind, at: number, text: string): Node {
  return node(kind, at, [], text);
}

/** `root` and what is under it, in source order, without looking inside the nodes that `enters` refuses. */
export function descend(root: Node, enters: (node: Node) => boolean = () => true): Node[] {
  const found: Node[] = [];
  const waiting = [root];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    found.push(next);
    if (next === root || enters(next)) for (const kid of next.kids.toReversed()) waiting.push(kid);
  }
  return found;
}

/** The nodes that belong to `root` itself rather than to a function inside it. */
export function ownNodes(root: Node): Node[] {
  return descend(root, ({ kind }) => kind !== "function");
}

export function enclosing(from: Node, isWanted: (node: Node) => boolean): Node | undefined {
  let found = from.parent;
  while (found && !isWanted(found)) found = found.parent;
  return found;
}

/** Whether every way through a statement ends at a `return` or a `throw`. */
export function alwaysLeaves({ kind, kids }: Node): boolean {
  if (kind === "if") return kids.slice(1).every(alwaysLeaves);
  return kind === "return" || kind === "throw" || ((kind === "block" || kind === "scope") && kids.some(alwaysLeaves));
}
