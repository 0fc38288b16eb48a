import { nearestOf } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import type { CostTable } from "@twokey/core/internal";
import * as z from "zod";
import { readTextFile } from "./text-file.ts";
import { readYamlEntries, requireVersion, type YamlEntry } from "./yaml-file.ts";

const EXAMPLE = "my-model: { input: 3, output: 15 }";
const KINDS = ["input", "output", "cacheRead", "cacheWrite", "default"] as const;
const Price = z
  .string()
  .regex(/^\$?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d{1,2})?$/i)
  .transform((text) => Number(text.replace("$", "")));

export async function readCostTable(file: string): Promise<CostTable> {
  return parseCostTable(await readTextFile(file), file);
}

/** Reads US dollars per million tokens, by model: one price for all tokens, or one for each kind. */
export function parseCostTable(text: string, file: string): CostTable {
  const rows = requireVersion(readYamlEntries(text, file, EXAMPLE), 1);
  if (rows.length === 0) throw new UsageError(`${file} has no prices; write lines such as "${EXAMPLE}"`);
  return Object.fromEntries(rows.map((row) => [row.key, pricesOf(row)]));
}

function pricesOf({ key: model, value, place }: YamlEntry): CostTable[string] {
  const fault = (what: string) => new UsageError(`${place}: ${model}: ${what}`);
  const prices: Partial<Record<(typeof KINDS)[number], number>> = {};
  for (const [typed, text] of Object.entries(
    z.record(z.string(), z.unknown()).safeParse(value).data ?? { default: value },
  )) {
    const kind = KINDS.find((name) => name.toLowerCase() === typed.toLowerCase().replace(/[-_ ]/g, ""));
    if (!kind) {
      const guess = nearestOf(typed, KINDS);
      throw fault(
        `"${typed}" is not a kind of token; ${guess ? `did you mean ${guess}?` : `there are ${KINDS.join(", ")}`}`,
      );
    }
    const { data } = Price.safeParse(text);
    if (data === undefined)
      throw fault(`${JSON.stringify(text ?? "")} is not a price; give US dollars per million tokens, such as 2.50`);
    prices[kind] = data;
  }
  const { input = prices.default, output = prices.default } = prices;
  if (input === undefined || output === undefined)
    throw fault(`it has no ${input === undefined ? "input" : "output"} price; add one`);
  const cache = prices.default ?? input;
  return { input, output, cacheRead: prices.cacheRead ?? cache, cacheWrite: prices.cacheWrite ?? cache };
}
