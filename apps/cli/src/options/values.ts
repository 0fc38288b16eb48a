import { Role } from "@twokey/core";
import { MOST_CANDIDATES, ReviewMethod, RunMode, SandboxKind } from "@twokey/core/internal";
import * as z from "zod";

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION_PART = /(\d+(?:\.\d+)?) ?(ms|[smhd])/g;
const SCALE: Readonly<Record<string, number>> = { k: 1e3, m: 1e6, b: 1e9 };

/** A config file may give a number where a flag gives text. */
const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const filled = text.refine((value) => value.trim() !== "");
const word = text.transform((value) => value.trim().toLowerCase());
const positive = z.number().positive();

function numberLike(pattern: RegExp, read: (value: string) => number, range: z.ZodType<number, number>) {
  return word
    .refine((value) => pattern.test(value))
    .transform(read)
    .pipe(range);
}

function timeLike(range: z.ZodType<number, number>) {
  const read = (value: string) =>
    [...value.matchAll(DURATION_PART)].reduce(
      (sum, [, amount, unit = ""]) => sum + Number(amount) * (UNIT_MS[unit] ?? 0),
      0,
    );
  return numberLike(/^(?:\d+(?:\.\d+)? ?(?:ms|[smhd]) ?)+$/, read, range);
}

function listOf<Item>(item: z.ZodType<Item>) {
  return z.union([item.transform((value) => [value]), z.array(item)]);
}

/** `HARNESS:MODEL`, or either part alone. A model's name may hold colons of its own, as ollama's do. */
const player = filled
  .transform((value) => /^([^:\s]+)?(?::(\S+))?$/.exec(value.trim()))
  .transform((match): unknown => match && { harness: match[1], model: match[2] })
  .pipe(z.object({ harness: z.string().optional(), model: z.string().optional() }));
const agent = player
  .transform((value): unknown => value)
  .pipe(z.object({ harness: z.string(), model: z.string().optional() }));

const pairs = z.union([
  listOf(text.transform((value) => value.split(/=(.*)/s, 2))),
  z.record(z.string(), text).transform((map): string[][] => Object.entries(map)),
]);

const ASSIGNABLE = Role.exclude(["worker"]);

const plugin = z.object({ name: z.string().regex(/^[\w.-]+$/), from: z.string().min(1) });

/** How each kind of value is read, and what to tell someone who gave something else. */
export const VALUES = {
  text: { schema: filled, wanted: "a value that is not empty" },
  list: {
    schema: listOf(filled),
    wanted: "one or more values that are not empty",
  },
  args: { schema: listOf(text), wanted: "one argument each time, which may start with a dash" },
  agents: {
    schema: listOf(text.transform((value): unknown => value.split(",")).pipe(z.array(agent))).transform((lists) =>
      lists.flat(),
    ),
    wanted: "a harness or HARNESS:MODEL, such as codex or claude:sonnet",
  },
  plugins: {
    schema: pairs.transform((given) => given.map(([name, from]) => ({ name, from }))).pipe(z.array(plugin)),
    wanted: "NAME=PACKAGE or NAME=./PATH; in a config file also a map",
  },
  roles: {
    schema: pairs.transform((given): unknown => Object.fromEntries(given)).pipe(z.partialRecord(ASSIGNABLE, player)),
    wanted: `ROLE=HARNESS, ROLE=HARNESS:MODEL or ROLE=:MODEL, for the role ${ASSIGNABLE.options.join(", ")}`,
  },
  names: {
    schema: listOf(filled)
      .transform((lists) => lists.flatMap((list) => list.split(",").map((name) => name.trim())))
      .pipe(z.array(z.string().min(1))),
    wanted: "names with commas between them",
  },
  waivers: {
    schema: listOf(
      text
        .refine((value) => /^F\d+(?::|$)/i.test(value))
        .transform((value) => ({
          id: value.replace(/:.*/s, ""),
          reason: value.replace(/^\w+:?/, "").trim() || undefined,
        })),
    ),
    wanted: 'a finding\'s id, such as F1, or "F1: the reason"',
  },
  method: { schema: word.pipe(ReviewMethod), wanted: "normal, rigorous or adversarial" },
  variable: {
    schema: text.refine((value) => /^[A-Z_][A-Z\d_]*$/i.test(value)),
    wanted: "the name of a variable, not its value",
  },
  switch: { schema: word.pipe(z.stringbool()), wanted: "true or false" },
  sandbox: {
    schema: word.pipe(z.union([SandboxKind, z.stringbool()])),
    wanted: `no value, false, or one of ${SandboxKind.options.join(", ")}`,
  },
  network: {
    schema: word.pipe(
      z.union([
        z.enum(["none", "allow"]),
        z
          .string()
          .startsWith("allow:")
          .transform((value) =>
            value
              .replace("allow:", "")
              .split(",")
              .map((host) => host.trim()),
          )
          .pipe(z.array(z.string().min(1))),
      ]),
    ),
    wanted: "none, allow, or allow: and hosts with commas between them",
  },
  count: { schema: numberLike(/^\d+$/, Number, z.int().positive()), wanted: "a whole number of 1 or more" },
  amount: { schema: numberLike(/^\d+$/, Number, z.int()), wanted: "a whole number" },
  candidates: {
    schema: numberLike(/^\d+$/, Number, z.int().min(1).max(MOST_CANDIDATES)),
    wanted: `a whole number from 1 to ${MOST_CANDIDATES}`,
  },
  port: { schema: numberLike(/^\d+$/, Number, z.int().max(65_535)), wanted: "a port from 0 to 65535" },
  engine: { schema: word.pipe(z.enum(["local", "temporal"])), wanted: "local or temporal" },
  mode: { schema: word.pipe(RunMode), wanted: "single, delegated or batch" },
  tokens: {
    schema: numberLike(
      /^(?:\d+|\d{1,3}(?:[,_]\d{3})+)(?:\.\d+)?[kmb]?$/,
      (value) => Math.round(Number.parseFloat(value.replace(/[,_]/g, "")) * (SCALE[value.slice(-1)] ?? 1)),
      positive,
    ),
    wanted: "a number of tokens, such as 500k or 2m",
  },
  usd: {
    schema: numberLike(/^\$?\d*\.?\d+$/, (value) => Number(value.replace("$", "")), positive),
    wanted: "an amount in US dollars, such as 5 or 0.50",
  },
  duration: { schema: timeLike(positive), wanted: "a time with its unit, such as 90s, 10m or 1h30m" },
  age: { schema: timeLike(z.number()), wanted: "a time with its unit, such as 12h or 30d" },
  level: {
    schema: word.pipe(z.enum(["debug", "info", "warn", "error", "silent"])),
    wanted: "debug, info, warn, error or silent",
  },
} as const;

export type ValueKind = keyof typeof VALUES;
export type ValueOf<Kind extends ValueKind> = z.output<(typeof VALUES)[Kind]["schema"]>;

export const REPEATABLE: readonly ValueKind[] = ["list", "args", "agents", "plugins", "roles", "names", "waivers"];
