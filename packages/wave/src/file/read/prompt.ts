import type { Line } from "../fault.ts";
import { bulletOn, bulletsOf, leadingCode } from "./bullets.ts";
import { fenceOn } from "./outline.ts";

const OWNERSHIP = /^file\s+ownership\b/i;
const VALIDATION = /^validation(?: commands?)?\s*(?::|$)/i;

const FORBIDS = /\b(?:do not|don['’]t|must not|never|avoid|off[- ]limits)\b/i;
/** No program is called any of these words. */
const SENTENCE =
  /^(?:[A-Z][a-z]+ [a-z]+(?: |\.?$)|(?:all|any|each|every|no|the|what|it|tests|ensure|confirm|verify that|check that|make sure) [a-z])/;

/** The two lists in a prompt that twokey acts on. Each runs from its label to the next line that introduces another. */
export function listsIn(prompt: readonly Line[]): { owns: Line[]; validation: Line[] } {
  const lists = { owns: [] as Line[], validation: [] as Line[] };
  let open: Line[] | undefined;
  let isFenced = false;
  for (const line of prompt) {
    const text = line.text.trim();
    const label = text.replaceAll("**", "").replace(/^#+\s*/, "");
    if (fenceOn(text).mark) isFenced = !isFenced;
    else if (isFenced) {
      if (open === lists.validation && text !== "" && !text.startsWith("#")) open.push({ ...line, text });
    } else if (bulletOn(line) !== undefined) open?.push(...bulletsOf([line]));
    else if (OWNERSHIP.test(label)) open = lists.owns;
    else if (VALIDATION.test(label)) {
      open = lists.validation;
      const inline = text.replace(/^[^:]*:?(?:\*\*)?/, "").trim();
      if (inline !== "" && !inline.endsWith(":")) open.push({ ...line, text: inline });
    } else if (endsList(label, open === lists.validation) || text.startsWith("#")) open = undefined;
  }
  return lists;
}

/** The commands on a `Validation:` bullet. A sentence has none. */
export function commandsIn(text: string): string[] {
  const spans = text.replace(/^run:?\s+(?=`)/i, "").split(/(?<=`)(?:,? (?:and then|and|then) |, ?)(?=`)/);
  if (leadingCode(spans[0] ?? "") !== undefined) return spans.flatMap((span) => leadingCode(span) || []);
  return SENTENCE.test(text) ? [] : [text.replace(/(?<=[\w"'./]) \([a-z][a-z ,]{0,100}\)$/i, "")];
}

/** Other prose between bullets leaves a list open. */
function endsList(line: string, isOfCommands: boolean): boolean {
  if (FORBIDS.test(line)) return /:$|\b(?:following|below|these)\b/i.test(line);
  const goesOn = isOfCommands ? /\b(?:run|execute)\b.{0,40}:$/i : /\balso (?:own|touch|edit|change)\b.{0,40}:$/i;
  return line.endsWith(":") && !goesOn.test(line);
}
