import { type Attributes, type Context, type Span, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";
import type { Command, RunEvent, RungResult, RunState, TaskId } from "@twokey/core";
import type { Progress } from "@twokey/engine";
import type { AgentCall } from "@twokey/engine/internal";
import type { RunResult } from "@twokey/runs";
import { callAttributes, outcomeAttributes } from "./attributes.ts";

type BegunRung = Extract<Progress, { type: "rung" }> & { at: number };

/** Turns a run's progress into spans: run, task, step, and then rung or agent call. They hold no prompt, command or output. */
export class RunSpans {
  readonly #tracer: Tracer;
  readonly #parent: Context;
  readonly #tasks = new Map<TaskId, Span>();
  readonly #steps = new Map<Command, Span>();
  readonly #calls = new Map<AgentCall, Span>();
  /** A rung's start is reported at once, and its result only with its step's event. */
  #begun: BegunRung[] = [];
  #run?: Span;
  #state?: RunState;

  constructor(tracer: Tracer, parent: Context) {
    this.#tracer = tracer;
    this.#parent = parent;
  }

  update(progress: Progress): void {
    if ("state" in progress) {
      this.#state = progress.state;
      this.#run ??= this.#start("twokey run", undefined, { "twokey.run.id": progress.state.runId });
    }
    switch (progress.type) {
      case "command":
        this.#beginStep(progress.command);
        break;
      case "command-ended":
        this.#endStep(progress.command);
        break;
      case "rung":
        this.#begun.push({ ...progress, at: Date.now() });
        break;
      case "event":
        this.#take(progress.event);
        break;
      case "call-started": {
        const { call } = progress;
        const step = this.#stepOf(call.task, call.role === "worker" ? call.seat : undefined);
        this.#calls.set(call, this.#start(`invoke_agent ${call.role}`, step, callAttributes(call)));
        break;
      }
      case "call-ended": {
        const isFailure = progress.status !== "completed" && progress.status !== "cancelled";
        const span = this.#calls.get(progress.call)?.setAttributes(outcomeAttributes(progress));
        end(span, isFailure ? progress.status : undefined);
        this.#calls.delete(progress.call);
      }
    }
  }

  /** Without a result, the run ended in an exception. */
  close(result?: RunResult): void {
    for (const span of [...this.#calls.values(), ...this.#steps.values(), ...this.#tasks.values()]) end(span);
    this.#run?.setAttributes({
      "twokey.status": result?.status,
      "twokey.iterations": result?.iterations,
      "twokey.contract.hash": result?.contractHash ?? undefined,
    });
    end(this.#run, result ? result.reason?.code : "internal-error");
  }

  #beginStep(command: Command): void {
    const { task, type } = command;
    const parent = this.#tasks.get(task) ?? this.#start(`task ${task}`, this.#run, { "twokey.task.id": task });
    this.#tasks.set(task, parent);
    const attributes = { "twokey.task.id": task, "twokey.candidate": candidateOf(command) };
    this.#steps.set(command, this.#start(`step ${type}`, parent, attributes));
  }

  #endStep(command: Command): void {
    const span = this.#steps.get(command);
    this.#steps.delete(command);
    if ([...this.#steps.keys()].every(({ task }) => task !== command.task)) {
      // These have no result in any event: they ran on a draft or a merge, or were cut short.
      const left = this.#begun.filter(({ task }) => task === command.task);
      for (const [index, { rung, at }] of left.entries()) this.#startRung(rung, span, at).end(left[index + 1]?.at);
      this.#begun = this.#begun.filter(({ task }) => task !== command.task);
    }
    end(span);
    this.#endFinishedTasks();
  }

  #take(event: RunEvent): void {
    if (event.type === "task.prepared") this.#addRungs(event, event.baseline.rungs);
    if (event.type === "ladder.finished") this.#addRungs(event, event.ladder.rungs);
    if ((event.type === "task.failed" || event.type === "run.stopped") && event.task)
      this.#endTask(event.task, event.reason.code);
    this.#endFinishedTasks();
  }

  #addRungs(event: { task: TaskId; candidate?: number; at: number }, rungs: readonly RungResult[]): void {
    const step = this.#stepOf(event.task, event.candidate);
    // A playbook may declare thousands of outputs.
    for (const result of rungs.filter(({ kind, status }) => kind !== "output" || status !== "pass")) {
      const begun = this.#begun.find(
        ({ task, rung }) => task === event.task && rung.command === result.command && rung.against === result.against,
      );
      this.#begun = this.#begun.filter((other) => other !== begun);
      const at = begun?.at ?? event.at - result.durationMs;
      const span = this.#startRung(result, step, at).setAttributes({
        "twokey.status": result.status,
        "twokey.tests.passed": result.tests?.passed,
        "twokey.tests.failed": result.tests?.failed,
      });
      end(span, result.status === "error" ? (result.fault?.code ?? "error") : undefined, at + result.durationMs);
    }
  }

  #endFinishedTasks(): void {
    const busy = new Set([...this.#steps.keys()].map(({ task }) => task));
    for (const { id, phase } of this.#state?.tasks ?? []) if (phase === "done" && !busy.has(id)) this.#endTask(id);
  }

  #endTask(id: TaskId, error?: string): void {
    end(this.#tasks.get(id), error);
    this.#tasks.delete(id);
  }

  #stepOf(task: TaskId, candidate: number | undefined): Span | undefined {
    const step = [...this.#steps].find(([command]) => command.task === task && candidateOf(command) === candidate);
    return step?.[1] ?? this.#tasks.get(task) ?? this.#run;
  }

  #startRung({ kind, against }: BegunRung["rung"], step: Span | undefined, at: number): Span {
    return this.#start(`rung ${kind}`, step, { "twokey.rung.against": against }, at);
  }

  #start(name: string, parent: Span | undefined, attributes: Attributes, startTime?: number): Span {
    const context = parent ? trace.setSpan(this.#parent, parent) : this.#parent;
    return this.#tracer.startSpan(name, { attributes, startTime: startTime && new Date(startTime) }, context);
  }
}

function candidateOf(command: Command): number | undefined {
  return "candidate" in command ? command.candidate : undefined;
}

function end(span: Span | undefined, error?: string, at?: number): void {
  if (error) span?.setAttribute("error.type", error).setStatus({ code: SpanStatusCode.ERROR });
  span?.end(at);
}
