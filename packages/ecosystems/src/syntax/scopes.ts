import { enclosing, type Node } from "./tree.ts";

export interface Variable {
  /** Everything that is ever assigned to it, in no order. */
  sources: Node[];
  isRead: boolean;
}

/** Which declaration each name in a file refers to. */
export class Scopes {
  readonly #declared = new Map<Node | undefined, Map<string, Variable>>();
  readonly #variables = new Map<Node, Variable>();

  constructor(nodes: readonly Node[]) {
    for (const node of nodes) if (node.kind === "var" || node.kind === "let") this.#declare(node);
    for (const node of nodes) if (node.kind === "name") this.#resolve(node);
  }

  /** The variable of a name or a declaration; undefined for a global. */
  variableOf(node: Node): Variable | undefined {
    return this.#variables.get(node);
  }

  /** Python's `from module import *`. */
  get starImports(): readonly Node[] {
    return this.#declared.get(undefined)?.get("*")?.sources ?? [];
  }

  #declare(node: Node): void {
    const scope = enclosing(node, ({ kind }) => (kind === "scope" ? node.kind === "let" : isScope(kind)));
    const names = this.#declared.get(scope) ?? new Map<string, Variable>();
    const variable = names.get(node.text) ?? { sources: [], isRead: false };
    variable.sources.push(...node.kids);
    this.#declared.set(scope, names.set(node.text, variable));
    this.#variables.set(node, variable);
  }

  #resolve(name: Node): void {
    const variable = this.#lookUp(name);
    if (!variable) return;
    this.#variables.set(name, variable);
    const [target, value] = name.parent?.kind === "assign" ? name.parent.kids : [];
    if (target !== name) variable.isRead = true;
    else if (value) variable.sources.push(value);
  }

  #lookUp(name: Node): Variable | undefined {
    let isInFunction = false;
    for (let scope = name.parent; scope; scope = scope.parent) {
      // A method does not see the names of its class.
      const variable = scope.kind === "class" && isInFunction ? undefined : this.#declared.get(scope)?.get(name.text);
      if (variable) return variable;
      isInFunction ||= scope.kind === "function";
    }
    return this.#declared.get(undefined)?.get(name.text);
  }
}

function isScope(kind: Node["kind"]): boolean {
  return kind === "function" || kind === "class";
}
