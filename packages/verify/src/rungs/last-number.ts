import { stripVTControlCharacters } from "node:util";

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";
const CLOCK = String.raw`\d{1,2}:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?(?:GMT|UTC)?[+-]\d\d:?\d\d)?`;

/** Digits that measure nothing: dates, times of day, versions and addresses, ordinals, ids, and names such as `p95`. */
const PASSED_OVER = [
  String.raw`\d{4}[-/]\d\d[-/]\d\d(?:[T ](?:${CLOCK}|\d\d:\d\dZ?))?|\d{1,2}/\d{1,2}/\d{4}`,
  String.raw`(?:\d{1,2} ${MONTH}|${MONTH} +\d{1,2},?(?: ${CLOCK}(?: [A-Z]{2,5})?)?) \d{4}\b|${CLOCK}`,
  String.raw`\d+(?:\.\d+){2,}(?::\d+)?|\d+(?:st|nd|rd|th)\b`,
  String.raw`(?!\d+e\d+\b)\d+[a-f]+\d[\da-f]{3,}\b|0x[\da-f]+`,
];
/** What stands where a result should be. An earlier number must not be taken in its place. */
const UNREADABLE = [
  String.raw`(?:NaN|nan|Infinity|[Ii]nf)\b|[:=]\s*(?:undefined|null|None|nil|N/A|n/a)\b`,
  // Minutes and seconds, and a comma that may as well be a decimal point as a separator.
  String.raw`\d+[hm]\d[\d.hms]*|\d+:\d\d(?:\.\d+)?(?!\d)|(?<![,\d])\d+(?:\.\d{3})*,\d{1,2}(?![\d,]|\.\d)`,
];
const NAME = String.raw`[\p{L}_][\p{L}\d_]*(?:(?<=\d)\.\d+|-\d+)*`;
const DIGITS = String.raw`\d{1,3}(?:[,_'\u00a0\u202f]\d{3})+(?!\d)|\d+`;
const NUMBER = String.raw`(?:(?<![\p{L}\d-])[-\u2212]\p{Sc}?)?(?:(?:${DIGITS})(?:\.\d+)?|(?<!\.)\.\d+)(?:[eE][+-]?\d+)?`;
const TOKEN = new RegExp(`${PASSED_OVER.join("|")}|(${UNREADABLE.join("|")})|${NAME}|(${NUMBER})`, "gu");

/** Follows a stream line by line, to know the last number in it. */
export class LastNumber {
  #last?: number;
  #endsInLabel = false;

  add(line: string): void {
    const text = stripVTControlCharacters(line).trimEnd();
    if (text === "") return;
    for (const [, unreadable, number] of text.matchAll(TOKEN)) {
      if (unreadable) this.#last = Number.NaN;
      if (number) this.#last = Number(number.replace("\u2212", "-").replace(/[^\d.eE+-]/g, ""));
    }
    this.#endsInLabel = /(?::|[^=]=)$/.test(text);
  }

  /** Undefined if the stream holds no number, and NaN if its last result is missing or cannot be read. */
  get value(): number | undefined {
    return this.#endsInLabel ? Number.NaN : this.#last;
  }
}
