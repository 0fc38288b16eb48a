/** One program with its arguments, as far as they can be known without running anything. */
export interface ShellCommand {
  /** Without quotes. A variable stays as written, and a substitution becomes `$_`. */
  words: string[];
  /** Files that are read through `<`. */
  inputs: string[];
  /** Its output is piped, captured or saved, so something else decides what the output means. */
  isObserved: boolean;
}

const KEYWORDS = new Set(["if", "then", "elif", "else", "fi", "while", "until", "do", "done", "!", "{", "}", "time"]);
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
/** These pass output along without judging it. */
const RELAYS = new Set(["tee", "cat", "head", "tail", "less", "ts"]);
const OPERATOR = /&&|\|\||\|&?|;;?|\d?(?:<<-?|[<>]&[\d-]?|>>|<|>)|&>>?|[&\n()]/y;
const DEEPEST_NESTING = 20;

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
        if (command.words.length === 0 && (KEYWORDS.has(word) || ASSIGNMENT.test(word))) continue;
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
        feeder = /^\|&?$/.test(operator) ? command : undefined;
        command = this.#begin(depth > 0);
      }
    }
    this.#at += 1;
  }

  #begin(isObserved: boolean): ShellCommand {
    const command = { words: [], inputs: [], isObserved };
    this.commands.push(command);
    return command;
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
        this.scanUntil(char === "`" ? "`" : ")", depth + 1);
        word += "$_";
      } else word += char;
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
