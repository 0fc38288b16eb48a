import { SaxesParser, type SaxesTagPlain } from "saxes";
import type { Ledger } from "../reports/ledger.ts";
import type { Tally } from "../reports/tally.ts";
import { CaseRecorder, type TestCase } from "./cases.ts";

const MAX_DEPTH = 64;

// Runners copy a test's output into the report as it came, colours included. XML 1.1 at least allows those escaped.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const FORBIDDEN = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;
const OPTIONS = { xmlns: false, defaultXMLVersion: "1.1", forceXMLVersion: true } as const;

/** One JUnit XML document, parsed as it arrives. */
export class JUnitDocument {
  readonly #ledger: Ledger;
  readonly #tally: Tally;
  readonly #parser = new SaxesParser(OPTIONS);
  readonly #open: SaxesTagPlain[] = [];
  #state: "prologue" | "reading" | "complete" | "malformed" = "prologue";
  #case: TestCase | undefined;
  readonly #cases: CaseRecorder;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#tally = ledger.tally();
    this.#cases = new CaseRecorder(this.#tally, ledger.names);
    this.#parser.on("opentag", (tag) => this.#openTag(tag));
    this.#parser.on("closetag", (tag) => this.#closeTag(tag));
  }

  /** Returns whether it wants more, which it does not once it is complete or malformed. */
  write(xml: string): boolean {
    try {
      this.#parser.write(xml.replace(FORBIDDEN, ""));
      return this.#state !== "complete";
    } catch {
      if (this.#state !== "prologue") this.#state = "malformed";
      return false;
    }
  }

  close(): void {
    if (this.#state !== "prologue") this.#ledger.enter(this.#tally, { finished: this.#state === "complete" });
  }

  #openTag(tag: SaxesTagPlain): void {
    if (this.#state === "prologue" && !/^testsuites?$/.test(tag.name)) throw new Error("not a JUnit report");
    if (this.#open.length === MAX_DEPTH) throw new Error("nested too deeply");
    this.#state = "reading";

    const { name = "", classname, file, message = "" } = tag.attributes;
    if (tag.name === "testcase") {
      const suites = this.#open.filter((open) => open.name === "testsuite").map((suite) => suite.attributes);
      this.#case = {
        suites: suites.map((suite) => suite.name ?? ""),
        classname,
        name,
        file: file ?? suites.at(-1)?.file,
        status: "passed",
        message: "",
      };
    } else if (this.#case && tag.name === "skipped") {
      Object.assign(this.#case, { status: "skipped", message });
    } else if (this.#case?.status === "passed" && (tag.name === "failure" || tag.name === "error")) {
      Object.assign(this.#case, { status: "failed", message });
    }
    this.#open.push(tag);
  }

  #closeTag(tag: SaxesTagPlain): void {
    this.#open.pop();
    if (tag.name === "testcase" && this.#case) {
      this.#cases.record(this.#case);
      this.#case = undefined;
    }
    if (this.#open.length === 0) this.#state = "complete";
  }
}
