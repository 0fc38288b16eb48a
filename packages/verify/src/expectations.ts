import type { Report } from "@twokey/ecosystems";
import * as z from "zod";

const StoredReport: z.ZodType<Report> = z.object({
  runner: z.string(),
  tests: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      file: z.string().optional(),
      status: z.enum(["passed", "failed", "skipped"]),
    }),
  ),
  named: z.boolean(),
  counts: z.object({ passed: z.int(), failed: z.int(), skipped: z.int() }),
  silentFiles: z.array(z.object({ file: z.string().optional(), status: z.enum(["unloaded", "empty"]) })),
  finished: z.boolean(),
});

/** What the baseline saw, which every later ladder is held to. It is stored beside the run log. */
export const Expectations = z.object({
  version: z.literal(1),
  /** For each check, the reports that it gave. */
  rolls: z.array(z.array(StoredReport)),
  /** Variables that keep their value, whichever terminal the run is resumed from. */
  pinnedEnv: z.record(z.string(), z.string()),
  /** The programs and configuration outside the project that the checks rely on. */
  machine: z.record(z.string(), z.string()),
  /** The test tools that the project itself provided. */
  localTools: z.array(z.string()),
  /** The contract's setup makes build output, which cannot be kept from one tree to the next. */
  setupEveryTime: z.boolean(),
  /** The hash and path of each artifact's file that was in no snapshot, and was there before any work. */
  staleArtifacts: z.array(z.string()).optional(),
  holdout: z
    .object({
      /** For each command that runs the held-out files, the reports that it gave with them. */
      rolls: z.array(z.array(StoredReport)),
    })
    .optional(),
});
export type Expectations = z.infer<typeof Expectations>;
