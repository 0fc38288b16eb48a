import {
  type Command,
  forEachChild,
  type HereDoc,
  type ParsedScript,
  parse,
  type Redirection,
  type SyntaxNode,
  type TestExpression,
} from "unbash";
import { judgeCommand, judgeCondition, type Variables } from "./commands.ts";
import { ARITHMETIC, asCode, type Limit, type Occurrence, restrict, type Word } from "./positions.ts";
import { type Insertion, SlotTable } from "./slot-table.ts";
import { emptyWord, WordReader } from "./words.ts";

export interface Scan {
  occurrences: Occurrence[];
  insertions: Insertion[];
  /** False if the script has a syntax error, after which no position is certain. */
  isSound: boolean;
}

/** Finds where each slot of a bash script stands, and what a value must be to stay text there. */
export function scanShell(source: string): Scan {
  return new Scanner(source).scan();
}

class Scanner implements Variables {
  private readonly table: SlotTable;
  private readonly words: WordReader;
  private readonly assigned = new Map<string, Occurrence[]>();
  private readonly limited: Occurrence[] = ["RANDOM", "SECONDS", "OPTIND"].map((name) => ({ name, limit: ARITHMETIC }));
  private isSound = true;

  constructor(source: string) {
    this.table = new SlotTable(source);
    this.words = new WordReader(this.table, (script) => this.script(script));
  }

  scan(): Scan {
    const { source, occurrences, insertions } = this.table;
    try {
      this.script(parse(source));
    } catch (error) {
      // It is nested deeper than the stack.
      if (!(error instanceof RangeError)) throw error;
      this.isSound = false;
    }
    // The tree leaves out comments, and whatever else the parser passed over.
    for (const { slot } of this.table.place({ pos: 0, end: source.length }, "literal")) {
      if (slot && /(?:^|[\s;&|()])#/.test(source.slice(source.lastIndexOf("\n", slot.start) + 1, slot.start)))
        slot.quoting = "comment";
      else this.isSound = false;
    }
    this.followVariables();
    return { occurrences, insertions, isSound: this.isSound };
  }

  assign(name: string, occurrences: readonly Occurrence[]): void {
    const known = this.assigned.get(name) ?? [];
    for (const occurrence of occurrences) known.push(occurrence);
    this.assigned.set(name, known);
  }

  limit(name: string, limit: Limit): void {
    this.limited.push({ name, limit });
  }

  private script(script: ParsedScript | undefined): void {
    if (!script || script.errors?.length) this.isSound = false;
    if (script) this.visit(script);
  }

  /** Returns a limit for the node's standard input, if it runs that. */
  private visit(node: SyntaxNode): Limit | undefined {
    switch (node.type) {
      case "Command":
        return this.command(node);
      case "Redirected":
        return this.redirect(node.redirects, this.visit(node.command));
      case "Pipeline":
        return this.pipeline(node.commands);
      case "For":
      case "Select":
        restrict(this.words.word(node.name).all, asCode("where the shell expects a variable's name"));
        this.assign(node.name.value, node.wordlist?.flatMap((item) => this.words.word(item).direct) ?? []);
        return this.visit(node.body);
      case "Function":
        restrict(this.words.word(node.name, false).all, asCode("where the shell expects a command"));
        return void this.visit(node.body);
      case "TestCommand":
        return void judgeCondition(this.condition(node.expression), this);
      case "ArithmeticCommand":
        return void this.words.arithmetic(node);
      case "ArithmeticFor": {
        const limit = this.visit(node.body);
        this.words.arithmetic({
          type: "ArithmeticCommand",
          pos: node.pos,
          end: node.body.pos,
          expression: node.test,
          body: "",
        });
        return limit;
      }
      case "Word":
        return void this.words.word(node, false);
      default: {
        let limit: Limit | undefined;
        forEachChild(node, (child) => {
          limit = this.visit(child) ?? limit;
        });
        return limit;
      }
    }
  }

  private command({ prefix, name, args, redirects }: Command): Limit | undefined {
    const assignments = prefix.filter((item) => item.type === "Assignment");
    const words = [...assignments, ...(name ? [name] : []), ...args].map((node) => this.words.word(node));
    const limit = judgeCommand(words, this);
    // A program may well quote what it is given, and these do not.
    const writesInvocation =
      /^(?:cat|echo|printf)$/.test(name?.value ?? "") &&
      redirects.some((one) => one.type === "Redirect" && /spawn\.ya?ml$/.test(one.target?.value ?? ""));
    if (!writesInvocation) return this.redirect(redirects, limit);
    const yaml: Limit = { rule: "yaml", where: "in the YAML of a spawn.yml" };
    for (const { all } of words.slice(assignments.length)) restrict(all, yaml);
    return this.redirect(redirects, yaml);
  }

  /** Whatever the commands before one are given may be in what they print to it. */
  private pipeline(commands: readonly SyntaxNode[]): Limit | undefined {
    let from = this.table.occurrences.length;
    const limits = commands.map((command) => {
      const upTo = this.table.occurrences.length;
      const limit = this.visit(command);
      if (!limit) return undefined;
      restrict(this.table.occurrences.slice(from, upTo), limit);
      from = upTo;
      return limit;
    });
    return limits.find(Boolean);
  }

  /** `limit` is for what these feed to the command. */
  private redirect(redirects: readonly Redirection[], limit: Limit | undefined): Limit | undefined {
    for (const one of redirects) {
      const found = this.table.during(() => {
        if (one.type === "HereDoc") this.heredoc(one);
        else if (one.target) this.words.word(one.target, false);
      });
      if (one.operator.endsWith("&")) restrict(found, asCode("after `>&`"));
      else if (limit && (one.type !== "Redirect" || one.target?.text.startsWith("<("))) restrict(found, limit);
    }
    return limit;
  }

  private heredoc({ delimiter, body, closing, operator }: HereDoc): void {
    if (!closing) this.isSound = false;
    if (!delimiter) return;
    restrict(this.table.place(delimiter, "literal"), { rule: "never", where: "in the delimiter of a here-document" });
    const text = emptyWord(body.text);
    for (const part of body.parts ?? []) this.words.read(part, "heredoc", text);
    const rest = body.parts ? [] : this.table.place(body, delimiter.quoted ? "literal" : "heredoc");
    const heredoc = { delimiter: delimiter.value, stripsTabs: operator === "<<-" };
    for (const { slot } of [...text.direct, ...rest]) if (slot) slot.heredoc = heredoc;
  }

  /** The operands and operators between `[[` and `]]`. */
  private condition(node: TestExpression): Word[] {
    const operator = (text: string): Word => ({ ...emptyWord(text), text });
    switch (node.type) {
      case "TestUnary":
        return [operator(node.operator), this.words.word(node.operand)];
      case "TestBinary":
        return [this.words.word(node.left), operator(node.operator), this.words.word(node.right)];
      case "TestLogical":
        return node.operands.flatMap((operand) => this.condition(operand));
      case "TestNot":
        return this.condition(node.operand);
      case "TestGroup":
        return this.condition(node.expression);
    }
  }

  /** A value that is put in a variable is limited as that variable's uses are. */
  private followVariables(): void {
    const uses = this.limited.concat(this.table.occurrences.filter(({ slot, limit }) => !slot && limit));
    const followed = new Set<string>();
    for (const { name, limit } of uses) {
      if (!limit || followed.has(`${limit.rule} ${name}`)) continue;
      followed.add(`${limit.rule} ${name}`);
      const sources = this.assigned.get(name) ?? [];
      restrict(sources, { ...limit, where: `in the variable ${name}, which is used ${limit.where}` });
      for (const source of sources) if (!source.slot) uses.push({ name: source.name, limit });
    }
  }
}
