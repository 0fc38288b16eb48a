/** One program with its arguments, as far as they can be known without running anything. */
export interface ShellCommand {
  /**
   * Without quotes. A substitution becomes `$_`. A variable that the script has set to plain text becomes that text,
   * a loop's variable becomes a glob for all its values, and any other stays as written.
   */
  words: string[];
  /** Files that are read through `<`. */
  inputs: string[];
  /** Its output is piped, captured or saved, so something else decides what the output means. */
  isObserved: boolean;
  /** A number for each subshell that it runs in, the outermost first. A `cd` holds only within its own. */
  subshells: number[];
}

const KEYWORDS = new Set(["if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}", "time"]);
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)/s;
const VARIABLE = /(\w+)|\{(\w+)\}/y;
/** These pass output along without judging it. */
const RELAYS = new Set(["tee", "cat", "head", "tail", "less", "ts"]);
const OPERATOR = /&&|\|\||\|&?|;;?|\d?(?:<<-?|[<>]&[\d-]?|>>|<|>)|&>>?|[&\n()]/y;
const DEEPEST_NESTING = 20;
const LONGEST_VALUE = 1000;

/** The simple commands in a shell script. This is a survey, not a shell: what it cannot follow, it passes over. */
export function parseShell(script: string): ShellCommand[] {
  const scanner = new Scanner(script);
  scanner.scanUntil(undefined, 0);
  return scanner.commands.filter(({ words }) => words.length > 0);
}

export function quoteForShell(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

class Scanner {
  readonly commands: ShellCommand[] = [];
  readonly #text: string;
  readonly #variables = new Map<string, string>();
  #subshells: number[] = [];
  #at = 0;

  constructor(text: string) {
    this.#text = text.replaceAll("\r\n", "\n");
  }

  scanUntil(closer: string | undefined, depth: number): void {
    let command = this.#begin(depth > 0);
    let feeder: ShellCommand | undefined;
    let heredoc: string | undefined;
    while (this.#skipBlanks()) {
      if (this.#text[this.#at] === closer) break;
      const operator = this.#operator();
      if (operator === undefined) {
        const word = this.#word(closer, depth);
        if (command.words.length === 0 && (KEYWORDS.has(word) || this.#assign(word))) continue;
        if (command.words.length === 0 && feeder && !RELAYS.has(word)) feeder.isObserved = true;
        command.words.push(word);
      } else if (/[<>]/.test(operator)) {
        const target = /&[\d-]$/.test(operator) || !this.#skipBlanks() ? "" : this.#word(closer, depth);
        if (operator.startsWith("<<")) heredoc = target || undefined;
        else if (operator === "<") command.inputs.push(target);
        else if (/^1?>>?$/.test(operator) && !/^\/dev\/|\.log$/.test(target)) command.isObserved = true;
      } else {
        if (operator === "\n" && heredoc !== undefined) this.#skipHeredoc(heredoc);
        if (operator === "\n") heredoc = undefined;
        const [first, name, , ...values] = command.words;
        if (first === "for") this.#assign(`${name}=${values.length > 1 ? `{${values}}` : (values[0] ?? "$@")}`);
        if (operator === "(") this.#subshells = [...this.#subshells, this.#at].slice(-DEEPEST_NESTING);
        if (operator === ")") this.#subshells = this.#subshells.slice(0, -1);
        feeder = /^\|&?$/.test(operator) ? command : undefined;
        command = this.#begin(depth > 0);
      }
    }
    this.#at += 1;
  }

  #begin(isObserved: boolean): ShellCommand {
    const command = { words: [], inputs: [], isObserved, subshells: this.#subshells };
    this.commands.push(command);
    return command;
  }

  /** Notes the word if it is an assignment, and says whether it was. */
  #assign(word: string): boolean {
    const [, name, value = ""] = ASSIGNMENT.exec(word) ?? [];
    if (name === undefined) return false;
    if (value.includes("$") || value.length > LONGEST_VALUE) this.#variables.delete(name);
    else this.#variables.set(name, value);
    return true;
  }

  /** What follows a dollar sign. */
  #variable(): string {
    VARIABLE.lastIndex = this.#at;
    const [spelling = "", bare, braced] = VARIABLE.exec(this.#text) ?? [];
    this.#at += spelling.length;
    return this.#variables.get(bare ?? braced ?? "") ?? `$${spelling}`;
  }

  #operator(): string | undefined {
    OPERATOR.lastIndex = this.#at;
    const operator = OPERATOR.exec(this.#text)?.[0];
    this.#at += operator?.length ?? 0;
    return operator;
  }

  #word(closer: string | undefined, depth: number): string {
    let word = "";
    let quote: string | undefined;
    for (let char = this.#text[this.#at]; char !== undefined; char = this.#text[this.#at]) {
      if (!quote && (char === closer || " \t\n;&|<>()".includes(char))) break;
      this.#at += 1;
      const opensSubstitution = char === "`" || (char === "$" && this.#text[this.#at] === "(");
      if (char === quote) quote = undefined;
      else if (quote === "'") word += char;
      else if (char === "\\") word += this.#text[this.#at++]?.replace("\n", "") ?? "";
      else if (!quote && (char === "'" || char === '"')) quote = char;
      else if (opensSubstitution && depth < DEEPEST_NESTING) {
        if (char === "$") this.#at += 1;
        const outer = this.#subshells;
        this.#subshells = [...outer, this.#at];
        this.scanUntil(char === "`" ? "`" : ")", depth + 1);
        this.#subshells = outer;
        word += "$_";
      } else word += char === "$" ? this.#variable() : char;
    }
    return word;
  }

  /** Passes over spaces and comments, and says whether any text is left. */
  #skipBlanks(): boolean {
    for (;;) {
      const char = this.#text[this.#at];
      if (char === " " || char === "\t") this.#at += 1;
      else if (this.#text.startsWith("\\\n", this.#at)) this.#at += 2;
      else if (char === "#") this.#at = this.#endOfLine();
      else return char !== undefined;
    }
  }

  #skipHeredoc(delimiter: string): void {
    let line: string | undefined;
    while (line !== delimiter && this.#at < this.#text.length) {
      const end = this.#endOfLine();
      line = this.#text.slice(this.#at, end).trim();
      this.#at = end + 1;
    }
  }

  #endOfLine(): number {
    const end = this.#text.indexOf("\n", this.#at);
    return end === -1 ? this.#text.length : end;
  }
}
