import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { leaf, type Node, node, type Parsed } from "../syntax/tree.ts";

const OPERATORS: Readonly<Record<string, string>> = { and: "&&", or: "||", not: "!", is: "==", "is not": "!=" };
/** Keywords, punctuation and whatever else the grammar names that is neither an expression nor a statement. */
const TRIVIA = /^(?:[^A-Z]|Comment$|TypeDef$|TypeParamList$|At$|\w+Op$)/;

/** The parser recovers from any error, so there is always a tree. */
export function parsePython(source: string): Parsed {
  const tree = parser.parse(withinGrammar(source));
  const cursor = tree.cursor();
  while (!cursor.type.isError && cursor.next());
  return { root: new Lowering(source).lower(tree.topNode), errorAt: cursor.type.isError ? cursor.from : undefined };
}

/** Respells valid Python that the grammar lacks (a bare `yield`, `4.`, a `with` that binds more than a name), and keeps every offset. */
function withinGrammar(source: string): string {
  return source
    .replace(/(?<=[ \t])yield(?=[ \t]*(?:#|$))/gm, "None ")
    .replace(/(?<=\d)\.(?![\w.])/g, " ")
    .replace(/(?<=[\w)\]] as )(?:[([][\w\s,.*()]{1,200}[)\]]|\w+[.[][\w.[\]"']{1,100})(?= *[:,)])/g, (target) =>
      "_".padEnd(target.length),
    )
    .replace(
      /(?<=^[ \t]*(?:async )?with )\(((?:[^:]|:(?!\s*(?:#.*)?$)){1,2000}? as [^:]{1,2000}?),?(\s*)\)(?=:)/gm,
      (whole, items: string) =>
        ` ${items.replace(/#.*|[\r\n]/g, (part) => " ".repeat(part.length))}`.padEnd(whole.length),
    );
}

class Lowering {
  readonly #source: string;
  /** What the function being read has declared `global` or `nonlocal`. */
  #outerNames = new Set<string>();

  constructor(source: string) {
    this.#source = source;
  }

  lower = (from: SyntaxNode | undefined): Node => {
    if (!from) return node("block", 0);
    const kids = kidsOf(from);
    return this.#value(from, kids) ?? this.#statement(from, kids) ?? node("block", from.from, this.#all(kids));
  };

  #value(from: SyntaxNode, kids: SyntaxNode[]): Node | undefined {
    const at = from.from;
    switch (from.name) {
      case "VariableName":
        return leaf("name", at, this.#text(from));
      case "PropertyName":
        return leaf("string", at, this.#text(from));
      case "String":
        return leaf("string", at, unquote(this.#text(from)));
      case "FormatString":
        return this.#formatString(from, kids);
      case "ContinuedString":
        return node("op", at, this.#all(kids), "+");
      case "Number":
      case "Boolean":
        return leaf("constant", at, this.#text(from).toLowerCase());
      case "None":
        return leaf("constant", at, "null");
      case "MemberExpression":
        return node("member", at, [this.lower(kids[0]), this.#one(kids.slice(1), at)]);
      case "Slice":
        return node("op", at, this.#all(kids), this.#text(from).startsWith(":") ? "up-to" : "from");
      case "CallExpression":
        return node("call", at, [this.lower(kids[0]), ...this.#arguments(kids[1])]);
      case "ArrayExpression":
      case "TupleExpression":
      case "SetExpression":
        return node("list", at, this.#all(kids));
      case "DictionaryExpression": {
        const entries = split(kids, ",").map((entry) => this.#all(entry));
        const properties = entries.map((pair) =>
          node(pair.length === 2 ? "property" : "block", pair[0]?.at ?? at, pair),
        );
        return node("object", at, properties);
      }
      case "BinaryExpression":
      case "UnaryExpression":
        return this.#operation(from, kids);
      case "ConditionalExpression": {
        const [then, test, otherwise] = kids.filter(isCode);
        return node("if", at, [test, then, otherwise].map(this.lower));
      }
      case "LambdaExpression":
        return this.#function(from, kids, () => node("return", at, [this.lower(kids.at(-1))]));
      case "Subscript":
      case "ParenthesizedExpression":
      case "AwaitExpression":
      case "ExpressionStatement":
        return this.#one(kids, at);
      default:
        return from.name.includes("Comprehension") ? this.#comprehension(kids, at) : undefined;
    }
  }

  #statement(from: SyntaxNode, kids: SyntaxNode[]): Node | undefined {
    const at = from.from;
    const named = (name: string) => kids.find((kid) => kid.name === name);
    switch (from.name) {
      case "AssignStatement":
      case "NamedExpression": {
        const sides = split(kids, "AssignOp").map((side) => this.#one(side, at));
        return sides.reduceRight((value, target) => this.#bind(target, value));
      }
      case "UpdateStatement": {
        const [target = [], value = []] = split(kids, "UpdateOp");
        return this.#bind(this.#one(target, at), node("op", at, this.#all(value), "update"));
      }
      case "DeleteStatement": {
        const members = this.#all(kids).filter(({ kind }) => kind === "member");
        return node(
          "block",
          at,
          members.map((target) => node("assign", at, [target])),
        );
      }
      case "ScopeStatement":
        for (const kid of kids.filter(isCode)) this.#outerNames.add(this.#text(kid));
        return node("block", at);
      case "ImportStatement":
        return node("block", at, this.#imports(kids, at));
      case "FunctionDefinition": {
        const made = this.#function(from, kids, () => this.lower(named("Body")));
        return node("var", at, [made], this.#text(named("VariableName")));
      }
      case "ClassDefinition": {
        const bases = node("list", at, this.#arguments(named("ArgList")));
        const made = node("class", at, [bases, ...this.lower(named("Body")).kids]);
        return node("var", at, [made], this.#text(named("VariableName")));
      }
      case "DecoratedStatement":
        return this.#decorated(kids, at);
      case "IfStatement":
        return split(kids, "elif").reduceRight(
          (rest, clause) => {
            const [test, then, otherwise] = this.#all(clause);
            return test && then ? node("if", test.at, [test, then, otherwise ?? rest]) : node("block", at, [rest]);
          },
          node("block", at),
        );
      case "ForStatement": {
        const rest = kids.filter(({ name }) => name === "Body");
        const head = kids.filter(({ name }) => name !== "Body");
        return node("block", at, [this.#loop(head, at), node("maybe", at, this.#all(rest))]);
      }
      case "TryStatement": {
        const [body = [], ...handlers] = split(kids, "except");
        const last = handlers.pop() ?? [];
        const end = last.findIndex(({ name }) => name === "Body") + 1;
        const handled = node("maybe", at, this.#all([...handlers.flat(), ...last.slice(0, end)]));
        return node("block", at, [...this.#all(body), handled, ...this.#all(last.slice(end))]);
      }
      case "WhileStatement":
      case "MatchClause":
        return node("maybe", at, this.#all(kids));
      case "ReturnStatement":
        return node("return", at, kids.some(isCode) ? [this.#one(kids, at)] : []);
      case "RaiseStatement":
        return node("throw", at, this.#all(kids));
      default:
        return undefined;
    }
  }

  #operation(from: SyntaxNode, kids: SyntaxNode[]): Node {
    const words = kids.filter((kid) => !isCode(kid)).map((kid) => this.#text(kid));
    const operator = OPERATORS[words.join(" ")] ?? words.join(" ");
    const operands = this.#all(kids);
    const [first] = operands;
    // The grammar reads `not a and b` as `not (a and b)`.
    if (operator === "!" && first && kids.at(-1)?.name === "BinaryExpression") return negateFirst(first);
    if (operator === "not in") return node("op", from.from, [node("op", from.from, operands, "in")], "!");
    return node("op", from.from, operands, operator);
  }

  #formatString(from: SyntaxNode, kids: SyntaxNode[]): Node {
    const [opening = "", quote = ""] = /^\w*("""|'''|.)/.exec(this.#text(from)) ?? [];
    const parts: Node[] = [];
    let done = from.from + opening.length;
    for (const kid of kids.filter(({ name }) => name === "FormatReplacement")) {
      parts.push(leaf("string", done, this.#source.slice(done, kid.from)), this.lower(kidsOf(kid).find(isCode)));
      done = kid.to;
    }
    return node(
      "op",
      from.from,
      [...parts, leaf("string", done, this.#source.slice(done, from.to - quote.length))],
      "+",
    );
  }

  #function(from: SyntaxNode, kids: SyntaxNode[], body: () => Node): Node {
    const list = kids.find(({ name }) => name === "ParamList");
    const parameters = split(list ? kidsOf(list) : [], ",").flatMap((parameter) => {
      const [name, ...fallback] = this.#all(parameter);
      return name ? [node("let", name.at, fallback.map(optional), name.text)] : [];
    });
    const outer = this.#outerNames;
    this.#outerNames = new Set();
    const made = node("function", from.from, [node("list", from.from, parameters), body()]);
    this.#outerNames = outer;
    return made;
  }

  /** A decorator is a call that is handed what it decorates. */
  #decorated(kids: SyntaxNode[], at: number): Node {
    const definition = this.lower(kids.at(-1));
    const calls = kids.slice(0, -1).map((decorator) => {
      const parts = kidsOf(decorator).filter(isCode);
      const callee = parts.reduce<Node | undefined>((owner, part) => {
        if (!owner) return this.lower(part);
        if (part.name === "ArgList") return node("call", part.from, [owner, ...this.#arguments(part)]);
        return node("member", part.from, [owner, leaf("string", part.from, this.#text(part))]);
      }, undefined);
      return node("call", decorator.from, [callee ?? node("block", at), leaf("name", at, definition.text)]);
    });
    return node("block", at, [definition, ...calls]);
  }

  #arguments(list: SyntaxNode | undefined): Node[] {
    const kids = list ? kidsOf(list) : [];
    if (list && kids.some(({ name }) => name === "for")) return [this.#comprehension(kids, list.from)];
    return split(kids, ",").flatMap((argument) => {
      const parts = this.#all(argument);
      const [name, value] = parts;
      return name && value ? [node("property", name.at, [leaf("string", name.at, name.text), value])] : parts;
    });
  }

  #comprehension(kids: SyntaxNode[], at: number): Node {
    const [result = [], ...loops] = split(kids, "for");
    const clauses = loops.flatMap((loop) => {
      const [head = [], ...conditions] = split(loop, "if");
      return [this.#loop(head, at), ...this.#all(conditions.flat())];
    });
    return node("list", at, [...this.#all(result), node("block", at, clauses)]);
  }

  #loop(head: SyntaxNode[], at: number): Node {
    const [target = [], items = []] = split(head, "in");
    return this.#bind(this.#one(target, at), node("element", at, [this.#one(items, at)]));
  }

  #imports(kids: SyntaxNode[], at: number): Node[] {
    const [source = [], list = []] = split(kids, "import");
    const spell = (parts: SyntaxNode[]) =>
      parts
        .filter(({ name }) => !/^(?:from|[()])$/.test(name))
        .map((part) => this.#text(part))
        .join("");
    const from = spell(source);
    return split(list, ",").flatMap((entry) => {
      const [name = "", alias] = split(entry, "as").map(spell);
      const bound = (local: string, value: Node) => this.#bind(leaf("name", at, local), value);
      if (name === "*") return [node("var", at, [leaf("module", at, from)], "*")];
      if (from) return [bound(alias ?? name, node("member", at, [leaf("module", at, from), leaf("string", at, name)]))];
      const [top = name] = name.split(".");
      return [bound(alias ?? top, leaf("module", at, alias ? name : top)), leaf("module", at, name)];
    });
  }

  #bind(target: Node, value: Node): Node {
    const { at, text } = target;
    if (target.kind === "name" && !this.#outerNames.has(text)) return node("var", at, [value], text);
    if (target.kind !== "list") return node("assign", at, [target, value]);
    const whole = `%${value.at}.${target.kids[0]?.at}`;
    const parts = target.kids.map((part, index) =>
      this.#bind(part, node("member", at, [leaf("name", at, whole), leaf("constant", at, String(index))])),
    );
    return node("block", at, [node("var", at, [value], whole), ...parts]);
  }

  /** One expression, or a tuple that was written without brackets. */
  #one(kids: SyntaxNode[], at: number): Node {
    const parts = this.#all(kids);
    return parts.length === 1 && parts[0] ? parts[0] : node("list", at, parts);
  }

  #all(kids: SyntaxNode[]): Node[] {
    return kids.filter(isCode).map(this.lower);
  }

  #text(from: SyntaxNode | undefined): string {
    return from ? this.#source.slice(from.from, from.to) : "";
  }
}

function negateFirst(operand: Node): Node {
  const [first, ...rest] = operand.kids;
  const isLogical = operand.kind === "op" && (operand.text === "&&" || operand.text === "||");
  if (!isLogical || !first) return node("op", operand.at, [operand], "!");
  return node("op", operand.at, [negateFirst(first), ...rest], operand.text);
}

/** A default is only one of the values that a parameter may have. */
function optional(fallback: Node): Node {
  return node("op", fallback.at, [node("block", fallback.at), fallback], "??");
}

function unquote(literal: string): string {
  const [opening = "", quote = ""] = /^\w*("""|'''|.)/.exec(literal) ?? [];
  return literal.slice(opening.length, -quote.length);
}

function kidsOf(parent: SyntaxNode): SyntaxNode[] {
  const kids: SyntaxNode[] = [];
  for (let kid = parent.firstChild; kid; kid = kid.nextSibling) if (kid.name !== "Comment") kids.push(kid);
  return kids;
}

/** An error node counts if the parser gathered code under it. */
function isCode(kid: SyntaxNode): boolean {
  return kid.type.isError ? kid.firstChild !== null : !TRIVIA.test(kid.name);
}

function split(kids: readonly SyntaxNode[], separator: string): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [[]];
  for (const kid of kids) {
    if (kid.name === separator) groups.push([]);
    else groups.at(-1)?.push(kid);
  }
  return groups;
}
