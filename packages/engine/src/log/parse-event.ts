import { RunEvent } from "@twokey/core";
import * as z from "zod";

/** Compiling a schema takes as long as this many parses by it, so the events of an ordinary run are not worth it. */
const COMPILED_FROM = 300;
export const UNCOMPILED = { jitless: true };

interface Parser {
  type: string;
  schema: z.ZodType<RunEvent>;
  uses: number;
}

const parsers = new Map<unknown, Parser>();

/** `RunEvent.safeParse`, which gets quicker for each type of event that keeps coming. */
export function parseEvent(json: unknown): RunEvent | undefined {
  if (typeof json !== "object" || json === null || !("type" in json)) return undefined;
  const parser = parsers.get(json.type) ?? parserFor(json.type);
  if (!parser) return undefined;
  // The same text, but V8 tells this string from the reducer's other cases without reading it.
  json.type = parser.type;
  parser.uses += 1;
  if (parser.uses === COMPILED_FROM) parser.schema = z.compile(parser.schema);
  return parser.schema.safeParse(json, parser.uses < COMPILED_FROM ? UNCOMPILED : undefined).data;
}

function parserFor(given: unknown): Parser | undefined {
  for (const schema of RunEvent.options) {
    for (const type of schema.shape.type.values) if (type === given) parsers.set(type, { type, schema, uses: 0 });
  }
  return parsers.get(given);
}
