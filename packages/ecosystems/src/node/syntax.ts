import { type ParserPlugin, parse } from "@babel/parser";
import type * as Babel from "@babel/types";
import { type Kind, leaf, type Node, node, type Parsed } from "../syntax/tree.ts";

const MOST_REPAIRS = 8;
const TYPES_ONLY =
  /^(?:TS(?:Type(?!Assertion)|Interface|Declare|IndexSignature)|Declare|TypeA|TypeParameter|Interface|OpaqueType)/;
const OPERATORS: Readonly<Record<string, string>> = { "===": "==", "!==": "!=" };

/** Reads JavaScript, TypeScript, JSX and Flow. Lines that no dialect accepts are left out, up to a few. */
export function parseJavaScript(file: string, source: string): Parsed {
  const dialects: ParserPlugin[][] = /\.[cm]?tsx?$/.test(file)
    ? [file.endsWith("x") ? ["typescript", "jsx"] : ["typescript"]]
    : [["jsx"], ["jsx", "flow"]];
  let [text, errorAt]: [string, number | undefined] = [source, undefined];
  for (let repairs = 0; repairs <= MOST_REPAIRS; repairs += 1) {
    const results: number[] = [];
    for (const plugins of dialects) {
      const result = attempt(text, plugins);
      if (typeof result !== "number") return { root: lower(result), errorAt };
      results.push(result);
    }
    const at = Math.max(...results);
    errorAt ??= at;
    text = withoutLineAt(text, at);
  }
  return { root: node("block", 0), errorAt };
}

/** The program, or the offset of the error that the parser could not recover from. */
function attempt(text: string, plugins: ParserPlugin[]): Babel.Program | number {
  try {
    return parse(text, {
      sourceType: "unambiguous",
      errorRecovery: true,
      attachComment: false,
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      plugins: [...plugins, "decorators", "decoratorAutoAccessors", "deprecatedImportAssert", "exportDefaultFrom"],
    }).program;
  } catch (error) {
    if (error instanceof SyntaxError && "pos" in error && typeof error.pos === "number") return error.pos;
    throw error;
  }
}

function withoutLineAt(text: string, at: number): string {
  const last = Math.min(at, text.trimEnd().length - 1);
  const start = text.lastIndexOf("\n", last) + 1;
  const end = `${text}\n`.indexOf("\n", start);
  return text.slice(0, start).padEnd(end) + text.slice(end);
}

function lower(from: Babel.Node | null | undefined): Node {
  if (!from || TYPES_ONLY.test(from.type) || ("declare" in from && from.declare)) return node("block", 0);
  return lowerValue(from) ?? lowerDeclaration(from) ?? lowerControl(from) ?? node("block", startOf(from), kidsOf(from));
}

function lowerValue(from: Babel.Node): Node | undefined {
  const at = startOf(from);
  switch (from.type) {
    case "Identifier":
      return leaf(from.name === "undefined" ? "constant" : "name", at, from.name === "undefined" ? "null" : from.name);
    case "ThisExpression":
      return leaf("name", at, "this");
    case "Import":
      return leaf("name", at, "import");
    case "MetaProperty":
      return leaf("name", at, `${from.meta.name}.${from.property.name}`);
    case "StringLiteral":
      return leaf("string", at, from.value);
    case "RegExpLiteral":
      return leaf("regex", at, from.pattern);
    case "NumericLiteral":
    case "BooleanLiteral":
      return leaf("constant", at, String(from.value));
    case "NullLiteral":
      return leaf("constant", at, "null");
    case "TemplateLiteral": {
      const parts = from.quasis.flatMap(({ value }, index) => [
        leaf("string", at, value.cooked ?? ""),
        ...from.expressions.slice(index, index + 1).map(lower),
      ]);
      return parts.length === 1 ? parts[0] : node("op", at, parts, "+");
    }
    case "MemberExpression":
    case "OptionalMemberExpression":
      return node("member", at, [lower(from.object), keyOf(from.property, from.computed)]);
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      return node("call", at, [from.callee, ...from.arguments].map(lower));
    case "ArrayExpression":
      return node("list", at, from.elements.map(lower));
    case "ObjectExpression":
      return node("object", at, from.properties.map(lower));
    case "BinaryExpression":
    case "LogicalExpression":
      return node("op", at, [lower(from.left), lower(from.right)], OPERATORS[from.operator] ?? from.operator);
    case "UnaryExpression":
      return node(from.operator === "delete" ? "assign" : "op", at, [lower(from.argument)], from.operator);
    case "SequenceExpression":
      return node("op", at, from.expressions.map(lower), ",");
    case "AwaitExpression":
    case "SpreadElement":
      return lower(from.argument);
    case "ExpressionStatement":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TypeCastExpression":
      return lower(from.expression);
    default:
      return undefined;
  }
}

function lowerDeclaration(from: Babel.Node): Node | undefined {
  const at = startOf(from);
  switch (from.type) {
    case "VariableDeclaration": {
      const kind = from.kind === "var" ? "var" : "let";
      const bound = from.declarations.map(({ id, init }) => bind(kind, id, init ? lower(init) : undefined));
      return node("block", at, bound);
    }
    case "AssignmentExpression":
      if (/^(?:\|\||&&|\?\?)?=$/.test(from.operator)) return bind("assign", from.left, lower(from.right));
      return bind("assign", from.left, node("op", at, [lower(from.right)], "update"));
    case "FunctionDeclaration":
      return node("var", at, [lowerFunction(from)], from.id?.name);
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return lowerFunction(from);
    case "ObjectMethod":
    case "ClassMethod":
    case "ClassPrivateMethod":
      return node("property", at, [keyOf(from.key, from.computed), lowerFunction(from)], from.kind);
    case "ObjectProperty":
    case "ClassProperty":
      return node("property", at, [keyOf(from.key, from.computed), lower(from.value)]);
    case "ClassDeclaration":
    case "ClassExpression": {
      const made = node("class", at, [node("list", at, [lower(from.superClass)]), ...from.body.body.map(lower)]);
      return from.type === "ClassDeclaration" ? node("let", at, [made], from.id?.name) : made;
    }
    case "TSModuleDeclaration":
    case "TSEnumDeclaration":
      return node("let", at, [node("scope", at, kidsOf(from))], from.id.type === "Identifier" ? from.id.name : "");
    case "ImportDeclaration":
      return from.importKind === "type" ? node("block", at) : lowerImport(from);
    case "TSImportEqualsDeclaration": {
      const target = from.moduleReference;
      const loaded = target.type === "TSExternalModuleReference" ? [leaf("module", at, target.expression.value)] : [];
      return node("let", at, loaded, from.id.name);
    }
    case "ExportAllDeclaration":
    case "ExportNamedDeclaration":
      if (!from.source) return undefined;
      return from.exportKind === "type" ? node("block", at) : leaf("module", at, from.source.value);
    default:
      return undefined;
  }
}

function lowerControl(from: Babel.Node): Node | undefined {
  const at = startOf(from);
  switch (from.type) {
    case "IfStatement":
    case "ConditionalExpression":
      return node("if", at, [from.test, from.consequent, from.alternate].map(lower));
    case "ReturnStatement":
      return node("return", at, from.argument ? [lower(from.argument)] : []);
    case "ThrowStatement":
      return node("throw", at, [lower(from.argument)]);
    case "BlockStatement":
    case "ForStatement":
      return node("scope", at, kidsOf(from));
    case "ForOfStatement":
    case "ForInStatement": {
      const item = node("element", at, [lower(from.right)], from.type === "ForInStatement" ? "key" : "");
      const declared = from.left.type === "VariableDeclaration" ? from.left.declarations[0]?.id : undefined;
      const binding = bind(declared ? "let" : "assign", declared ?? from.left, item);
      return node("scope", at, [binding, node("maybe", at, [lower(from.body)])]);
    }
    case "CatchClause":
      return node("maybe", at, [
        node("scope", at, [...(from.param ? [bind("let", from.param)] : []), lower(from.body)]),
      ]);
    case "SwitchStatement": {
      const cases = from.cases.map(({ test, consequent, start }) => {
        const where = start ?? at;
        const matches = node("op", where, [leaf("name", where, `%${at}`), lower(test)], "==");
        return node("if", where, [matches, node("block", where, consequent.map(lower)), node("block", where)]);
      });
      return node("scope", at, [node("let", at, [lower(from.discriminant)], `%${at}`), ...cases]);
    }
    case "WhileStatement":
      return node("maybe", at, kidsOf(from));
    default:
      return undefined;
  }
}

function lowerFunction(from: Babel.Function): Node {
  const at = startOf(from);
  const body = from.body.type === "BlockStatement" ? lower(from.body) : node("return", at, [lower(from.body)]);
  const parameters = from.params.map((parameter) => bind("let", parameter));
  return node("function", at, [node("list", at, parameters), body]);
}

function lowerImport(from: Babel.ImportDeclaration): Node {
  const at = startOf(from);
  const loaded = () => leaf("module", at, from.source.value);
  const bound = from.specifiers.flatMap((specifier) => {
    if (specifier.type !== "ImportSpecifier") return [node("let", at, [loaded()], specifier.local.name)];
    const value = node("member", at, [loaded(), keyOf(specifier.imported, false)]);
    return specifier.importKind === "type" ? [] : [node("let", at, [value], specifier.local.name)];
  });
  return node("block", at, from.specifiers.length === 0 ? [loaded()] : bound);
}

/** A pattern is spelled out as one binding a name, through a variable that no source can name. */
function bind(kind: Kind, target: Babel.Node, value?: Node): Node {
  const at = startOf(target);
  const values = value ? [value] : [];
  const whole = `%${at}`;
  const part = (key: Node, note = "") => node("member", key.at, [leaf("name", at, whole), key], note);
  const spelledOut = (parts: Node[]) => node("block", at, [node("let", at, values, whole), ...parts]);
  switch (target.type) {
    case "ObjectPattern": {
      const note = target.properties.some(({ type }) => type === "RestElement") ? "beside-rest" : "";
      return spelledOut(
        target.properties.map((entry) =>
          entry.type === "RestElement"
            ? bind(kind, entry.argument)
            : bind(kind, entry.value, part(keyOf(entry.key, entry.computed), note)),
        ),
      );
    }
    case "ArrayPattern":
      return spelledOut(
        target.elements.flatMap((entry, index) =>
          entry ? [bind(kind, entry, part(leaf("constant", startOf(entry), String(index))))] : [],
        ),
      );
    case "AssignmentPattern":
      return bind(kind, target.left, node("op", at, [value ?? node("block", at), lower(target.right)], "??"));
    case "RestElement":
      return bind(kind, target.argument, value);
    case "TSParameterProperty":
      return bind(kind, target.parameter);
    default:
      if (kind !== "assign" && target.type === "Identifier") return node(kind, at, values, target.name);
      return node("assign", at, [lower(target), ...values]);
  }
}

function keyOf(key: Babel.Node, isComputed: boolean | null | undefined): Node {
  if (key.type === "PrivateName") return leaf("string", startOf(key), `#${key.id.name}`);
  return key.type === "Identifier" && !isComputed ? leaf("string", startOf(key), key.name) : lower(key);
}

function kidsOf(from: Babel.Node): Node[] {
  const fields: unknown[] = Object.values(from).flat();
  return fields
    .filter((field): field is Babel.Node => typeof field === "object" && field !== null && "type" in field)
    .map(lower);
}

function startOf({ start }: Babel.Node): number {
  return start ?? 0;
}
