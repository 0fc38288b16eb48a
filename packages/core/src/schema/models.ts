import type { AgentSpec } from "./settings.ts";

/** A model's name without what one agent adds and another leaves out: its provider, date and context size. */
export function plainModelName(name: string): string {
  return name
    .toLowerCase()
    .replace(/^custom:|^.*\//, "")
    .replace(/\[\w+\]$/, "")
    .replace(/[-@]20\d\d-?\d\d-?\d\d$|-latest$/, "")
    .replaceAll(".", "-");
}

/** Where neither agent names its model, the same program at the same address is taken to run the same one. */
export function isSameModel(a: AgentSpec, b: AgentSpec): boolean {
  if (a.model !== undefined && b.model !== undefined) return plainModelName(a.model) === plainModelName(b.model);
  return a.model === b.model && a.harness === b.harness && a.command === b.command && a.baseUrl === b.baseUrl;
}
