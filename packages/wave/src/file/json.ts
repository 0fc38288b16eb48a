import { parseYaml } from "@twokey/contract";
import type { ParsedYaml } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { excessOfJson } from "@twokey/core/internal";
import { isNode } from "yaml";
import type * as z from "zod";
import { fault, type Place } from "./fault.ts";

export type Keys = readonly PropertyKey[];

/** A JSON file's value, and where in the file each part of it is. A null is a key that was left out. */
export function readJson<Value>(
  schema: z.ZodType<Value>,
  text: string,
  file: string,
): { value: Value; placeOf(keys: Keys): Place } {
  const excess = excessOfJson(text);
  if (excess) throw fault({ file, line: excess.line }, `${excess.message}; check that it is the right file`);
  let parsed: Partial<ParsedYaml> | undefined;
  const placeOf = (keys: Keys): Place => {
    parsed ??= positionsIn(text);
    const node = parsed.document?.getIn(keys, true);
    if (isNode(node) && parsed.lineAt) return { file, line: parsed.lineAt(node.range?.[0]) };
    return keys.length === 0 ? { file, line: 1 } : placeOf(keys.slice(0, -1));
  };
  let given: unknown;
  try {
    given = JSON.parse(text.replace(/^\uFEFF/, ""), (_, value: unknown) => value ?? undefined);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const [, offset] = /position (\d+)/.exec(cause) ?? [];
    const line = offset === undefined ? "" : `:${text.slice(0, Number(offset)).split("\n").length}`;
    throw new UsageError(`${file}${line}: this is not JSON (${cause}); mend it`);
  }
  const result = schema.safeParse(given);
  if (result.success) return { value: result.data, placeOf };
  const { path = [], message = "" } = result.error.issues[0] ?? {};
  throw fault(placeOf(path), `${path.join(".") || "the file"} is not valid: ${message}`);
}

/** Only a YAML parser keeps positions, and JSON is YAML, but for a key that is there twice. */
function positionsIn(text: string): Partial<ParsedYaml> {
  try {
    return parseYaml(text);
  } catch {
    return {};
  }
}
