import { CLOSE, SLOT } from "../slots.ts";
import type { Occurrence, Quoting } from "./positions.ts";

/** A change to the script's own text that keeps a value from joining what comes before it. */
export interface Insertion {
  at: number;
  text: string;
}

export interface Span {
  pos: number;
  end: number;
}

/** The slots and variables of a script, as a walk of its syntax tree comes to them. */
export class SlotTable {
  readonly source: string;
  readonly occurrences: Occurrence[] = [];
  readonly insertions: Insertion[] = [];
  readonly #placed = new Set<number>();

  constructor(source: string) {
    this.source = source;
  }

  /** Gives this quoting to each slot in the span that has none yet. */
  place({ pos, end }: Span, quoting: Quoting): Occurrence[] {
    const found = [...this.source.slice(pos, end).matchAll(SLOT)].flatMap(({ 0: text, 1: name = "", index }) => {
      const start = pos + index;
      if (this.#placed.has(start)) return [];
      this.#placed.add(start);
      this.#separate(pos, start, quoting);
      return { name, slot: { start, end: start + text.length, quoting } };
    });
    for (const occurrence of found) this.occurrences.push(occurrence);
    return found;
  }

  variable(name: string): Occurrence {
    const occurrence = { name };
    this.occurrences.push(occurrence);
    return occurrence;
  }

  /** What `read` comes to, at any depth. */
  during(read: () => void): Occurrence[] {
    const first = this.occurrences.length;
    read();
    return this.occurrences.slice(first);
  }

  /** A backslash or a dollar sign would take the value's first character for its own, as would an escape like `\x4`. */
  #separate(pos: number, start: number, quoting: Quoting): void {
    if (!["bare", "double", "heredoc", "ansi"].includes(quoting)) return;
    const from = Math.max(pos, this.source.lastIndexOf(CLOSE, start) + 1);
    const tokens = quoting === "ansi" ? /\\(?:[xuU][\da-fA-F]{0,8}|[0-7]{1,3}|.)|./gs : /\\.|./gs;
    const last = this.source.slice(from, start).match(tokens)?.at(-1) ?? "";
    if (last === "\\") this.insertions.push({ at: start, text: "\\" });
    else if (quoting !== "ansi" && last === "$") this.insertions.push({ at: start - 1, text: "\\" });
    else if (quoting === "ansi" && /^\\[xuU0-7]/.test(last)) this.insertions.push({ at: start, text: "'$'" });
  }
}
