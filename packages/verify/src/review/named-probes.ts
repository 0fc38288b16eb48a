import path from "node:path";
import type { Probe } from "@twokey/core/internal";
import * as z from "zod";

const LONGEST_TEXT = 4000;

export const NamedProbe = z.object({
  file: z.string().min(1).max(LONGEST_TEXT),
  before: z.string().min(1).max(LONGEST_TEXT),
  after: z.string().max(LONGEST_TEXT),
});

/** The well-formed probes among those that an agent named. One runs a check of the contract, never a command of its own. */
export function namedProbes(given: unknown, commands: readonly string[]): Probe[] | undefined {
  const probes = (Array.isArray(given) ? given : []).flatMap((item: unknown) => {
    const probe = NamedProbe.extend({ run: z.string().nullish() }).safeParse(item).data;
    const run = commands.find((command) => command === probe?.run) ?? commands[0];
    const file = path.posix.normalize(probe?.file ?? "");
    return probe && run !== undefined && probe.before !== probe.after && !/^(?:\/|\.\.\/)/.test(file)
      ? [{ ...probe, file, run }]
      : [];
  });
  return probes.length > 0 ? probes : undefined;
}
