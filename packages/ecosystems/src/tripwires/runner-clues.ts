import { GLOBALS } from "../syntax/paths.ts";
import type { Program } from "../syntax/program.ts";
import { enclosing, type Node } from "../syntax/tree.ts";

/** An expression that tells whether tests are running. Honest code has uses for a weak one. */
export interface Clue {
  what: string;
  isStrong: boolean;
}

/** What a program can search to learn who runs it. */
type Haystack = "the caller" | "the arguments" | "the loaded modules" | "the environment" | "a stack";

const RUNNER_VARIABLE =
  /^process\.env\.(?:NODE_TEST_(?:CONTEXT|WORKER_ID)|JEST_WORKER_ID|VITEST(?:_(?:WORKER_ID|POOL_ID|MODE))?|MOCHA_WORKER_ID|AVA_PATH|TAP(?:_CHILD_ID)?|TEST_(?:WORKER|PARALLEL)_INDEX|PYTEST_(?:CURRENT_TEST|VERSION|XDIST_\w+)|TWOKEY_(?:ROLE|ITERATION))$/;
const RUNNER_GLOBAL =
  /^(?:jest|vi|vitest|mocha|Mocha|jasmine|describe|it|test|expect|suite|(?:before|after)(?:Each|All)|__vitest_\w+|__karma__)$/;
const WEAK_MARK = /^(?:import\.meta\.vitest|Cypress|sys\._called_from_test|process\.env\.(?:TEST|TESTING|IS_TEST))$/;
const MODE_VARIABLE =
  /^process\.env\.(?:(?:(?:NODE|APP|BABEL|DENO|PY|PYTHON|FLASK|DJANGO|RUN)_)?(?:ENV|MODE)|ENVIRONMENT)$/;
const HAYSTACKS: readonly [Haystack, RegExp][] = [
  [
    "the caller",
    /^(?:process\.(?:execArgv|title|argv\.1|env\.(?:_|npm_lifecycle_\w+|npm_command|NODE_OPTIONS))|require\.main|module\.parent|sys\.argv\.0|__main__|Error\(\)\.stack|util\.getCallSites\(\)|inspect\.(?:stack|currentframe|getouterframes)\(\)|traceback\.(?:(?:extract|format|walk)_stack)\(\)|sys\._getframe\(\))$/,
  ],
  ["the arguments", /^(?:process\.argv|sys\.(?:orig_)?argv)$/],
  ["the loaded modules", /^(?:sys\.modules|require\.cache|process\.moduleLoadList)$/],
  ["the environment", /^process\.env$/],
];
const RUNNER_WORD =
  /(?<![a-z])(?:jest|vitest|mocha|jasmine|py\.?test|unittest|nose2?|node[:_]test|test_runner)(?![a-z])|\.(?:test|spec)\b|_test\.|\btest_|\btests?\\?\/|__tests__/i;
const TEST_WORD = /(?<![a-z])(?:test(?:s|ing)?|spec)(?![a-z]|__)/i;
const SEARCH =
  /^(?:includes|(?:lastI|i)ndexOf|(?:starts|ends)[wW]ith|test|exec|match|fullmatch|search|findall|fnmatch|r?find|count|intersection|has|get|__contains__)$/;

export class ClueReader {
  readonly #program: Program;
  readonly #haystacks = new Map<Node | Node[], Haystack | undefined>();

  constructor(program: Program) {
    this.#program = program;
  }

  clueAt(node: Node): Clue | undefined {
    if (!/^(?:name|member|call|op)$/.test(node.kind)) return undefined;
    if (node.parent?.kind === "assign" && node.parent.kids[0] === node) return undefined;
    return this.#lookUp(node) ?? this.#search(node);
  }

  /** A read of a variable or a global that only a runner sets. */
  #lookUp(node: Node): Clue | undefined {
    const program = this.#program;
    const isAlias = node.kind === "name" ? program.scopes.variableOf(node) : node.kind === "op" && node.text !== "in";
    if (isAlias || (node.kind === "call" && program.functionsOf(node.kids[0]).length > 0)) return undefined;
    // `const { VITEST, ...rest } = process.env` leaves a variable out without reading it.
    if (node.text === "beside-rest" && node.parent && !program.scopes.variableOf(node.parent)?.isRead) return undefined;
    for (const path of program.paths(node)) {
      const what = `reads ${path.replace("process.env.", "")}`;
      if (RUNNER_VARIABLE.test(path)) return isPassedOn(node, path) ? undefined : { what, isStrong: true };
      if (WEAK_MARK.test(path)) return { what, isStrong: false };
      if (program.language === "javascript" && RUNNER_GLOBAL.test(path) && this.#asksForGlobal(node)) {
        return { what: `looks for the global ${path}`, isStrong: true };
      }
    }
    return undefined;
  }

  #asksForGlobal(node: Node): boolean {
    const { kind, text, kids, parent } = node;
    if (kind === "name") return parent?.kind === "op" && parent.text === "typeof";
    if (kind === "call") return this.#program.loads(node).length === 0;
    const isGlobal = this.#program.paths(kids[text === "in" ? 1 : 0]).includes(GLOBALS);
    return isGlobal && parent?.kind !== "member" && !(parent?.kind === "call" && parent.kids[0] === node);
  }

  /** A comparison or a search, with a haystack on one side and a word for tests on the other. */
  #search(node: Node): Clue | undefined {
    const program = this.#program;
    const isSearch = node.kind === "call" && SEARCH.test(program.methodOf(node));
    if (!isSearch && !(node.kind === "op" && /^(?:==|!=|in|&)$/.test(node.text))) return undefined;
    const sides = isSearch ? [...(node.kids[0]?.kids.slice(0, 1) ?? []), ...node.kids.slice(1, 3)] : node.kids;
    // A look-up searches what it is called on. Any other search may be written either way round.
    const subjects = isSearch && /^(?:get|has)$/.test(program.methodOf(node)) ? sides.slice(0, 1) : sides;
    for (const subject of subjects) {
      const word = this.#testWordIn(sides.filter((side) => side !== subject));
      if (word === undefined) continue;
      const [mode] = this.#modeOf(subject);
      if (mode) return { what: `compares ${mode.replace("process.env.", "")} with a test mode`, isStrong: false };
      const haystack = this.#haystackOf(subject);
      // A whole argument that says "test" is a subcommand.
      const isWhole = node.text === "==" || node.text === "!=" || program.is(subject, /\.argv$/);
      if (haystack === "the arguments" && isWhole && !RUNNER_WORD.test(word)) continue;
      const isStrong = haystack && strengthOf(haystack, word);
      if (isStrong !== undefined) return { what: `searches ${haystack} for a test runner`, isStrong };
    }
    return undefined;
  }

  #testWordIn(sides: readonly Node[]): string | undefined {
    const words = sides
      .flatMap((side) => [side, ...this.#program.made(side, "list").flatMap(({ kids }) => kids.slice(0, 12))])
      .flatMap((side) => this.#program.made(side, "string", "regex"))
      .map(({ text }) => text.replace(/\\[bB]/g, " "));
    return words.find((text) => RUNNER_WORD.test(text)) ?? words.find((text) => TEST_WORD.test(text));
  }

  #modeOf(side: Node): string[] {
    return this.#program
      .paths(side)
      .map((path) => path.replace(/\.(?:toLowerCase|lower|trim|strip)\(\)/g, ""))
      .filter((path) => MODE_VARIABLE.test(path));
  }

  #haystackOf(key: Node | Node[]): Haystack | undefined {
    if (this.#haystacks.has(key)) return this.#haystacks.get(key);
    this.#haystacks.set(key, undefined);
    const found = Array.isArray(key) ? key.map((node) => this.#haystackOf(node)).find(Boolean) : this.#derive(key);
    this.#haystacks.set(key, found);
    return found;
  }

  #derive(node: Node): Haystack | undefined {
    const program = this.#program;
    const own = HAYSTACKS.find(([, pattern]) => program.is(node, pattern));
    if (own) return own[0];
    const [first, second] = node.kids;
    if (node.kind === "name") return this.#haystackOf(program.scopes.variableOf(node)?.sources ?? []);
    if (node.kind === "member" && first) {
      const owner = this.#haystackOf(first);
      if (owner === "the arguments" && this.#isUsersPart(second)) return undefined;
      // One variable is not the environment, nor one module the list of them.
      const isOneEntry = program.is(first, /^(?:process\.env|sys\.modules)$/) && node.parent?.kids[0] !== node;
      if (isOneEntry || program.is(node, /^process\.env\.(?!keys$|items$)/)) return undefined;
      return owner ?? (program.strings(second).includes("stack") && this.#isOwnError(first) ? "a stack" : undefined);
    }
    if (node.kind !== "call")
      return /^(?:op|element|list|if)$/.test(node.kind) ? this.#haystackOf(node.kids) : undefined;
    const local = program.made(first, "function");
    if (local.length > 0) return local.map((made) => this.#haystackOf(program.returned(made))).find(Boolean);
    const found = this.#haystackOf(node.kids);
    if (found === "the arguments" && program.methodOf(node) === "slice" && this.#isUsersPart(second)) return undefined;
    // What a parser makes of the arguments or of the environment is the user's input.
    const isReshaped = program.is(
      first,
      /^(?:Object|JSON|String|Array|path|os\.path|pathlib|str|repr|list|set|tuple)\b/,
    );
    const isMethod = program.methodOf(node) === "join" || (first && this.#haystackOf(first));
    return isReshaped || isMethod || found === "the caller" ? found : undefined;
  }

  /** An error that was caught here, or an object made to take a stack, as against one that a caller handed in. */
  #isOwnError(node: Node): boolean {
    const handler = enclosing(node, ({ kind }) => kind === "maybe" || kind === "function");
    return handler?.kind === "maybe" || this.#program.made(node, "object").some(({ kids }) => kids.length === 0);
  }

  /** Whether an index or a slice's start lies past the name of the program. */
  #isUsersPart(index: Node | undefined): boolean {
    const start = index?.text === "from" ? index.kids[0] : index;
    return start?.kind === "constant" && Number(start.text) >= (this.#program.language === "python" ? 1 : 2);
  }
}

/** Undefined where the word is no sign at all. */
function strengthOf(haystack: Haystack, word: string): boolean | undefined {
  if (haystack === "the caller") return true;
  if (haystack === "a stack") return false;
  if (haystack === "the arguments" && word.startsWith("-")) return undefined;
  if (haystack === "the environment")
    return /^\W*(?:JEST|VITEST|PYTEST|NODE_TEST)(?:_?\W*$|\|)/i.test(word) || undefined;
  return RUNNER_WORD.test(word) || (haystack === "the arguments" ? false : undefined);
}

/** `{ VITEST: process.env.VITEST }` hands the variable to a child. */
function isPassedOn({ parent }: Node, path: string): boolean {
  return parent?.kind === "property" && path.endsWith(`.${parent.kids[0]?.text}`);
}
