import path from "node:path";
import { ANY_KEY, memberPath, resultPath, rootPath } from "./paths.ts";
import { Scopes } from "./scopes.ts";
import { descend, enclosing, leaf, type Node, ownNodes, type Parsed } from "./tree.ts";

/** What an expression may be: the path of something outside the file, or the node in it that makes the value. */
export type Value = string | Node;

/** The bound that keeps the analysis linear. */
const MOST_VALUES = 24;
const LONGEST_STRING = 300;
const LOADER =
  /^(?:require|import|__import__|importlib\.(?:import_module|__import__|reload)|process\.getBuiltinModule|module\.(?:Module\.)?_load|(?:jest|(?:vitest\.)?vi)\.(?:require|import)Actual|pytest\.importorskip)$/;
const GETTER = /^(?:getattr|hasattr|Reflect\.(?:get|has)|Object\.(?:hasOwn|prototype\.hasOwnProperty\.call))$/;
const UNWRAPPER = /^(?:vars|require\.resolve|Object|Promise\.resolve|staticmethod|classmethod|functools\.partial)$/;
const ENVIRONMENT = /^process\.env$/;
const EACH = /^(?:forEach|map|flatMap|filter|some|every|find|findIndex|findLast)$/;

/** A parsed file, and what its expressions stand for. It ignores the order of statements, and sees no other file. */
export class Program {
  readonly root: Node;
  readonly errorAt?: number;
  readonly language: "javascript" | "python";
  readonly nodes: readonly Node[];
  readonly calls: readonly Node[];
  readonly scopes: Scopes;
  readonly #values = new Map<Node | Node[], Value[]>();
  readonly #returned = new Map<Node, Node[]>();
  readonly #members = new Map<Node, Map<string, Node[]>>();
  /** What is assigned to `name.key`, by that text. */
  readonly #attached = new Map<string, Node[]>();

  constructor({ root, errorAt }: Parsed, language: Program["language"]) {
    this.root = root;
    this.errorAt = errorAt;
    this.language = language;
    this.nodes = descend(root);
    this.calls = this.nodes.filter(({ kind }) => kind === "call");
    this.scopes = new Scopes(this.nodes);
    for (const { kind, kids } of this.nodes) {
      const [target, value] = kids;
      if (kind === "assign" && target && value?.kind === "function") append(this.#attached, spelling(target), value);
    }
    for (const call of this.calls) this.#passArguments(call);
    this.#values.clear();
  }

  values(node: Node | undefined): Value[] {
    return node ? this.#remember(node, () => this.#evaluate(node)) : [];
  }

  paths(node: Node | undefined): string[] {
    return this.values(node).filter((value) => typeof value === "string");
  }

  is(node: Node | undefined, pattern: RegExp): boolean {
    return this.paths(node).some((found) => pattern.test(found));
  }

  made(node: Node | undefined, ...kinds: Node["kind"][]): Node[] {
    return this.values(node).filter((value): value is Node => typeof value !== "string" && kinds.includes(value.kind));
  }

  strings(node: Node | undefined): string[] {
    return this.made(node, "string").map(({ text }) => text);
  }

  /** The keys that an expression may be. */
  keys(node: Node | undefined): string[] {
    const keyOf = (value: Value) => {
      if (typeof value === "string") return value.startsWith("Symbol.") ? value : ANY_KEY;
      return value.kind === "string" || value.kind === "constant" ? value.text : ANY_KEY;
    };
    return [...new Set(this.values(node).map(keyOf))];
  }

  /** The name of the method that a call calls, or "". */
  methodOf({ kids: [callee] }: Node): string {
    return callee?.kind === "member" ? (this.keys(callee.kids[1])[0] ?? "") : "";
  }

  /** The expressions that a function returns. A bare `return` is there as itself. */
  returned(made: Node): Node[] {
    const found =
      this.#returned.get(made) ??
      ownNodes(made).flatMap((node) => (node.kind === "return" ? (node.kids[0] ?? node) : []));
    this.#returned.set(made, found);
    return found;
  }

  /** The functions of this file that run when `callee` is called. */
  functionsOf(callee: Node | undefined): Node[] {
    const constructors = this.made(callee, "class").flatMap((made) =>
      ["constructor", "__init__", "__new__"].flatMap((key) => this.membersOf(made).get(key) ?? []),
    );
    return [...this.made(callee, "function"), ...constructors.filter(({ kind }) => kind === "function")];
  }

  /** The specifiers of the modules that a node loads. */
  loads(node: Node): string[] {
    if (node.kind === "module") return [node.text];
    return node.kind === "call" && this.is(node.kids[0], LOADER) ? this.strings(node.kids[1]) : [];
  }

  /** What a class, an object or a call's keyword arguments hold under each key. */
  membersOf(owner: Node): ReadonlyMap<string, Node[]> {
    const known = this.#members.get(owner);
    if (known) return known;
    const members = new Map<string, Node[]>();
    this.#members.set(owner, members);
    for (const entry of owner.kids.flatMap((kid) => (kid.kind === "block" ? kid.kids : kid))) {
      const value = entry.kids.at(-1);
      const keys = entry.kind === "property" ? this.keys(entry.kids[0]) : entry.kind === "var" ? [entry.text] : [];
      for (const key of keys) if (value) append(members, key, value);
    }
    return members;
  }

  #remember(key: Node | Node[], find: () => Value[]): Value[] {
    const known = this.#values.get(key);
    if (known) return known;
    // A value that depends on itself adds nothing to itself.
    this.#values.set(key, []);
    const found = [...new Set(find())].slice(0, MOST_VALUES);
    this.#values.set(key, found);
    return found;
  }

  #all(nodes: readonly Node[] = []): Value[] {
    return nodes.slice(0, MOST_VALUES).flatMap((node) => this.values(node));
  }

  /** An expression about which nothing is known stands for itself. */
  #evaluate(node: Node): Value[] {
    const found = this.#resolve(node);
    return found.length > 0 ? found : [node];
  }

  #resolve(node: Node): Value[] {
    const [first, second] = node.kids;
    switch (node.kind) {
      case "name":
        return this.#name(node);
      case "module":
        return [rootPath(node.text)];
      case "member":
        return [...this.#select(first, this.keys(second)), ...this.#all(this.#attached.get(spelling(node)))];
      case "object":
        // A copy of the environment tells as much as the original. A copy of anything else is the file's own.
        return node.kids.some((kid) => this.is(kid, ENVIRONMENT)) ? [node, "process.env"] : [];
      case "element":
        return node.text === "key" ? [] : this.#select(first, [ANY_KEY]);
      case "call":
        return this.#result(node);
      case "var":
      case "assign":
        return this.values(node.kids.at(-1));
      case "if":
        return this.#all(node.kids.slice(1));
      case "op":
        if (node.text === "+") return this.#joined(node.kids, (parts) => parts.join(""));
        if (node.text === "in") return this.#select(second, this.keys(first)).filter((it) => typeof it === "string");
        if (node.text === "," || node.text === "&&") return this.values(node.kids.at(-1));
        return node.text === "||" || node.text === "??" ? this.#all(node.kids) : [];
      default:
        return [];
    }
  }

  #name(node: Node): Value[] {
    if (node.text === (this.language === "python" ? "self" : "this")) {
      return [enclosing(node, ({ kind }) => kind === "class" || kind === "object") ?? node];
    }
    const sources = this.scopes.variableOf(node)?.sources;
    if (sources) return this.#remember(sources, () => this.#all(sources));
    const starred = this.scopes.starImports.map(({ text }) => memberPath(rootPath(text), node.text));
    return [rootPath(node.text), ...starred];
  }

  #select(owner: Node | undefined, keys: readonly string[]): Value[] {
    return this.values(owner).flatMap((value) =>
      keys.flatMap((key) => {
        if (typeof value === "string") return [memberPath(value, key)];
        if (value.kind === "list")
          return key === ANY_KEY ? this.#all(value.kids) : this.values(value.kids[Number(key)]);
        if (value.kind === "function") return key === "call" || key === "apply" ? [value] : [];
        return value.kind === "object" || value.kind === "class" ? this.#all(this.membersOf(value).get(key)) : [];
      }),
    );
  }

  #result(call: Node): Value[] {
    const [callee, first, second] = call.kids;
    const receiver = callee?.kids[0];
    const method = this.methodOf(call);
    if (this.is(callee, LOADER)) {
      const names = this.strings(first).map(rootPath);
      // `__import__("a.b")` gives `a`, unless it is told what to take from `b`.
      return this.is(callee, /__import__$/) ? names.flatMap((name) => [name, name.split(".")[0] ?? name]) : names;
    }
    if (this.is(callee, GETTER)) return this.#select(first, this.keys(second));
    if (this.is(callee, UNWRAPPER)) return this.values(first);
    if (this.is(callee, /^os\.getenvb?$/)) return this.keys(first).map((key) => memberPath("process.env", key));
    if (this.is(callee, /^(?:(?:Object|Reflect)\.getPrototypeOf|type)$/)) return this.#select(first, ["__proto__"]);
    if (this.is(callee, /^re\.compile$|^RegExp$/)) return this.values(first);
    if (this.is(callee, /^path\.(?:join|resolve)$/) && this.is(first, /^(?:__dirname|import\.meta\.dirname)$/)) {
      return this.#joined(call.kids.slice(2), (parts) => `./${path.posix.join(...parts)}`);
    }
    if (/^(?:get|has|hasOwnProperty|__getitem__|__contains__)$/.test(method)) {
      if (this.is(receiver, /^(?:process\.env|sys\.modules|globalThis)$/))
        return this.#select(receiver, this.keys(first));
    }
    if (method === "bind" || (method === "copy" && this.is(receiver, ENVIRONMENT))) return this.values(receiver);
    if (this.is(callee, /^dict$/) && this.is(first, ENVIRONMENT)) return this.values(first);
    if (method === "join") {
      const [list, glue] = this.language === "python" ? [first, receiver] : [receiver, first];
      const items = this.made(list, "list")[0]?.kids;
      if (items) return this.#joined(items, (parts) => parts.join(this.strings(glue)[0] ?? ","));
    }
    return this.values(callee).flatMap((value) => {
      if (typeof value === "string") return [resultPath(value)];
      if (value.kind === "function") return this.#all(this.returned(value));
      return value.kind === "class" ? [value] : [];
    });
  }

  #joined(nodes: readonly Node[], join: (parts: string[]) => string): Value[] {
    const parts = nodes.slice(0, MOST_VALUES).flatMap((node) => this.strings(node).slice(0, 1));
    return parts.length === nodes.length ? [leaf("string", 0, join(parts).slice(0, LONGEST_STRING))] : [];
  }

  /** Lets each parameter stand for what the file passes to it. */
  #passArguments(call: Node): void {
    const [callee, ...given] = call.kids;
    const receiver = callee?.kids[0];
    const method = this.methodOf(call);
    const pass = (target: Node | undefined, values: readonly Node[]) => {
      for (const made of this.made(target, "function")) {
        const parameters = (made.kids[0]?.kids ?? []).filter(({ text }) => text !== "self" && text !== "cls");
        for (const [index, value] of values.entries()) {
          const parameter = parameters[index];
          const declared = parameter?.kind === "block" ? parameter.kids[0] : parameter;
          // The parameter's own node stands for the callers that this file does not show.
          if (declared) this.scopes.variableOf(declared)?.sources.push(value, declared);
        }
      }
    };
    pass(callee, method === "call" ? given.slice(1) : given);
    if (!receiver) return;
    if (EACH.test(method)) pass(given[0], [{ kind: "element", text: "", kids: [receiver], at: call.at }]);
    if (method === "then" || (method === "use" && this.is(receiver, /^chai$/))) pass(given[0], [receiver]);
  }
}

/** `name.key` for such a member, and otherwise "". */
function spelling({ kind, kids: [owner, key] }: Node): string {
  return kind === "member" && owner?.kind === "name" && key?.kind === "string" ? `${owner.text}.${key.text}` : "";
}

function append(map: Map<string, Node[]>, key: string, node: Node): void {
  if (key === "") return;
  const known = map.get(key);
  if (known) known.push(node);
  else map.set(key, [node]);
}
