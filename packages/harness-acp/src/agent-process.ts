import { PassThrough } from "node:stream";
import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import { type ProcessResult, runProcess, type TurnRequest } from "@twokey/harness-kit";
import { MessageFilter } from "./messages.ts";

import type { Updates } from "./updates.ts";

export interface AgentCommand {
  /** For the shell. */
  command: string;
  /** Appended as they are. */
  args: readonly string[];
}

export interface AgentProcess {
  /** Requests and answers, both ways. It closes when the process ends. */
  stream: Stream;
  /** Closes the agent's stdin, and ends it if it has not left within `graceMs`. */
  end(graceMs: number): Promise<ProcessResult>;
}

// One message can carry a whole file or an image. To read it takes several times its size in memory.
const MAX_LINE_BYTES = 4 * 1024 * 1024;

export function startAgent(
  { command, args }: AgentCommand,
  request: TurnRequest,
  updates: Pick<Updates, "take" | "isToolRunning">,
): AgentProcess {
  const input = new PassThrough();
  const filter = new MessageFilter();
  const stop = new AbortController();
  let incoming: ReadableStreamDefaultController<AnyMessage> | undefined;
  const readable = new ReadableStream<AnyMessage>({
    start(controller) {
      incoming = controller;
    },
    cancel() {
      incoming = undefined;
    },
  });

  function onLine(line: string, stream: string): void {
    const message = stream === "stdout" ? filter.read(line) : undefined;
    if (!message || !incoming) return;
    if ("update" in message) updates.take(message.update);
    else incoming.enqueue(message.forSdk);
  }

  const running = runProcess({
    command: "/bin/sh",
    args: ["-c", args.length > 0 ? `${command} "$@"` : command, "sh", ...args],
    cwd: request.cwd,
    // Some agents trust an inherited PWD over their real working folder.
    env: { ...process.env, PWD: request.cwd, ...request.env },
    input,
    sandbox: request.sandbox,
    onLine,
    maxLineBytes: MAX_LINE_BYTES,
    signal: AbortSignal.any([request.signal, stop.signal]),
    timeoutMs: request.timeoutMs,
    idleTimeoutMs: request.idleTimeoutMs,
    isBusy: () => updates.isToolRunning,
    logPath: request.transcriptPath,
  }).finally(() => incoming?.close());

  const writable = new WritableStream<AnyMessage>({
    write(message) {
      filter.noteSent(message);
      if (!input.writableEnded) input.write(`${JSON.stringify(message)}\n`);
    },
  });
  return {
    stream: { readable, writable },
    end(graceMs) {
      input.end();
      const timer = setTimeout(() => stop.abort(), graceMs);
      return running.finally(() => clearTimeout(timer));
    },
  };
}
