import { shellWord, singleQuoted } from "@twokey/core/internal";
import * as z from "zod";
import { isRecord, type KeyPath, parseSource, SourceFault } from "./faults.ts";
import type { ContractSource } from "./source.ts";
import { innerPath } from "./values.ts";

const FAMILY = "orchestrator-workflow-verification-set/";
const FORMAT = `${FAMILY}v1`;

const Entry = z.strictObject({
  kind: z.string().optional(),
  name: z.string().optional(),
  cwd: z.string().optional(),
  argv: z.array(z.string()),
});

const VerificationSet = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(FORMAT),
  preflight: Entry.optional(),
  extras: z.array(Entry.extend({ phase: z.enum(["before_preflight", "after_preflight"]).optional() })).optional(),
});

/** As a command's first word, these would be grammar to a shell, and not a program. */
const GRAMMAR = /=|^(?:case|do|done|elif|else|esac|fi|for|function|if|in|select|then|time|until|while)$/;

/** Whether this is meant as orchestrator-workflow's `verify.json`. A contract has none of these keys. */
export function isVerificationSet(given: unknown): given is Record<string, unknown> {
  return isRecord(given) && ["format", "preflight", "extras"].some((key) => key in given) && !("checks" in given);
}

/** Its entries as command checks, in the order in which they run. */
export function readVerificationSet(given: Record<string, unknown>): ContractSource {
  const { format } = given;
  if (typeof format === "string" && format.startsWith(FAMILY) && format !== FORMAT)
    throw new SourceFault(["format"], `it is in the format ${format}, and this twokey reads ${FORMAT}; upgrade twokey`);
  const { preflight, extras = [] } = parseSource(VerificationSet, given, "verification set");
  const inPhase = (isEarly: boolean) =>
    extras.flatMap((extra, index) =>
      (extra.phase === "before_preflight") === isEarly ? commandOf(extra, ["extras", index]) : [],
    );
  const commands = [...inPhase(true), ...(preflight ? [commandOf(preflight, ["preflight"])] : []), ...inPhase(false)];
  if (commands.length === 0)
    throw new SourceFault([], "the verification set has no entry; add a preflight or an extra");
  // A contract holds each command once, so a repeat is told apart by a comment.
  const times = new Map<string, number>();
  const checks = commands.map((run) => {
    const time = (times.get(run) ?? 0) + 1;
    times.set(run, time);
    return time === 1 ? run : `${run} # run ${time}`;
  });
  return { checks };
}

function commandOf({ argv, cwd = "." }: z.infer<typeof Entry>, keys: KeyPath): string {
  if (!argv[0]?.trim())
    throw new SourceFault([...keys, "argv"], 'argv names no program; give one, as in ["npm", "test"]');
  const odd = argv.findIndex((word) => /[\0\r]/.test(word));
  if (odd !== -1)
    throw new SourceFault([...keys, "argv", odd], "an argument holds a NUL or a carriage return; remove it");
  const run = argv
    .map((word, index) => (index === 0 && GRAMMAR.test(word) ? singleQuoted(word) : shellWord(word)))
    .join(" ");
  const folder = cwd === "" || /^\.[\\/]*$/.test(cwd) ? undefined : innerPath(cwd, [...keys, "cwd"]);
  return folder === undefined ? run : `cd ${shellWord(folder.startsWith("-") ? `./${folder}` : folder)} && ${run}`;
}
