import { isAssignment, judgeCommand, judgeCondition, KEYWORD, type Variables } from "./commands.ts";
import { ARITHMETIC, asCode, type Heredoc, type Limit, restrict, type Site, type Word } from "./positions.ts";
import { emptyWord, type Insertion, WordScanner } from "./words.ts";

export interface Scan {
  /** In the order of the text. */
  sites: Site[];
  insertions: Insertion[];
  isSound: boolean;
}

/** A simple command as far as it has been read, and what the commands before it in its pipeline may pass on. */
interface Pending {
  words: Word[];
  input: { limit?: Limit }[];
  writesInvocation: boolean;
}

/** Deeper groups are covered by those around them, which keeps the scan linear. */
const MOST_GROUPS = 8;
const REDIRECTION = /(?:\d{1,4}|&)?(?:<<<|<<-?|>>|[<>]&|>\||<>|[<>](?!\())/y;

/** Finds where each slot of a bash script stands, in one pass. */
export function scanShell(source: string): Scan {
  return new Scanner(source).scan();
}

class Scanner extends WordScanner implements Variables {
  private readonly assigned = new Map<string, Site[]>();
  private readonly limited: Site[] = ["RANDOM", "SECONDS", "OPTIND"].map((name) => ({ name, limit: ARITHMETIC }));
  /** Their text starts on the next line. */
  private awaited: Heredoc[] = [];

  scan(): Scan {
    this.commands(false);
    this.followVariables();
    return { sites: this.sites, insertions: this.insertions, isSound: this.isSound && this.awaited.length === 0 };
  }

  assign(name: string, sites: readonly Site[]): void {
    const known = this.assigned.get(name) ?? [];
    for (const site of sites) known.push(site);
    this.assigned.set(name, known);
  }

  limit(name: string, limit: Limit): void {
    this.limited.push({ name, limit });
  }

  protected commands(isNested: boolean): void {
    const outerHeredocs = this.awaited;
    this.awaited = [];
    /** What a `)` would close: a subshell, or a pattern of a `case`. */
    const open: ("subshell" | "case")[] = [];
    /** Where the sites of each open group or loop start. All of them may be in what it prints. */
    const groups: number[] = [];
    const closeGroup = () => {
      const first = groups.pop();
      if (groups.length < MOST_GROUPS)
        for (const site of this.sites.slice(first ?? this.sites.length)) pending.input.push(site);
    };
    let pending = nothingPending();
    let isPattern = false;
    let isContinued = false;
    let isClosed = !isNested;
    const finish = (isPiped = false) => {
      if (!isPattern) this.judge(pending);
      isContinued = isPiped;
      pending = isPiped ? { ...pending, words: [] } : nothingPending();
    };
    while (this.peek() !== "") {
      if (this.take(/[ \t]+|\\\n/y)) continue;
      const redirection = this.take(REDIRECTION);
      if (redirection) this.redirect(redirection, pending);
      else if (this.peek() === "#") this.comment();
      else if (this.take(/\n/y)) {
        if (!isContinued || pending.words.length > 0) finish();
        for (const heredoc of this.awaited.splice(0)) this.heredoc(heredoc);
      } else if (this.take(/;;&?|;&/y)) {
        finish();
        isPattern = open.at(-1) === "case";
      } else if (this.take(/&&|\|\||[;&]/y)) finish();
      else if (this.take(/\|&?/y)) finish(true);
      else if (this.take(/\(/y)) {
        finish(isContinued);
        if (this.peek() === "(") this.nested(() => this.arithmetic("(", ")"));
        else if (!isPattern) {
          open.push("subshell");
          groups.push(this.sites.length);
        }
      } else if (this.take(/\)/y)) {
        finish();
        if (isPattern) isPattern = false;
        else if (open.pop() === undefined) {
          isClosed = isNested;
          if (isNested) break;
        } else closeGroup();
      } else {
        const word = this.word();
        const [first] = pending.words;
        if (!first && /^(?:\{|if|for|while|until)$/.test(word.raw)) groups.push(this.sites.length);
        if (!first && /^(?:\}|fi|done)$/.test(word.raw)) closeGroup();
        if (word.raw === "in" && first?.raw === "case" && pending.words.length === 2) {
          for (const { slot } of pending.words[1]?.direct ?? []) if (slot) slot.isWord = false;
          open.push("case");
          isPattern = true;
          finish();
        } else if (!first && word.raw === "esac" && open.at(-1) === "case") {
          open.pop();
          isPattern = false;
        } else if (isPattern) keepWhole(word);
        else if (!first && word.raw === "[[") this.condition();
        else if (first?.raw === "function" && word.raw === "{") finish();
        else if (first || !KEYWORD.test(word.raw) || /^(?:case|for|select|function)$/.test(word.raw))
          pending.words.push(word);
      }
    }
    finish();
    if (!isClosed || open.length > 0 || this.awaited.length > 0) this.isSound = false;
    this.awaited = outerHeredocs;
  }

  private judge({ words, input, writesInvocation }: Pending): void {
    const limit = judgeCommand(words, this);
    if (limit) restrict(input.splice(0), limit);
    for (const { raw, all } of words) if (!isAssignment(raw)) for (const site of all) input.push(site);
    // A program may well quote what it is given, and these do not.
    if (writesInvocation && /^(?:cat|echo|printf)$/.test(words[0]?.text ?? ""))
      restrict(input.splice(0), { rule: "yaml", where: "in the YAML of a spawn.yml" });
  }

  private redirect(operator: string, pending: Pending): void {
    this.take(/[ \t]+/y);
    const word = this.word();
    keepWhole(word);
    if (operator.endsWith("&")) restrict(word.all, asCode("after `>&`"));
    else if (operator.endsWith("<<<") || word.raw.startsWith("<("))
      for (const site of word.all) pending.input.push(site);
    else if (operator.includes("<<")) {
      restrict(word.all, { rule: "never", where: "in the delimiter of a here-document" });
      const heredoc: Heredoc = {
        delimiter: word.text,
        isQuoted: /['"\\]/.test(word.raw),
        stripsTabs: operator.endsWith("-"),
      };
      for (const list of [this.awaited, pending.input]) list.push(heredoc);
    } else if (/spawn\.ya?ml$/.test(word.text)) pending.writesInvocation = true;
  }

  private condition(): void {
    const words: Word[] = [];
    while (words.at(-1)?.raw !== "]]") {
      if (this.peek() === "") return void this.giveUp();
      if (!this.take(/[ \t\n;&|()<>]+|\\\n/y)) words.push(this.word());
    }
    judgeCondition(words, this);
  }

  private heredoc(heredoc: Heredoc): void {
    const [start, first] = [this.at, this.sites.length];
    for (let isContinued = false; this.at < this.end; this.at = this.lineEnd() + 1) {
      const line = this.source.slice(this.at, this.lineEnd());
      if (!isContinued && (heredoc.stripsTabs ? line.replace(/^\t+/, "") : line) === heredoc.delimiter) break;
      isContinued = !heredoc.isQuoted && line.replaceAll("\\\\", "").endsWith("\\");
    }
    if (this.at >= this.end) this.isSound = false;
    const end = Math.min(this.at, this.end);
    const text = emptyWord();
    this.at = start;
    this.within(end, () => {
      if (heredoc.isQuoted) this.verbatim(end, "literal", text);
      while (this.peek() !== "") this.part(text, "heredoc");
    });
    this.at = Math.min(this.lineEnd() + 1, this.end);
    for (const { slot } of text.direct) if (slot) slot.heredoc = heredoc;
    if (heredoc.limit) restrict(this.sites.slice(first), heredoc.limit);
  }

  /** A value that is put in a variable is limited as that variable's uses are. */
  private followVariables(): void {
    const uses = this.limited.concat(this.sites.filter(({ slot, limit }) => !slot && limit));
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

function nothingPending(): Pending {
  return { words: [], input: [], writesInvocation: false };
}

function keepWhole({ direct }: Word): void {
  for (const { slot } of direct) if (slot) slot.isWord = false;
}
