// A placeholder becomes a slot before anything is parsed: its name between two code points that Unicode keeps out of
// text. So a template's structure is settled before any value is seen, and a value is never read as a template.

export const OPEN = "\ufdd0";
export const CLOSE = "\ufdd1";

/** A parameter's value. It is undefined for an optional one that was left out. */
export type Value = string | readonly string[] | undefined;
export type Lookup = (name: string) => Value;

export const SLOT = /\ufdd0([^\ufdd1]*)\ufdd1/g;

/** `\{{name}}` is the literal text `{{name}}`. */
export function mask(text: string): string {
  return text.replace(/\\\\|\\?\{\{(\w+)\}\}/g, (whole, name?: string) => {
    if (name === undefined) return whole;
    return whole.startsWith("\\") ? whole.slice(1) : OPEN + name + CLOSE;
  });
}

export function unmask(text: string): string {
  return text.replace(SLOT, "{{$1}}");
}

export function hasSlot(text: string): boolean {
  return text.includes(OPEN);
}

export function slotNames(text: string): string[] {
  return [...text.matchAll(SLOT)].map(([, name = ""]) => name);
}

/** The name of the slot that is the whole of the text. */
export function loneSlot(text: string): string | undefined {
  return /^\ufdd0([^\ufdd1]*)\ufdd1$/.exec(text)?.[1];
}

export function prose(value: Value): string {
  return typeof value === "object" ? value.join(", ") : (value ?? "");
}

export function fillProse(text: string, lookup: Lookup): string {
  return text.replace(SLOT, (_, name: string) => prose(lookup(name)));
}
