import { CLOSE, OPEN } from "../slots.ts";
import { ARITHMETIC, asCode, type Limit, type Quoting, restrict, type Site, type Word } from "./positions.ts";

const MOST_DEPTH = 50;

/** A change to the script's own text that keeps a value from joining what comes before it. */
export interface Insertion {
  at: number;
  text: string;
}

/** Reads bash's words: quotes and expansions. The commands inside them are left to `commands`. */
export abstract class WordScanner {
  readonly sites: Site[] = [];
  readonly insertions: Insertion[] = [];
  /** False once something is left open, after which no position is certain. */
  isSound = true;
  protected readonly source: string;
  protected at = 0;
  protected end: number;
  private depth = 0;

  constructor(source: string) {
    this.source = source;
    this.end = source.length;
  }

  /** Reads up to the end or, if `isNested`, past the `)` that closes them. */
  protected abstract commands(isNested: boolean): void;

  protected peek(ahead = 0): string {
    return this.at + ahead < this.end ? (this.source[this.at + ahead] ?? "") : "";
  }

  /** Consumes what a sticky pattern matches here. */
  protected take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.source)?.[0];
    if (text === undefined || this.at + text.length > this.end) return undefined;
    this.at += text.length;
    return text;
  }

  protected nested(read: () => void): void {
    this.depth += 1;
    if (this.depth <= MOST_DEPTH) read();
    else this.giveUp();
    this.depth -= 1;
  }

  protected within(end: number, read: () => void): void {
    const outer = this.end;
    this.end = end;
    this.nested(read);
    this.end = outer;
    this.at = end;
  }

  protected slot(quoting: Quoting, word?: Word): void {
    const start = this.at;
    this.at = this.source.indexOf(CLOSE, start) + 1 || this.end;
    const site = { name: this.source.slice(start + 1, this.at - 1), slot: { start, end: this.at, quoting } };
    this.sites.push(site);
    if (!word) return;
    word.direct.push(site);
    word.text += OPEN;
  }

  /** Text in which nothing but a slot is special. */
  protected verbatim(end: number, quoting: Quoting, word?: Word): void {
    while (this.at < end) {
      if (this.peek() === OPEN) this.slot(quoting, word);
      else this.copy(word);
    }
  }

  protected word(): Word {
    const [start, first] = [this.at, this.sites.length];
    const word = emptyWord();
    if (this.take(/[<>]\(/y)) this.nested(() => this.commands(true));
    else if (this.take(/(?:[A-Za-z_]\w*)?\[(?=[^\]\n]{0,200}\]\+?=)/y)) this.arithmetic("[", "]");
    for (let next = this.peek(); next !== ""; next = this.peek()) {
      if (next === "(" && /[=@?*+!]/.test(this.source[this.at - 1] ?? "") && this.at > start) this.group(word);
      else if (/[ \t\n;&|()<>]/.test(next)) break;
      else this.part(word, "bare");
    }
    word.raw = this.source.slice(start, this.at);
    word.all = this.sites.slice(first);
    for (const { slot } of word.direct) {
      if (slot?.start === start && slot.end === this.at) slot.isWord = true;
      if (slot && /[<>=[\]]/.test(this.source[slot.end] ?? "")) slot.needsQuotes = true;
      if (slot && /[~[]/.test(this.source[slot.start - 1] ?? "")) slot.needsQuotes = true;
    }
    return word;
  }

  /** One character, quoted stretch or expansion. */
  protected part(word: Word, quoting: "bare" | "double" | "heredoc"): void {
    const next = this.peek();
    if (next === OPEN) this.slot(quoting, word);
    else if (next === "\\") this.escape(word);
    else if (next === "$") this.nested(() => this.dollar(word, quoting));
    else if (next === "`") this.backticks();
    else if (next === "'" && quoting === "bare") this.single(word);
    else if (next === '"' && quoting === "bare") this.double(word);
    else this.copy(word);
  }

  /** Reads past the bracket that closes one that is open. */
  protected arithmetic(open: string, close: string): void {
    const word = emptyWord();
    for (let depth = 1; depth > 0; ) {
      const next = this.peek();
      if (next === "") return void this.giveUp();
      depth += next === open ? 1 : next === close ? -1 : 0;
      const name = this.take(/[A-Za-z_]\w*/y);
      if (name) this.variable(name, word);
      else this.part(word, "bare");
    }
    restrict(word.direct, ARITHMETIC);
  }

  protected giveUp(): void {
    this.isSound = false;
    this.verbatim(this.end, "literal");
  }

  private copy(word?: Word): void {
    if (word) word.text += this.peek();
    this.at += 1;
  }

  private escape(word: Word): void {
    this.at += 1;
    if (this.peek() === OPEN) this.insertions.push({ at: this.at, text: "\\" });
    else if (this.peek() === "\n") this.at += 1;
    else if (this.peek() !== "") this.copy(word);
  }

  private single(word: Word): void {
    const close = this.source.indexOf("'", this.at + 1);
    if (close < 0 || close >= this.end) return void this.giveUp();
    this.at += 1;
    this.verbatim(close, "single", word);
    this.at += 1;
  }

  private double(word: Word): void {
    this.at += 1;
    while (this.peek() !== '"' && this.peek() !== "") this.part(word, "double");
    this.close();
  }

  private ansi(word: Word): void {
    while (this.peek() !== "'" && this.peek() !== "") {
      // An escape such as \x4 would take the value's first character for its own.
      if (this.take(/\\(?:[xuU][\da-fA-F]{0,8}|[0-7]{1,3})(?=\ufdd0)/y))
        this.insertions.push({ at: this.at, text: "'$'" });
      if (this.peek() === OPEN) this.slot("ansi", word);
      else if (this.peek() === "\\") this.escape(word);
      else this.copy(word);
    }
    this.close();
  }

  private close(): void {
    if (this.peek() === "") this.isSound = false;
    else this.at += 1;
  }

  /** The items of an array, or an extended glob. */
  private group(word: Word): void {
    const isArray = this.source[this.at - 1] === "=";
    this.at += 1;
    this.nested(() => {
      while (this.peek() !== ")" && this.peek() !== "") {
        if (this.take(/[ \t\n;&|(]|[<>](?!\()/y)) continue;
        if (isArray && this.peek() === "#") this.comment();
        else for (const site of this.word().direct) word.direct.push(site);
      }
    });
    this.close();
  }

  protected comment(): void {
    this.verbatim(this.lineEnd(), "comment");
  }

  protected lineEnd(): number {
    const newline = this.source.indexOf("\n", this.at);
    return newline < 0 ? this.end : Math.min(newline, this.end);
  }

  private backticks(): void {
    const first = this.sites.length;
    let close = this.at + 1;
    while (close < this.end && this.source[close] !== "`") close += this.source[close] === "\\" ? 2 : 1;
    if (close >= this.end) return void this.giveUp();
    this.at += 1;
    this.within(close, () => this.commands(false));
    this.at += 1;
    this.limitSlotsFrom(first, asCode("inside backticks"));
  }

  private dollar(word: Word, quoting: Quoting): void {
    const start = this.at;
    word.text += "$";
    this.at += 1;
    if (this.peek() === OPEN) this.insertions.push({ at: start, text: "\\" });
    else if (quoting === "bare" && this.take(/'/y)) this.ansi(word);
    else if (this.take(/\((?=\()/y)) this.arithmetic("(", ")");
    else if (this.take(/\(/y)) this.commands(true);
    else if (this.take(/\[/y)) this.arithmetic("[", "]");
    else if (this.take(/\{/y)) this.braces(word, quoting);
    else {
      const name = this.take(/[A-Za-z_]\w*|[$#?!@*\d-]/y);
      if (name) this.variable(name, word);
      if (name && this.peek() === OPEN) this.insertions.push({ at: start + 1, text: "{" }, { at: this.at, text: "}" });
    }
  }

  private braces(word: Word, quoting: Quoting): void {
    const first = this.sites.length;
    const sign = this.take(/[#!]/y);
    const name = this.take(/\w+/y);
    if (name && sign !== "#") this.variable(name, word);
    if (sign === "!") restrict(this.sites.slice(first), asCode("where the shell expects a variable's name"));
    if (this.take(/\[/y)) this.arithmetic("[", "]");
    if (this.take(/:(?![-=?+])/y)) this.arithmetic("{", "}");
    else {
      // In double quotes, an apostrophe in a default is ordinary.
      while (this.peek() !== "}" && this.peek() !== "")
        this.part(word, quoting !== "bare" && this.peek() !== '"' ? "double" : "bare");
      this.close();
    }
    this.limitSlotsFrom(first, asCode("inside a parameter expansion"));
  }

  private limitSlotsFrom(first: number, limit: Limit): void {
    restrict(
      this.sites.slice(first).filter(({ slot }) => slot),
      limit,
    );
  }

  private variable(name: string, word: Word): void {
    const site = { name };
    this.sites.push(site);
    word.direct.push(site);
  }
}

export function emptyWord(): Word {
  return { raw: "", text: "", direct: [], all: [] };
}
