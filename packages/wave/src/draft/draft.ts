import fs from "node:fs";
import path from "node:path";
import { Fence, jsonObjectsIn } from "@twokey/contract/internal";
import { DEFAULT_SETTINGS, UsageError } from "@twokey/core";
import { chainOf, describeFailedCall, type GivenSettings } from "@twokey/core/internal";
import { runTurn } from "@twokey/harness-kit";
import { type HarnessSource, unconfinable } from "@twokey/harness-kit/internal";
import { type CheckFolder, withCheckFolder } from "@twokey/verify/internal";
import { CleanRoom, findProject } from "@twokey/workspace";
import { draftPrompt, LAST_REQUEST } from "./prompt.ts";

export interface DraftRequest<Draft> {
  cwd: string;
  goal: string;
  settings: GivenSettings;
  /** Given each spec that the planner writes. A `UsageError` from it sends the spec back. */
  accept(spec: Record<string, unknown>): Promise<Draft>;
}

const TRIES = 3;

/** Has the planner write a wave's spec, in a copy of the project. `problem` says why there is none. */
export async function draftWave<Draft>(
  { cwd, goal, settings, accept }: DraftRequest<Draft>,
  host: HarnessSource & { home?: string; signal?: AbortSignal },
): Promise<{ draft: Draft } | { problem: string }> {
  const project = await findProject(cwd);
  const [spec] = chainOf({ ...settings, reviewer: settings.reviewer ?? settings.worker }, "planner");
  const harness = await host.harness(spec);
  const unfit =
    unconfinable({ sandbox: settings.sandbox }, { spec, harness }) ??
    (await harness.diagnose({ cwd, model: spec.model }));
  if (unfit) throw new UsageError(unfit);
  const signal = host.signal ?? new AbortController().signal;

  return withCheckFolder(
    project,
    { home: host.home, inPlace: false, sandbox: settings.sandbox },
    async (checkFolder) => {
      const copy = await copyIn(checkFolder, harness.agentConfig ?? []);
      let refusal: string | undefined;
      for (let tries = 0; tries < TRIES; tries += 1) {
        const fence = new Fence();
        const outcome = await runTurn(harness, {
          prompt: draftPrompt(goal, refusal, fence),
          cwd: copy,
          role: "planner",
          access: "read",
          sandbox: await checkFolder.sandbox?.forTurn({ cwd: copy, access: "read" }, { spec, harness }),
          model: spec.model,
          env: { TWOKEY_ROLE: "planner", TWOKEY_TASK: "main" },
          timeoutMs: settings.agentTimeoutMs ?? DEFAULT_SETTINGS.agentTimeoutMs,
          idleTimeoutMs: settings.idleTimeoutMs ?? DEFAULT_SETTINGS.idleTimeoutMs,
          signal,
        });
        if (signal.aborted) return { problem: "the planner was interrupted" };
        if (outcome.status !== "completed") return { problem: `the planner failed: ${describeFailedCall(outcome)}` };
        try {
          return { draft: await accept(specIn(fence.strip(outcome.reply))) };
        } catch (error) {
          if (!(error instanceof UsageError)) throw error;
          refusal = error.message;
        }
      }
      return { problem: `the planner gave no usable spec in ${TRIES} tries; the last fault was: ${refusal}` };
    },
  );
}

async function copyIn({ id, worktree, pool }: CheckFolder, hidden: readonly string[]): Promise<string> {
  const { store, project } = worktree;
  const start = await worktree.captureStart();
  const files = await store.list(start.tree);
  const room = new CleanRoom({ store, project, pool, runId: id, start, files, declaredOutput: [], scripts: [] });
  const copy = path.join(await room.readingCopy(start.tree, hidden), project.folder);
  fs.mkdirSync(copy, { recursive: true });
  return copy;
}

function specIn(whole: string): Record<string, unknown> {
  const reply = whole.split(LAST_REQUEST).at(-1) ?? whole;
  const spec = jsonObjectsIn(reply, ["agents"]).findLast((object) => "agents" in object);
  if (spec) return spec;
  throw new UsageError(
    `no JSON object with "agents" is in a reply that ends ${JSON.stringify(reply.trim().slice(-200))}`,
  );
}
