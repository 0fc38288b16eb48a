import type { Ledger } from "../reports/ledger.ts";
import type { TestStatus } from "../reports/report.ts";
import type { Tally } from "../reports/tally.ts";
import { clip } from "../reports/text.ts";
import { namesTestFile } from "./js-files.ts";

const POINT = /^((?: {4}){0,32})(not )?ok(?: (\d+))?(?:$| (- )?(.*))/;
const SUBTEST = /^((?: {4}){0,32})# Subtest: (.*)/;
const CLOSING_BRACE = /^(?: {4}){0,32}\}$/;
const DIRECTIVE = /(?:^| )# *(?:(skip\w*|todo)\b|time ?=|in \d+ ?ms$)/i;

interface Point {
  status: TestStatus;
  depth: number;
  name: string;
  kind: "test" | "suite" | "file";
}

/** One TAP document, from its first line to its last point. */
export class TapDocument {
  readonly #ledger: Ledger;
  readonly #tally: Tally;
  readonly #versioned: boolean;
  #planned: number | undefined;
  #points = 0;
  #numbered = false;
  /** The announced subtests that enclose the current line, outermost first. */
  readonly #open: string[] = [];
  #lastDepth = 0;
  #braced = false;
  #cutShort = false;
  /** A point waits here, since only the YAML block below it says whether it is a test. */
  #point: Point | undefined;
  #yamlIndent: string | undefined;
  /** tape names a test in a comment. Its points are assertions, worded differently when they fail. */
  #tapeTest: { name: string; status?: TestStatus } | undefined;
  #isTape = false;

  constructor(ledger: Ledger, { versioned }: { versioned: boolean }) {
    this.#ledger = ledger;
    this.#tally = ledger.tally();
    this.#versioned = versioned;
  }

  get hasPlan(): boolean {
    return this.#planned !== undefined;
  }

  get complete(): boolean {
    return this.#points === this.#planned && this.#open.length === 0;
  }

  /** Any script may print `ok 1` or `1..3`. It takes both, or a version line, to make TAP. */
  get recognised(): boolean {
    return this.#versioned || (this.hasPlan && this.#points > 0);
  }

  plan(points: number): void {
    this.#planned = points;
  }

  /** Takes the line if it belongs to a point's YAML block, where anything at all may be quoted. */
  continuesYaml(text: string): boolean {
    const point = this.#point;
    if (!point) return false;
    if (this.#yamlIndent === undefined) {
      this.#yamlIndent = /^( {1,200})---$/.exec(text)?.[1];
      return this.#yamlIndent !== undefined;
    }
    const field = text.startsWith(this.#yamlIndent) ? text.slice(this.#yamlIndent.length) : undefined;
    if (field === "type: 'suite'") point.kind = "suite";
    if (field?.startsWith("exitCode: ") && point.depth === 0 && point.kind === "test") point.kind = "file";
    if (field === "..." || (field === undefined && text !== "")) this.#yamlIndent = undefined;
    return field !== undefined || text === "";
  }

  line(text: string): void {
    const point = POINT.exec(text);
    if (point) {
      this.#readPoint(point);
      return;
    }
    const [, indent = "", subtest] = SUBTEST.exec(text) ?? [];
    if (subtest !== undefined) this.#announce(indent.length / 4, unescaped(subtest));
    else if (CLOSING_BRACE.test(text)) this.#closeBrace((text.length - 1) / 4);
    else if (text.startsWith("Bail out!")) this.#cutShort = true;
    else if (text.startsWith("# ") && this.#versioned) {
      this.#recordTapeTest();
      this.#tapeTest = { name: clip(text.slice(2)) };
    }
  }

  close(): void {
    this.#recordPoint();
    // tape does not catch what a test throws: the process ends in that test, before the plan.
    if (this.#tapeTest && this.#isTape && !this.hasPlan) this.#tapeTest.status = "failed";
    this.#recordTapeTest();
    const finished = this.complete && !this.#cutShort && this.#lastDepth === 0;
    if (this.recognised) this.#ledger.enter(this.#tally, { finished });
  }

  #announce(depth: number, name: string): void {
    if (depth > this.#open.length) return;
    this.#recordPoint();
    // A subtest ends with its own point, unless its file exited halfway.
    this.#cutShort ||= depth < this.#lastDepth;
    this.#open.splice(depth, Infinity, name);
  }

  #closeBrace(depth: number): void {
    if (depth !== this.#open.length - 1 || !this.#braced) return;
    this.#recordPoint();
    this.#open.pop();
    this.#lastDepth = depth;
  }

  #readPoint([, indent = "", not, number, dash, description = ""]: RegExpExecArray): void {
    const depth = indent.length / 4;
    if (depth > this.#open.length) return;
    // A point that is out of sequence, and that nothing announced, is something that a test printed.
    if (this.#open.length === 0 && number && Number(number) !== this.#points + 1) return;
    if (!number && (this.#numbered || !(dash || this.hasPlan))) return;
    this.#numbered ||= number !== undefined;
    this.#recordPoint();
    if (depth === 0) this.#points++;

    const directive = DIRECTIVE.exec(description);
    const status = directive?.[1] ? "skipped" : not ? "failed" : "passed";
    const name = unescaped(description.slice(0, directive?.index));
    if (directive && description.endsWith(" {")) {
      // vitest puts a suite's point before its tests, and braces around them.
      this.#open.splice(depth, Infinity, name);
      this.#braced = true;
      return;
    }
    const hasChildren = depth < this.#lastDepth;
    // A script that runs each file and gives it one point has nothing finer to report.
    const byNode = this.#open[depth] === name || (this.#versioned && name.startsWith("/"));
    this.#lastDepth = depth;
    this.#open.length = depth;

    const isFile = depth === 0 && byNode && namesTestFile(name, this.#ledger.names);
    this.#point = { status, depth, name, kind: !isFile ? "test" : hasChildren ? "suite" : "file" };
    if (this.#tapeTest && !dash) {
      this.#isTape = true;
      this.#tapeTest.status = worse(this.#tapeTest.status ?? "skipped", status);
      this.#point.kind = "suite";
    }
  }

  #recordPoint(): void {
    const point = this.#point;
    this.#point = undefined;
    if (point?.kind === "file") this.#tally.silentFile(point.status === "failed" ? "unloaded" : "empty", point.name);
    if (point?.kind !== "test") return;
    const path = [...this.#open.slice(0, point.depth), point.name];
    // node-tap and Node 18 nest each file's tests under its path.
    const file = point.depth > 0 && namesTestFile(path[0] ?? "", this.#ledger.names) ? path.shift() : undefined;
    this.#tally.test(point.status, path, { file });
  }

  #recordTapeTest(): void {
    if (this.#tapeTest?.status) this.#tally.test(this.#tapeTest.status, [this.#tapeTest.name]);
  }
}

function unescaped(name: string): string {
  return clip(name.trim().replace(/\\([\\#])/g, "$1"));
}

function worse(a: TestStatus, b: TestStatus): TestStatus {
  return a === "failed" || b === "skipped" ? a : b;
}
