import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ObjectId, Usage } from "@twokey/core";
import { costOf, NO_SPEND, seenBy, spendOf } from "@twokey/core/internal";
import { type AgentEvent, addUsage, runTurn } from "@twokey/harness-kit";
import type { Agent } from "@twokey/harness-kit/internal";
import { rewriteLog } from "@twokey/process";
import { masked, Transcript } from "@twokey/runs/internal";
import { Relocation } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import type { AgentReply, AgentRequest, ReaderRequest, SealedTask } from "../context/ports.ts";
import { Meter } from "./meter.ts";

const LONGEST_NAP_MS = 30_000;
const MOST_DENIALS = 20;
const LONGEST_DENIAL = 200;

/**
 * One call to an agent, within the run's limits. It is cut short when it uses up a budget. Its usage comes back
 * priced, and with the model that the agent named.
 */
export async function callAgent(
  run: RunContext,
  { spec, harness }: Agent,
  { task, seat, usedBefore, ...request }: AgentRequest,
): Promise<AgentReply> {
  const { role } = request;
  const sandbox = run.sandbox && (await run.sandbox.forTurn(request, { spec, harness }));
  const { settings } = seenBy(run.state, run.task(task));
  const meter = new Meter(run, { task, role, seat });
  let model: string | undefined;
  const priced = (usage: Usage): Usage => ({
    ...usage,
    costUsd: costOf(usage, [model, spec.model], settings.costTable),
  });
  const { mask, redact } = run.secrets;
  const paths = pathsOf(run, request.cwd);
  const prompt = mask(paths.toCheckout(request.prompt));
  const denials = new Set<string>();
  const onEvent = (unmasked: AgentEvent) => {
    const event = unmasked.type === "tool" || unmasked.type === "message" ? masked(unmasked, mask) : unmasked;
    transcript?.add(event);
    run.report({ type: "agent", task, seat, role, event });
    if (event.type === "model") model = event.name;
    if (event.type === "usage") meter.read(addUsage(usedBefore, priced(event.usage)));
    if (event.type === "tool" && event.isDenied && denials.size < MOST_DENIALS)
      denials.add(
        redact(paths.toProject(`${event.name} ${event.detail}`))
          .trim()
          .slice(0, LONGEST_DENIAL),
      );
  };

  // A worker is sent to the run's output folder, so nothing that may hold a held-out test is kept there.
  const seesHeldOut = (role === "author" || role === "critic") && run.task(task).contract.holdout !== undefined;
  const transcriptPath = seesHeldOut
    ? undefined
    : run.outputPath(task, `${role}${role === "worker" && seat ? `-${seat}` : ""}.log`);
  const transcript = transcriptPath ? new Transcript(transcriptPath, redact) : undefined;
  const { TWOKEY_ITERATION, TWOKEY_GATE: gate } = request.env ?? {};
  const iteration = Number(TWOKEY_ITERATION) || undefined;
  const call = { task, role, seat, iteration, gate, harness: spec.harness, model: spec.model };
  transcript?.start(call, prompt);
  run.report({ type: "call-started", call });
  run.diagnostics.debug({ role, prompt: seesHeldOut ? undefined : prompt }, "calling an agent");
  const usdLeft = settings.budgetUsd && settings.budgetUsd - (spendOf(run.state).usd ?? 0);
  // Where the table has a price, the agent's own idea of the cost would stop it at the wrong time.
  const isInTable = costOf(NO_SPEND.tokensByKind, [spec.model], settings.costTable) !== undefined;
  const raw = await runTurn(
    harness,
    {
      ...request,
      prompt,
      project: run.origin ?? run.state.project.root,
      model: spec.model,
      env: { TWOKEY_ROLE: role, TWOKEY_TASK: task, ...request.env },
      signal: AbortSignal.any([request.signal, meter.signal]),
      maxCostUsd: isInTable ? undefined : usdLeft,
      timeoutMs: settings.agentTimeoutMs,
      idleTimeoutMs: settings.idleTimeoutMs,
      transcriptPath,
      sandbox,
    },
    onEvent,
  );
  const outcome = raw.status === "completed" ? { ...raw, reply: mask(paths.toProject(raw.reply)) } : raw;
  if (transcriptPath) rewriteLog(transcriptPath, mask);
  const usage = outcome.usage && priced(outcome.usage);
  meter.close();
  const wroteHeldOut = role === "author" && outcome.status === "completed" && outcome.reply.includes('"holdout"');
  if (wroteHeldOut && transcriptPath) fs.rmSync(transcriptPath, { force: true });
  if (wroteHeldOut) transcript?.discard();
  else transcript?.end({ ...outcome, usage, model });
  run.report({ type: "call-ended", call, status: outcome.status, usage, model });
  run.diagnostics.info(
    { task, role, harness: spec.harness, model, status: outcome.status, usage },
    "an agent call ended",
  );
  return { ...outcome, usage, model, ...(role === "worker" && denials.size > 0 && { denials: [...denials] }) };
}

/** An agent that followed the project's path in a goal or in a check's output would leave its checkout. */
function pathsOf(
  { state, origin }: RunContext,
  cwd: string,
): Record<"toCheckout" | "toProject", (text: string) => string> {
  const { root, folder } = state.project;
  const checkout = path.resolve(cwd, path.relative(folder, "."));
  const [own, users] = [new Relocation(root, checkout), origin ? new Relocation(origin, checkout) : undefined];
  return {
    toCheckout: (text) => (checkout === root ? String : own.prose.bind(own))(users?.prose(text) ?? text),
    toProject: (text) => own.back(text),
  };
}

export function callReader(
  run: RunContext,
  sealed: SealedTask,
  tree: ObjectId,
  { agent, ...request }: ReaderRequest,
): Promise<AgentReply> {
  const reader = run.roster.agent(request.role, agent);
  return run.ports.checkouts.inRoom(sealed, async (room) => {
    const cwd = path.join(await room.readingCopy(tree, reader.harness.agentConfig ?? []), run.state.project.folder);
    fs.mkdirSync(cwd, { recursive: true });
    return callAgent(run, reader, { ...request, task: sealed.task.id, cwd, access: "read" });
  });
}

/** Goes by the wall clock, in short naps, because timers stand still while a laptop sleeps. */
export async function waitUntil(time: number, signal: AbortSignal): Promise<void> {
  while (Date.now() < time) await sleep(Math.min(time - Date.now(), LONGEST_NAP_MS), undefined, { signal });
}
