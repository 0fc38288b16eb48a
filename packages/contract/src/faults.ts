import { UsageError } from "@twokey/core";
import * as z from "zod";
import { CHECK_SOURCES } from "./source.ts";
import { didYouMean } from "./text/suggest.ts";

export type KeyPath = readonly PropertyKey[];

type Noun = "contract" | "plan" | "verification set";

/** What is wrong with a contract or a plan, and where in it. A caller that has the file turns `keys` into a line. */
export class SourceFault extends UsageError {
  readonly keys: KeyPath;

  constructor(keys: KeyPath, message: string) {
    super(message);
    this.keys = keys;
  }
}

/** Throws a `SourceFault` for the first thing that is wrong. */
export function parseSource<Source>(schema: z.ZodType<Source>, given: unknown, noun: Noun): Source {
  const { data } = schema.safeParse(given);
  if (data) return data;
  throw faultIn(schema, given, [], noun) ?? new SourceFault([], `it is not a ${noun}`);
}

/** Follows the value down the schema, since zod's own account of a union lists every branch that it might have been. */
function faultIn(schema: z.core.$ZodType, value: unknown, keys: KeyPath, noun: Noun): SourceFault | undefined {
  const issue = z.safeParse(schema, value).error?.issues[0];
  if (!issue) return undefined;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodReadonly)
    return faultIn(schema.unwrap(), value, keys, noun);
  if (schema instanceof z.ZodUnion) return faultInUnion(schema, value, keys, noun);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    const index = Number(issue.path[0]);
    return faultIn(schema.element, value[index], [...keys, index], noun);
  }
  if (schema instanceof z.ZodObject && isRecord(value)) return faultInObject(schema, value, keys, noun);
  if (value === undefined) return new SourceFault(keys, `${nameOf(keys, noun)} is missing; add it`);
  return new SourceFault(
    keys,
    `${nameOf(keys, noun)} cannot be ${JSON.stringify(value).slice(0, 60)}; ${remedyFor(schema, issue)}`,
  );
}

function faultInObject(
  { shape }: z.ZodObject,
  value: Record<string, unknown>,
  keys: KeyPath,
  noun: Noun,
): SourceFault | undefined {
  const known = Object.keys(shape).filter((key) => key !== "$schema");
  const unknown = Object.keys(value).find((key) => !Object.hasOwn(shape, key));
  if (unknown !== undefined) {
    const where = keys.length > 0 ? nameOf(keys, noun) : `a ${noun}`;
    return new SourceFault([...keys, unknown], `"${unknown}" is not a key of ${where}; ${didYouMean(unknown, known)}`);
  }
  return Object.entries(shape)
    .map(([key, field]) => faultIn(field, value[key], [...keys, key], noun))
    .find(Boolean);
}

function faultInUnion({ options }: z.ZodUnion, value: unknown, keys: KeyPath, noun: Noun): SourceFault | undefined {
  const branches = options.flatMap((option) => (option instanceof z.ZodUnion ? option.options : [option]));
  if (isRecord(value) && branches.includes(CHECK_SOURCES.command)) {
    const kinds = Object.keys(CHECK_SOURCES);
    const kind = String(value.kind ?? "command");
    const source = Object.entries(CHECK_SOURCES).find(([name]) => name === kind)?.[1];
    if (source) return faultIn(source, value, keys, noun);
    return new SourceFault([...keys, "kind"], `there is no check of the kind "${kind}"; ${didYouMean(kind, kinds)}`);
  }
  const fits = (branch: z.core.$ZodType) =>
    Array.isArray(value) ? branch instanceof z.ZodReadonly : isRecord(value) && branch instanceof z.ZodObject;
  const [first] = branches;
  return first && faultIn(branches.find(fits) ?? first, value, keys, noun);
}

function remedyFor(schema: z.core.$ZodType, issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_value") return `give ${issue.values.join(", or ")}`;
  if (schema instanceof z.ZodString) return "give text, in quotes if it has a colon or a brace";
  if (schema instanceof z.ZodBoolean) return "give true or false";
  if (schema instanceof z.ZodObject)
    return `give keys and values: ${Object.keys(schema.shape)
      .filter((key) => key !== "$schema")
      .join(", ")}`;
  return issue.code === "invalid_type"
    ? `give a ${issue.expected === "int" ? "whole number" : issue.expected}`
    : issue.message;
}

function nameOf(keys: KeyPath, noun: Noun): string {
  return (
    keys
      .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
      .join("")
      .replace(/^\./, "") || `the ${noun}`
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
