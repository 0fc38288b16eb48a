import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader } from "../reports/reader.ts";
import { TapDocument } from "./tap-document.ts";

/** The Test Anything Protocol, as written by node:test, tape, bats, node-tap and shell scripts. */
export const tap: Format = {
  runner: "tap",
  cue: /^(?:TAP version \d|(?:not )?ok\b|1\.\.\d)/,
  read: (ledger) => new TapReader(ledger),
};

const VERSION = /^TAP version \d+$/;
const PLAN = /^1\.\.(\d+) *(?:#|$)/;
const FIRST_POINT = /^(?:not )?ok (?:1(?: |$)|- )/;
const NUMBERED_POINT = /^(?:not )?ok \d/;

/** Finds where each document starts and ends. The version line is optional, and the plan may come first or last. */
class TapReader implements Reader {
  readonly #ledger: Ledger;
  #document: TapDocument | undefined;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  line(text: string): boolean {
    if (this.#document?.continuesYaml(text)) return true;
    if (VERSION.test(text)) {
      this.end();
      this.#document = new TapDocument(this.#ledger, { versioned: true });
      return true;
    }

    const planned = PLAN.exec(text)?.[1];
    const startsAnother = planned ? this.#document?.hasPlan : this.#document?.complete && FIRST_POINT.test(text);
    if (startsAnother) this.end();
    if (planned || FIRST_POINT.test(text)) this.#document ??= new TapDocument(this.#ledger, { versioned: false });

    const document = this.#document;
    if (!document) return false;
    if (planned) document.plan(Number(planned));
    else if (document.complete && !NUMBERED_POINT.test(text)) this.end();
    else document.line(text);
    // A complete document lingers, for the YAML block of its last point and for points beyond its plan.
    return this.#document?.recognised ?? false;
  }

  end(): void {
    this.#document?.close();
    this.#document = undefined;
  }
}
