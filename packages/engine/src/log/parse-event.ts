import { RunEvent } from "@twokey/core";
import * as z from "zod";

/** Compiling a schema takes as long as this many parses by it, so the events of an ordinary run are not worth it. */
const COMPILED_FROM = 300;
export const UNCOMPILED = { jitless: true };

const parsers = new Map<unknown, { uses: number; schema: z.ZodType<RunEvent> }>();

/** `RunEvent.safeParse`, which gets quicker for each type of event that keeps coming. */
export function parseEvent(json: unknown): RunEvent | undefined {
  const type = typeof json === "object" && json !== null && "type" in json ? json.type : undefined;
  const parser = parsers.get(type) ?? parserFor(type);
  if (!parser) return undefined;
  parser.uses += 1;
  if (parser.uses === COMPILED_FROM) parser.schema = z.compile(parser.schema);
  return parser.schema.safeParse(json, parser.uses < COMPILED_FROM ? UNCOMPILED : undefined).data;
}

function parserFor(type: unknown): { uses: number; schema: z.ZodType<RunEvent> } | undefined {
  const schema = RunEvent.options.find(({ shape }) => shape.type.values.has(type as never));
  if (schema) parsers.set(type, { uses: 0, schema });
  return parsers.get(type);
}
