import { MOST_CANDIDATES } from "@twokey/core/internal";
import * as z from "zod";
import { CONFIG_KEYS, CONFIG_VERSION } from "./config.ts";
import { optionOf } from "./table.ts";
import { REPEATABLE, VALUES, type ValueKind } from "./values.ts";

const scalar = z.union([z.string().regex(/\S/), z.number(), z.boolean()]);
const oneOrMany = z.union([scalar, z.array(scalar)]);
const pairs = z.union([scalar, z.array(scalar), z.record(z.string(), scalar)]);
const quotedCount = z.string().regex(/^0*[1-9]\d*$/);

/** How a value may be written in a file, where that is narrower or wider than any text. */
const WRITTEN: Partial<Record<ValueKind, z.ZodType>> = {
  switch: z.union([z.boolean(), z.enum(["true", "false", "yes", "no", "on", "off"])]),
  count: z.union([z.int().min(1), quotedCount]),
  candidates: z.union([z.int().min(1).max(MOST_CANDIDATES), quotedCount]),
  tokens: z.union([z.number().positive(), z.string().regex(/^\d[\d,_]*(\.\d+)?[kmbKMB]?$/)]),
  usd: z.union([z.number().positive(), z.string().regex(/^\$?\d*\.?\d+$/)]),
  duration: z.string().regex(/^(\d+(\.\d+)? ?(ms|[smhdSMHD]) ?)+$/),
  plugins: pairs,
  roles: pairs,
};

/** The words that a kind of value is limited to, if it is. */
export function choicesOf(kind: ValueKind): string[] | undefined {
  const schema: z.ZodType = VALUES[kind].schema;
  const read = schema instanceof z.ZodPipe ? schema.out : schema;
  return read instanceof z.ZodEnum ? read.options.map(String) : undefined;
}

/** The JSON Schema of `twokey.yml`, for editors. */
export function configSchema(): object {
  const keys = CONFIG_KEYS.map((name) => {
    const { kind, help, default: fallback } = optionOf(name);
    const choices = choicesOf(kind);
    const value = WRITTEN[kind] ?? (choices ? z.enum(choices) : REPEATABLE.includes(kind) ? oneOrMany : scalar);
    return [name, value.nullish().describe(fallback ? `${help} (default: ${fallback})` : help)];
  });
  const config = z.strictObject({
    $schema: z.string().optional(),
    version: z.literal([CONFIG_VERSION, String(CONFIG_VERSION)]).optional(),
    ...Object.fromEntries(keys),
  });
  return z.toJSONSchema(config.meta({ title: "twokey.yml" }), { target: "draft-7" });
}
