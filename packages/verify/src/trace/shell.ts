import {
  type ArrayValue,
  type Command,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";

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

type Position = Pick<ShellCommand, "isObserved" | "subshells">;

/** These pass output along without judging it. */
const RELAYS = new Set(["tee", "cat", "head", "tail", "less", "ts"]);
const LONGEST_VALUE = 1000;

/** The simple commands in a shell script. This is a survey, not a shell: what it cannot follow, it passes over. */
export function parseShell(script: string): ShellCommand[] {
  const survey = new Survey();
  try {
    survey.visit(parse(script.replaceAll("\r\n", "\n")), { isObserved: false, subshells: [] });
  } catch (error) {
    // The rest is nested deeper than the stack.
    if (!(error instanceof RangeError)) throw error;
  }
  return survey.commands.filter(({ words }) => words.length > 0);
}

class Survey {
  readonly commands: ShellCommand[] = [];
  readonly #variables = new Map<string, string>();
  #subshells = 0;

  visit(node: SyntaxNode, at: Position): void {
    const descend = (position: Position) => forEachChild(node, (child) => this.visit(child, position));
    switch (node.type) {
      case "Command":
        this.#command(node, at);
        break;
      case "Pipeline":
        for (const [index, command] of node.commands.entries()) {
          const next = node.commands[index + 1];
          const isJudged = next !== undefined && !(next.type === "Command" && RELAYS.has(next.name?.value ?? ""));
          this.visit(command, { ...at, isObserved: at.isObserved || isJudged });
        }
        break;
      case "For": {
        const values = node.wordlist?.map((word) => this.#text(word)) ?? [];
        this.commands.push({ ...at, words: ["for", node.name.value, "in", ...values], inputs: [] });
        this.#assign(node.name.value, values.length > 1 ? `{${values}}` : (values[0] ?? "$@"));
        descend(at);
        break;
      }
      case "Subshell":
      case "ProcessSubstitution":
        descend({ ...at, subshells: [...at.subshells, ++this.#subshells] });
        break;
      case "CommandExpansion":
        descend({ isObserved: true, subshells: [...at.subshells, ++this.#subshells] });
        break;
      default:
        descend(at);
        break;
    }
  }

  #command(node: Command, at: Position): void {
    for (const item of node.prefix) if (item.type === "Assignment") this.#assign(item.name, this.#text(item.value));
    const words = [...(node.name ? [node.name] : []), ...node.args].map((word) =>
      word.type === "Word" ? this.#text(word) : `${word.name}=${this.#text(word.value)}`,
    );
    this.commands.push({
      words,
      inputs: node.redirects.flatMap((one) => (one.operator === "<" && one.target ? this.#text(one.target) : [])),
      isObserved: at.isObserved || node.redirects.some(savesOutput),
      subshells: at.subshells,
    });
    forEachChild(node, (child) => this.visit(child, at));
  }

  #assign(name: string, value: string): void {
    if (value.includes("$") || value.length > LONGEST_VALUE) this.#variables.delete(name);
    else this.#variables.set(name, value);
  }

  #text(node: Word | WordPart | ArrayValue): string {
    switch (node.type) {
      case "Word":
        return node.parts?.map((part) => this.#text(part)).join("") ?? node.value;
      case "DoubleQuoted":
      case "LocaleString":
        return node.parts.map((part) => this.#text(part)).join("");
      case "SimpleExpansion":
      case "ParameterExpansion":
        return this.#variables.get(node.text.replace(/^\$\{?|\}$/g, "")) ?? node.text;
      case "Literal":
      case "Glob":
      case "SingleQuoted":
      case "AnsiCQuoted":
        return node.value;
      case "BraceExpansion":
      case "ExtendedGlob":
        return node.text;
      default:
        return "$_";
    }
  }
}

function savesOutput(redirect: Redirection): boolean {
  if (redirect.operator !== ">" && redirect.operator !== ">>") return false;
  const { descriptor, target } = redirect;
  const isStdout = !descriptor || (descriptor.type === "FileDescriptor" && descriptor.value === 1);
  return isStdout && !/^\/dev\/|\.log$/.test(target?.value ?? "");
}
