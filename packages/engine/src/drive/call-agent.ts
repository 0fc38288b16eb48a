import { setTimeout as sleep } from "node:timers/promises";
import { addCall, exhaustedBudget } from "@twokey/core";
import { type AgentEvent, runTurn, type TurnOutcome, type TurnRequest } from "@twokey/harness-kit";
import type { RunContext } from "./context.ts";

const LONGEST_NAP_MS = 30_000;

/** One call to the worker or the reviewer, within the run's limits. It is cut short when it uses up a budget. */
export async function callAgent(run: RunContext, request: Omit<TurnRequest, "model">): Promise<TurnOutcome> {
  const { role } = request;
  const { settings, spend } = run.state;
  const part = role === "worker" ? "worker" : "reviewer";
  const overBudget = new AbortController();
  const onEvent = (event: AgentEvent) => {
    run.report({ type: "agent", role, event });
    if (event.type !== "usage") return;
    if (exhaustedBudget({ ...run.state, spend: addCall(spend, role, event.usage) })) overBudget.abort();
  };

  run.diagnostics.debug({ role, prompt: request.prompt }, "calling an agent");
  const outcome = await runTurn(
    run.agents[part],
    {
      ...request,
      model: settings[part].model,
      env: { TWOKEY_ROLE: role, ...request.env },
      signal: AbortSignal.any([request.signal, overBudget.signal]),
      timeoutMs: settings.agentTimeoutMs,
      idleTimeoutMs: settings.idleTimeoutMs,
      transcriptPath: run.outputPath(`${role}.log`),
    },
    onEvent,
  );
  run.diagnostics.info({ role, status: outcome.status, usage: outcome.usage }, "an agent call ended");
  return outcome;
}

/** Goes by the wall clock, in short naps, because timers stand still while a laptop sleeps. */
export async function waitUntil(time: number, signal: AbortSignal): Promise<void> {
  while (Date.now() < time) await sleep(Math.min(time - Date.now(), LONGEST_NAP_MS), undefined, { signal });
}
