import type { Ledger } from "./ledger.ts";

export type Stream = "stdout" | "stderr";

/** How one kind of runner's output is recognised and read. */
export interface Format {
  runner: string;
  /** The lines that may wake the reader. It starts with `^` and has no flags, because all cues are joined into one. */
  cue: RegExp;
  /** Its cue matches ordinary lines, so it is kept apart, and a flood of those is not offered to every reader. */
  isLastResort?: true;
  read(ledger: Ledger): Reader;
}

/** Never throws, and takes time linear in the length of a line. */
export interface Reader {
  /**
   * Returns true to claim the line. No other reader sees a claimed line, and the next one on its stream comes here
   * first, cue or not. That keeps what a test prints from being taken for the report of another runner.
   */
  line(text: string, stream: Stream): boolean;
  end(): void;
}
