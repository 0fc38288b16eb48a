import { UsageError } from "@twokey/core";
import { MOST_CANDIDATES } from "@twokey/core/internal";
import {
  ATTEMPTED,
  anyOf,
  BUILD,
  DESCRIBES,
  MEND,
  NUMBER_WORDS,
  OTHER_WORK,
  REPORTS,
  SYMPTOM,
  TOPIC,
  UNFINISHED,
} from "./delegation-words.ts";

// A goal that is wrongly cut is frozen into the contract, so the less a clause is set off, the more is asked of the rest.

export interface Delegation {
  /** The text without the clause; empty if there was nothing else. */
  text: string;
  candidates: number;
  /** The words that were taken out, as they were written. */
  clause: string;
}

const DEFAULT_CANDIDATES = 3;

/** A clause is looked for only this near to either end, which bounds the cost of backtracking. */
const WINDOW = 200;

const pattern = (source: string) => new RegExp(source.replaceAll(" ", String.raw`[^\S\r\n]+`), "i");
const word = (words: string) => pattern(String.raw`\b${words}\b`);

const COUNT = `(?<count>0*[1-9]\\d*|${NUMBER_WORDS.join("|")})`;
const PARALLEL = anyOf("parallel, concurrent");
const ATTEMPTS = anyOf("attempts?, candidates?, tries");
const SOME = anyOf("multiple, several, some, a few");
const CREW = `(?:${COUNT} |${SOME} )?(?:(?:${PARALLEL} )?sub(?:[-‐‑]| )?agents?|parallel ${ATTEMPTS}|${ATTEMPTS}(?= in parallel))`;
const ASKS = anyOf(
  `use, work with, delegate(?: it| this)? to, try(?: it| again)?(?: with| using)?, do (?:it|this) with`,
);
/** These are also the steps that bring out a bug. */
const STARTS = anyOf("spawn, launch, run, make");
const MEANS = anyOf("using, with, working with, across");
const COURTESY = `(?:${anyOf("and, then, please, also, now, in parallel")},? ){0,3}`;
const AFTERWORD = `(?:,? ${anyOf("in parallel, for this(?: task)?, please")}){0,2}`;
const CLAUSE = `(?<clause>(?:(?<asks>${ASKS})|(?<starts>${STARTS})|(?<means>${MEANS})) ${CREW}${AFTERWORD})`;

/** Every clause has one of these words. Most goals have none, and are spared compiling the patterns below. */
const NAMES_A_CREW = /agent|attempt|candidate|tries/i;
const WHOLE = pattern(String.raw`^\(?${COURTESY}${CLAUSE}\)?[.!]*$`);
const LEADING = pattern(
  String.raw`^\(?${COURTESY}${CLAUSE}(?:(?<stop>[.!)]+\s|(?: )?[\r\n])|(?<link>,? (?:to|and then|and|then)\s)|(?<pause>[,;:]\s| [-–—]+\s))`,
);
const TRAILING = pattern(
  String.raw`(?:(?<bracket>\()|(?<pause>[,;—]\s*|\s[-–]+ )|(?<=\s))(?<courtesy>${COURTESY})${CLAUSE}(?<close>\.?\))?(?<stop>[.!]*)$`,
);

const OPENS_WITH_WORK = pattern(String.raw`^(?:please )?(?:${MEND}|${BUILD}|${OTHER_WORK})\s(?!${REPORTS}\b)`);
const OPENS_WITH_MENDING = pattern(`^(?:please )?${MEND} \\S`);
const OPENS_WITH_BUILDING = pattern(`^(?:please )?(?:${BUILD} \\S|make .* pass$)`);
const OPENS_WITH_SETTING = pattern(String.raw`^${anyOf("to, on, at, in, for, during, under, upon, otherwise")}\b`);
const GIVES_A_SUBJECT = pattern(String.raw`\b(?:make|have|get) (?!.*\b(?:pass|green)$)|\bto \w`);
/** What "using subagents" would describe: "add a test using", "fix the app crashing using". */
const ENDS_AS_SUBJECT = pattern(
  String.raw`(?:^(?:add|write|create) .*\b(?:test|example|demo|benchmark)s?|\b(?:crash|fail|hang)ing)$`,
);
const ENDS_WITH_CHECK = word(`${anyOf("tests?, suite, build, lint, CI")}$`);
const ENDS_UNFINISHED = pattern(String.raw`(?:\b${UNFINISHED}|\b(?:e\.g|i\.e|vs)\.|:)$`);
const HAS_ATTEMPTS = word(ATTEMPTED);
const [HAS_DESCRIPTION, HAS_SYMPTOM, HAS_TOPIC] = [word(DESCRIBES), word(SYMPTOM), word(TOPIC)];

type Parts = Partial<Record<string, string>>;
type Reading = { parts: Parts; text: string };

/**
 * Reads a request for competing attempts at the start or the end of a goal or a note, such as "use 4 subagents".
 * Throws a `UsageError` only if it asks for too many.
 */
export function readDelegation(given: string): Delegation | undefined {
  const text = given.trim();
  if (!NAMES_A_CREW.test(text)) return undefined;
  const reading = whole(text) ?? trailing(text) ?? leading(text);
  if (!reading) return undefined;
  const { clause = "", count } = reading.parts;
  const candidates = count ? NUMBER_WORDS.indexOf(count.toLowerCase()) + 1 || Number(count) : DEFAULT_CANDIDATES;
  if (candidates > MOST_CANDIDATES)
    throw new UsageError(`"${clause}" asks for too many candidates; the limit is ${MOST_CANDIDATES}`);
  return { text: reading.text, candidates, clause };
}

function whole(text: string): Reading | undefined {
  const parts = partsOf(text.length <= WINDOW ? WHOLE.exec(text) : null);
  return parts && { parts, text: "" };
}

function leading(text: string): Reading | undefined {
  const match = LEADING.exec(text.slice(0, WINDOW));
  const parts = partsOf(match);
  if (!match || !parts) return undefined;
  const rest = text.slice(match[0].length).trimStart();
  const opening = rest.slice(0, WINDOW);
  const isWork = OPENS_WITH_WORK.test(opening);
  const isSentence = parts.stop !== undefined && (parts.stop.trim() !== "" || /^[\p{Lu}#*-]/u.test(opening));
  if (parts.starts) {
    const isPurpose = parts.stop !== undefined || /to\s$/i.test(parts.link ?? "");
    if (!isPurpose || !isWork) return undefined;
  } else if (!isWork && !(parts.asks && isSentence)) return undefined;
  // "use subagents to make the scheduler faster" may say how the scheduler is to work.
  if (parts.link && !parts.count && HAS_TOPIC.test(opening.split(/[.\n]/, 1)[0] ?? "")) return undefined;
  return { parts, text: rest };
}

function trailing(text: string): Reading | undefined {
  const start = Math.max(0, text.length - WINDOW);
  const match = TRAILING.exec(text.slice(start));
  const parts = partsOf(match);
  if (!match || !parts || Boolean(parts.bracket) !== Boolean(parts.close)) return undefined;
  const before = text.slice(0, start + match.index);
  const rest = before.trimEnd();
  const sentence = lastSentence(rest);
  const isListItem = /[\r\n][^\S\r\n]*-/.test(before.slice(rest.length) + (parts.pause ?? ""));
  if (isListItem || isInQuotes(rest) || !isDirective(parts, sentence, before.slice(rest.length))) return undefined;
  if (!parts.asks && /\brepro|\bsteps\b/i.test(rest)) return undefined;
  return { parts, text: /[.!?]$/.test(rest) ? rest : rest + (parts.stop ?? "") };
}

/** Whether a trailing clause speaks to twokey, given the sentence before it and the space between them. */
function isDirective(parts: Parts, sentence: string, gap: string): boolean {
  const end = sentence.slice(-WINDOW);
  const isNewLine = /[\r\n]/.test(gap);
  const isInListOrCode =
    /^\s*(?:[-*+>#]+|\d+[.)])?$/.test(sentence) || /[\r\n](?: {4}|\t)\s*$/.test(gap.slice(-WINDOW));
  if (isInListOrCode || ENDS_UNFINISHED.test(end)) return false;

  const isOwnSentence = /[.!?]["'”’)`]?$/.test(end) || (isNewLine && (/\n\s*\n/.test(gap) || startsUpper(parts)));
  const isNextStep = /and|then/i.test(parts.courtesy ?? "");
  if (isOwnSentence) return parts.asks !== undefined || (parts.count !== undefined && !isNextStep);
  if (parts.asks && (parts.bracket || /please/i.test(parts.courtesy ?? ""))) return true;
  // The "when" of "fix the crash when saving, use 4 subagents" belongs to the crash.
  const isCounted = parts.asks !== undefined && parts.count !== undefined && !sentence.includes(",");
  if (isCounted && parts.pause && !parts.courtesy && OPENS_WITH_MENDING.test(sentence) && !HAS_TOPIC.test(sentence))
    return true;
  if (HAS_DESCRIPTION.test(sentence) || OPENS_WITH_SETTING.test(sentence)) return false;
  if (parts.means) return isMeansOfWork(parts, sentence);
  const isSetOff = parts.pause !== undefined || parts.bracket !== undefined || isNewLine;
  const isPlainWork = OPENS_WITH_WORK.test(sentence) && !HAS_TOPIC.test(sentence) && !hasOwnSubject(sentence);
  // "refactor the importer and use subagents" may say what the importer is to become.
  if (isNextStep) return isPlainWork && (parts.count !== undefined || OPENS_WITH_MENDING.test(sentence));
  const isAside = parts.asks !== undefined && !isNewLine && !sentence.includes(",") && !HAS_TOPIC.test(sentence);
  return isSetOff && (isPlainWork || isCounted || isAside);
}

/** "fix the test with 4 subagents" names a means; "build a pool with 4 subagents" names a part. */
function isMeansOfWork({ means = "", count, clause = "", pause, bracket }: Parts, sentence: string): boolean {
  const isUsing = /using|working/i.test(means);
  if (ENDS_AS_SUBJECT.test(sentence.slice(-WINDOW))) return false;
  // Few products make "parallel attempts", and a goal about one that does says what it attempts.
  if (isUsing && count !== undefined && /attempt/i.test(clause) && OPENS_WITH_WORK.test(sentence))
    return !HAS_ATTEMPTS.test(sentence);
  if (HAS_TOPIC.test(sentence) || hasOwnSubject(sentence)) return false;
  const isSymptom = HAS_SYMPTOM.test(sentence) && !ENDS_WITH_CHECK.test(sentence);
  const isPlain = count !== undefined && (isUsing || pause !== undefined || bracket !== undefined);
  if (OPENS_WITH_MENDING.test(sentence)) return isPlain || ((isUsing || count !== undefined) && !isSymptom);
  const isNewThingOfAgents = /agent/i.test(clause) && /\ban?\s/i.test(sentence);
  return isPlain && OPENS_WITH_BUILDING.test(sentence) && !isNewThingOfAgents;
}

/** In "make the app start and use subagents" and "update it to load and use subagents", the app is what uses them. */
function hasOwnSubject(sentence: string): boolean {
  return GIVES_A_SUBJECT.test(sentence.slice(-WINDOW));
}

/** Without a number, only the plural "subagents" is a request, and nobody "makes" subagents for a run. */
function partsOf(match: RegExpExecArray | null): Parts | undefined {
  const parts: Parts | undefined = match?.groups;
  const clause = parts?.clause ?? "";
  if (/^make.*agent/i.test(clause)) return undefined;
  return parts?.count !== undefined || /agents/i.test(clause) ? parts : undefined;
}

function startsUpper({ courtesy, clause = "" }: Parts): boolean {
  return /^[A-Z]/.test(courtesy || clause);
}

/** A line break ends a sentence only before a capital, a list mark or a blank line, since prose may be wrapped. */
function lastSentence(text: string): string {
  return (text.split(/(?<!e\.g|i\.e|(?:^|\n)\d{1,3})[.!?]\s(?=.)|\n(?=[\r\nA-Z*+>#\d-])/).at(-1) ?? "").trimStart();
}

function isInQuotes(text: string): boolean {
  const count = (mark: string) => text.split(mark).length - 1;
  return count("`") % 2 === 1 || count('"') % 2 === 1 || count("“") > count("”");
}
