import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader, Stream } from "../reports/reader.ts";
import { JUnitDocument } from "./document.ts";

const START = /^(?:<\?xml [^>]*> *)?<testsuites?(?:[ >]|$)/;
// The parser holds an unclosed comment or attribute whole, so a document cannot go on for ever.
const MAX_LENGTH = 32 * 1024 * 1024;
const COST_OF_A_LINE = 64;

/** JUnit XML that a runner wrote to its output instead of a file. */
export const junitOutput: Format = { runner: "junit", cue: START, read: (ledger) => new JUnitOutputReader(ledger) };

class JUnitOutputReader implements Reader {
  readonly #ledger: Ledger;
  #document: JUnitDocument | undefined;
  #length = 0;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  line(text: string, stream: Stream): boolean {
    if (stream !== "stdout" || (!this.#document && !START.test(text))) return false;
    // Reports rarely end with a newline, so `cat` joins the next thing onto the last line.
    for (const piece of text.split(/(?<=<\/testsuites?>)/)) this.#write(piece);
    this.#document?.write("\n");
    return true;
  }

  end(): void {
    this.#document?.close();
    this.#document = undefined;
    this.#length = 0;
  }

  #write(piece: string): void {
    if (!this.#document && !START.test(piece)) return;
    this.#document ??= new JUnitDocument(this.#ledger);
    this.#length += piece.length + COST_OF_A_LINE;
    if (!this.#document.write(piece) || this.#length > MAX_LENGTH) this.end();
  }
}
