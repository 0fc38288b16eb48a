import type { Line } from "../fault.ts";
import { bulletOn, bulletsOf, leadingCode } from "./bullets.ts";
import { fenceOn } from "./outline.ts";

const OWNERSHIP = /^file\s+ownership\b/i;
const VALIDATION = /^validation(?: commands?)?\s*(?::|$)/i;

/** The two lists in a prompt that twokey acts on. Each runs from its label to the next line that ends in a colon. */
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
    } else if (label.endsWith(":") || text.startsWith("#")) open = undefined;
  }
  return lists;
}

/** The command on a `Validation:` bullet. A sentence has none. */
export function commandIn(text: string): string | undefined {
  const code = leadingCode(text.replace(/^run:?\s+(?=`)/i, ""));
  if (code !== undefined) return code || undefined;
  return /^[A-Z][a-z]+ [a-z]+(?: |\.?$)/.test(text) ? undefined : text;
}
