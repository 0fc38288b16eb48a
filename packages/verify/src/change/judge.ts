import fs from "node:fs";
import type { Project, SandboxSettings } from "@twokey/core/internal";
import type { HarnessSource } from "@twokey/harness-kit/internal";
import type { Worktree } from "@twokey/workspace";
import type { BaseChoice } from "./base.ts";
import { withCheckFolder } from "./check-folder.ts";
import type { Note } from "./notes.ts";
import { Refusal } from "./refusal.ts";
import { describeOutcome, type Outcome, type VerifyResult } from "./result.ts";
import { climb, type Standard, type Subject, type Watcher } from "./run-checks.ts";

/** What a program that checks a folder may provide. */
export interface VerifyHost extends Watcher {
  /** The state folder, in place of `$TWOKEY_HOME`. */
  home?: string;
  /** Needed only for a check that asks reviewers. */
  harness?: HarnessSource["harness"];
}

interface Plan extends Standard {
  project: Project;
  contractHash: string;
  base?: BaseChoice;
  sandbox?: SandboxSettings;
  notes: readonly Note[];
  /** The trees are in the store of the project's runs. Otherwise the check has an empty one of its own. */
  isInProjectStore?: boolean;
}

/** Runs the ladder on the trees that `setOut` puts into the store, unless that throws a `Refusal`. */
export function check(
  plan: Plan,
  host: VerifyHost,
  setOut: (worktree: Worktree) => Promise<Subject & { notes: readonly Note[] }>,
): Promise<VerifyResult> {
  const { project, contract, contractHash, base = null, sandbox, isInProjectStore } = plan;
  return withCheckFolder(
    project,
    { home: host.home, inPlace: contract.inPlace, isInProjectStore, sandbox },
    async (checkFolder) => {
      const notes = [...plan.notes];
      const judge = async (): Promise<Outcome> => {
        const subject = await setOut(checkFolder.worktree);
        notes.push(...subject.notes);
        host.signal?.throwIfAborted();
        const outcome = await climb(checkFolder, plan, subject, host);
        host.signal?.throwIfAborted();
        return outcome;
      };
      const outcome = await judge().catch((error: unknown): Outcome => {
        if (host.signal?.aborted) return { reason: { code: "interrupted" }, notes: [] };
        if (error instanceof Refusal) return { reason: error.reason, notes: [] };
        throw error;
      });
      const outputPath = fs.existsSync(checkFolder.output) ? checkFolder.output : null;
      return describeOutcome(
        { ...outcome, notes: [...outcome.notes, ...notes] },
        { contractHash, base, outputPath, sandbox },
      );
    },
  );
}
