import path from "node:path";
import { UsageError } from "@twokey/core";
import { listOf } from "@twokey/core/internal";
import { applyRun, applyTogether, listRuns, noteRun, respond, undoRun } from "@twokey/runs";
import type { RunView } from "@twokey/runs/internal";
import { readDelegation } from "@twokey/wave";
import type { RunQuery } from "@twokey/workspace/internal";
import type * as z from "zod";
import { askingAtStop } from "./asking.ts";
import type { Host } from "./host.ts";
import { launch } from "./launch.ts";
import type * as requests from "./requests.ts";

// What a person does to a run from the page. Each goes through the CLI, or the function that the CLI calls.

type Flags = Readonly<Record<string, string>>;

export function start(
  host: Host,
  { goal, queue, checks, autonomous, flags }: z.infer<typeof requests.Start>,
): Promise<string> {
  const known = new Set(listRuns().map(({ runId }) => runId));
  const isQueue = queue !== undefined;
  if (isQueue && !queue.trim()) throw new UsageError("name the list, such as TODO.md");
  return launch(host, {
    command: isQueue ? ["queue", path.resolve(host.cwd, queue.trim())] : undefined,
    input: goal,
    flags: [
      ["goal", goal.trim() && "-"],
      ["autonomous", String(autonomous || isQueue)],
      ...checks.map((check) => ["verify-cmd", check] as const),
      ...Object.entries(flags),
    ],
    // A queue may begin by resuming a run.
    begun: (printed) =>
      listRuns().find(({ runId }) => (isQueue || !known.has(runId)) && printed.includes(runId))?.runId,
  });
}

export async function resume(host: Host, view: RunView, flags: Flags): Promise<string> {
  const { events, result } = await view.read();
  const { runId, status } = result;
  const [raised] = status === "RUNNING" ? [] : host.usedUpLimits(result, flags);
  if (raised)
    throw new UsageError(
      `a limit is still used up, so the run would stop again at once; resume it with \`${raised}\`, or more`,
    );
  return launch(host, {
    flags: [["resume", runId], ...Object.entries(flags)],
    // The log of a live run grows without us, and the CLI is about to refuse.
    begun: async () => (status !== "RUNNING" && (await view.read()).events > events ? runId : undefined),
  });
}

/** A run that has stopped on its question is resumed with the answer. */
export async function answer(
  host: Host,
  view: RunView,
  { question, response }: z.infer<typeof requests.Respond>,
): Promise<string> {
  const reading = await view.read();
  const { runId } = reading.result;
  const asking = askingAtStop(reading);
  if (!asking) return respond({ id: runId, cwd: host.cwd, question, response }).then(() => runId);
  if (asking.id !== question) throw new UsageError("that question has been answered, or has changed");
  if ("text" in response) return resume(host, view, { note: response.text });
  if (response.kind !== "approve") throw new UsageError("this run has stopped already; approve, or say why not");
  return resume(host, view, { approve: "true" });
}

/** It was written as advice, so it answers no question that the run has asked meanwhile. */
export function advise(run: RunQuery, text: string): Promise<string> {
  const asked = readDelegation(text);
  return noteRun({ ...run, text: asked?.text ?? text, candidates: asked?.candidates, isAdvice: true });
}

export async function take(
  host: Host,
  view: RunView,
  deed: z.infer<typeof requests.Deed>["deed"],
  withUnpushed: boolean,
): Promise<string> {
  const { runId: id, status } = (await view.read()).result;
  if (deed === "commit" || deed === "pr") {
    if (status !== "DONE") throw new UsageError("only a run that is DONE can be committed");
    const flags = [
      ["resume", id],
      [deed, "true"],
      ["with-unpushed", withUnpushed ? "true" : undefined],
    ] as const;
    await launch(host, { flags, begun: () => undefined });
    const { delivery } = (await view.read()).result;
    if (delivery?.error) throw new UsageError(delivery.error);
    return id;
  }
  const run = { id, cwd: host.cwd };
  const { outcome, collisions } = await (deed === "apply" ? applyRun(run) : undoRun({ ...run, redo: deed === "redo" }));
  if (outcome === "collision")
    throw new UsageError(`nothing was changed: later edits to ${listOf(collisions)} collide with this work`);
  if (outcome === "nothing-to-do") throw new UsageError("there is nothing to do: your folder is that way already");
  return id;
}

export async function takeTogether({ cwd }: Host, ids: readonly string[]): Promise<string> {
  const result = await applyTogether({ cwd, ids });
  if (result.outcome === "applied") return ids.join(" ");
  const why =
    result.outcome === "red"
      ? `the work is not green together: ${result.check.reason?.message}`
      : `run ${result.runId} collides in ${listOf(result.collisions)}`;
  throw new UsageError(`nothing was changed, since ${why}`);
}
