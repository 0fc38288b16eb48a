import {
  type Assignment,
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word as WordNode,
} from "unbash";
import { OPEN, SLOT } from "../slots.ts";
import { ARITHMETIC, asCode, type Quoting, restrict, type Word } from "./positions.ts";
import type { SlotTable, Span } from "./slot-table.ts";

const UNCLEAR = asCode("where its quoting cannot be told");

/** Finds how the shell quotes each slot of a word. The commands of a substitution go to `readScript`. */
export class WordReader {
  readonly #table: SlotTable;
  readonly #readScript: (script: ParsedScript | undefined) => void;

  constructor(table: SlotTable, readScript: (script: ParsedScript | undefined) => void) {
    this.#table = table;
    this.#readScript = readScript;
  }

  /** With `isArgument`, a slot that is the whole word may become several words. */
  word(node: WordNode | Assignment, isArgument = true): Word {
    const word = emptyWord(node.text);
    word.all = this.#table.during(() => this.read(node, "bare", word));
    const { source } = this.#table;
    for (const { slot } of word.direct) {
      if (!slot) continue;
      if (isArgument && slot.start === node.pos && slot.end === node.end) slot.isWord = true;
      if (/[<>=[\]]/.test(source[slot.end] ?? "") || /[~[]/.test(source[slot.start - 1] ?? "")) slot.needsQuotes = true;
    }
    return word;
  }

  /** Adds a part to `word`. */
  read(node: SyntaxNode, quoting: Quoting, word: Word): void {
    const place = (how: Quoting, text: string) => {
      word.direct = word.direct.concat(this.#table.place(node, how));
      word.text += text.replace(SLOT, OPEN);
    };
    switch (node.type) {
      case "Literal":
        place(quoting, node.value);
        break;
      case "SingleQuoted":
        // In double quotes, an apostrophe in a default is ordinary.
        place(quoting === "bare" ? "single" : quoting, node.value);
        break;
      case "AnsiCQuoted":
        place("ansi", node.value);
        break;
      case "DoubleQuoted":
      case "LocaleString":
        forEachChild(node, (part) => this.read(part, "double", word));
        break;
      case "SimpleExpansion":
        word.text += "$";
        word.direct.push(this.#table.variable(node.text.slice(1)));
        if (this.#table.source[node.end] === OPEN)
          this.#table.insertions.push({ at: node.pos + 1, text: "{" }, { at: node.end, text: "}" });
        break;
      case "ParameterExpansion":
        this.#parameter(node, quoting, word);
        break;
      case "ArithmeticExpansion":
        word.text += "$";
        this.arithmetic(node);
        break;
      case "CommandExpansion":
      case "ProcessSubstitution":
        if (node.text.startsWith("$")) word.text += "$";
        if (node.text.startsWith("`")) this.#backticks(node);
        else this.#readScript(node.script);
        break;
      case "Assignment":
        word.text += `${node.name}=`;
        if (node.index) this.arithmetic(node.index);
        this.read(node.value, quoting, word);
        break;
      case "ArrayValue":
        for (const element of node.elements) {
          const index = /^\[[^\]]*\](?=\+?=)/.exec(element.text)?.[0];
          if (index) this.#integers({ pos: element.pos, end: element.pos + index.length }, index);
          word.direct = word.direct.concat(this.word(element).direct);
        }
        break;
      case "Word":
      case "Glob":
      case "BraceExpansion":
      case "ExtendedGlob":
        if (!node.parts) place(quoting, "value" in node ? node.value : node.text);
        for (const part of node.parts ?? []) this.read(part, quoting, word);
        break;
      default:
        restrict(this.#table.place(node, "literal"), UNCLEAR);
        break;
    }
  }

  /** Every name in arithmetic is a variable, whose value is read as arithmetic in turn. */
  arithmetic(node: SyntaxNode): void {
    let [text, from] = ["", node.pos];
    const skipCommands = (inner: SyntaxNode): void => {
      if (inner.type !== "CommandExpansion" && inner.type !== "ArithmeticCommandExpansion") {
        forEachChild(inner, skipCommands);
        return;
      }
      text += `${this.#table.source.slice(from, inner.pos)} `;
      from = inner.end;
      if (inner.text.startsWith("`")) this.#backticks(inner);
      else this.#readScript(inner.script);
    };
    skipCommands(node);
    this.#integers(node, text + this.#table.source.slice(from, node.end));
  }

  #integers(span: Span, text: string): void {
    const names = text.replace(SLOT, " ").match(/[A-Za-z_]\w*/g) ?? [];
    restrict([...this.#table.place(span, "bare"), ...names.map((name) => this.#table.variable(name))], ARITHMETIC);
  }

  #parameter(node: ParameterExpansionPart, quoting: Quoting, word: Word): void {
    word.text += "$";
    const inner = emptyWord(node.text);
    const found = this.#table.during(() => {
      if (node.prefix !== "#") inner.direct.push(this.#table.variable(node.parameter));
      if (node.prefix === "!") restrict(inner.direct, asCode("where the shell expects a variable's name"));
      if (node.index) this.arithmetic(node.index);
      if (node.operation?.type === "Slice") this.arithmetic(node.operation);
      else if (node.operation) forEachChild(node.operation, (operand) => this.read(operand, quoting, inner));
      this.#table.place(node, "literal");
    });
    word.direct = word.direct.concat(inner.direct);
    restrict(
      found.filter(({ slot }) => slot),
      asCode("inside a parameter expansion"),
    );
  }

  #backticks(node: Span & { text: string; script: ParsedScript | undefined }): void {
    const limit = asCode("inside backticks");
    const found = this.#table.during(() => {
      // With escapes, the inner script has positions of its own, so only its variables can be followed.
      if (node.script?.source === undefined) this.#readScript(node.script);
      else
        restrict(
          [...node.text.matchAll(/\$\{?(\w+)/g)].map(([, name = ""]) => this.#table.variable(name)),
          limit,
        );
      this.#table.place(node, "literal");
    });
    restrict(
      found.filter(({ slot }) => slot),
      limit,
    );
  }
}

export function emptyWord(raw: string): Word {
  return { raw, text: "", direct: [], all: [] };
}
