import {
  type AgentEvent,
  addUsage,
  LogFile,
  type TurnOutcome,
  type TurnRequest,
  type Usage,
  watchLimits,
} from "@twokey/harness-kit";
import { History } from "./history/history.ts";
import type { Sessions } from "./history/sessions.ts";
import { runLoop } from "./loop.ts";
import { languageModel } from "./model/language-model.ts";
import { openTransport } from "./model/transport.ts";
import { systemPrompt } from "./prompts.ts";
import type { Allowance } from "./settings/args.ts";
import type { Endpoint } from "./settings/endpoint.ts";
import { redact, withoutKeys } from "./settings/key.ts";
import { toolbox } from "./tools/toolbox.ts";

/** One call: sets the loop up with its limits, connections, transcript and session, and releases them. */
export async function takeTurn(
  request: TurnRequest,
  { endpoint, maxSteps, contextWindow }: Allowance & { endpoint: Endpoint },
  sessions: Sessions,
  emit: (event: AgentEvent) => void,
): Promise<TurnOutcome> {
  const { cwd, access, transcriptPath } = request;
  const limits = watchLimits(request);
  const stop = new AbortController();
  void limits.reached.then(() => stop.abort());
  const { signal } = stop;
  const transport = openTransport(endpoint, limits.noteOutput);
  const transcript = transcriptPath === undefined ? undefined : new LogFile(transcriptPath);
  const record = (entry: object) => transcript?.write(Buffer.from(`${redact(JSON.stringify(entry), endpoint.key)}\n`));
  const env = withoutKeys({ ...process.env, PWD: cwd, ...request.env }, endpoint);
  const { id, history = new History(contextWindow) } = sessions.take(request.session?.id);
  let usage: Usage | undefined;
  let namedModel = "";

  function onBill(billed: Usage | undefined, model: string): void {
    if (model && model !== namedModel) emit({ type: "model", name: model });
    namedModel = model;
    if (!billed) return;
    usage = addUsage(usage, billed);
    emit({ type: "usage", usage });
  }

  try {
    history.begin(request.prompt);
    record({ type: "prompt", text: request.prompt });
    const result = await runLoop({
      endpoint,
      history,
      maxSteps,
      isJudgedByItsWork: access === "write",
      toolbox: toolbox(access, { cwd, env, signal, sandbox: request.sandbox, onActivity: limits.noteOutput }),
      question: { model: languageModel(endpoint, transport.fetch), system: systemPrompt(request), signal, onBill },
      emit,
      record,
    }).catch(async (error) => {
      if (!signal.aborted) throw error;
      const why = await limits.reached;
      return why.kind === "cancelled" ? { status: why.kind } : { status: why.kind, limit: why.limit };
    });
    record({ type: "end", ...result, usage });
    return { ...result, usage, session: { id } };
  } finally {
    limits.release();
    sessions.keep(id, history);
    transcript?.close();
    await transport.close();
  }
}
