import {
  type AgentEvent,
  addUsage,
  LogFile,
  type TurnOutcome,
  type TurnRequest,
  type Usage,
  watchLimits,
} from "@twokey/harness-kit";
import { History, roomIn } from "./history/history.ts";
import type { Sessions } from "./history/sessions.ts";
import { runLoop } from "./loop.ts";
import { languageModel } from "./model/language-model.ts";
import { openTransport } from "./model/transport.ts";
import { systemPrompt } from "./prompts.ts";
import type { Endpoint } from "./settings/endpoint.ts";
import { redact, withoutKeys } from "./settings/key.ts";
import type { Window } from "./settings/window.ts";
import { toolbox } from "./tools/toolbox.ts";

/** One call: sets the loop up with its limits, connections, transcript and session, and releases them. */
export async function takeTurn(
  request: TurnRequest,
  { endpoint, maxSteps, window }: { endpoint: Endpoint; maxSteps: number; window: Window },
  sessions: Sessions,
  emit: (event: AgentEvent) => void,
): Promise<TurnOutcome> {
  const { cwd, access, transcriptPath } = request;
  const bytes = Buffer.byteLength(request.prompt);
  if (window.isKnown && bytes > roomIn(window.tokens)) {
    const how = endpoint.isOllama
      ? "start Ollama with a larger OLLAMA_CONTEXT_LENGTH"
      : "raise --context-window, if the model has more";
    return {
      status: "crashed",
      detail: `a prompt of ${bytes} bytes does not fit a context window of ${window.tokens} tokens: ${how}`,
    };
  }
  let isToolRunning = false;
  const limits = watchLimits({ ...request, isBusy: () => isToolRunning });
  const stop = new AbortController();
  void limits.reached.then(() => stop.abort());
  const { signal } = stop;
  const transport = openTransport(endpoint, limits.noteOutput);
  const transcript = transcriptPath === undefined ? undefined : new LogFile(transcriptPath);
  const record = (entry: object) => transcript?.write(Buffer.from(`${redact(JSON.stringify(entry), endpoint.key)}\n`));
  const env = withoutKeys({ ...process.env, PWD: cwd, ...request.env }, endpoint);
  const { id, history = new History(window.tokens) } = sessions.take(request.session?.id);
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
      toolbox: toolbox(access, { cwd, env, signal, sandbox: request.sandbox }),
      onTools(areRunning) {
        isToolRunning = areRunning;
        limits.noteOutput();
      },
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
