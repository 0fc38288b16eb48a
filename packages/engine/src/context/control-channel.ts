import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type RunEvent, type RunState, UsageError } from "@twokey/core";
import { mainOf } from "@twokey/core/internal";
import { leave, type Question, questionFile, Request, type Response, readLeft } from "@twokey/runs/internal";
import { controlFolder, type RunLocation } from "@twokey/workspace/internal";
import type { Host, Progress } from "../host.ts";

type Unnumbered<Kind = Question> = Kind extends Question ? Omit<Kind, "id"> : never;

interface ControlledRun {
  readonly location: RunLocation;
  readonly state: RunState;
  readonly host: Pick<Host, "isAttended">;
  record(event: RunEvent): void;
  report(progress: Progress): void;
}

/** The driver's end of the control folder: it takes requests, and puts questions to whoever answers first. */
export class ControlChannel {
  readonly #run: ControlledRun;
  readonly #stop = new AbortController();
  #open?: { question: Question; take(response: Response): void };
  #turn: Promise<unknown> = Promise.resolve();

  constructor(run: ControlledRun) {
    this.#run = run;
  }

  /** Aborts when another process asks the run to stop. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Takes the requests that have come, in order, and says whether there were any. */
  poll(): boolean {
    const folder = controlFolder(this.#run.location);
    const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => name.endsWith(".request")) : [];
    for (const file of names.sort().map((name) => path.join(folder, name))) {
      const request = Request.safeParse(readLeft(file)).data;
      fs.rmSync(file, { force: true, recursive: true });
      leave(`${file}.reply`, {
        error: request ? this.#refusalOf(request) : "the request is not one that this run's twokey knows",
      });
    }
    return names.length > 0;
  }

  /**
   * One question at a time goes to the host and to other processes at once. `read` turns their response into an answer,
   * or throws a `UsageError` for them. With no `local`, only they are asked, if the host says that there are some.
   */
  ask<Answer>(
    describe: () => Promise<Unnumbered>,
    ways: { local?(signal: AbortSignal): Promise<Answer>; read(response: Response): Answer },
    signal: AbortSignal,
  ): Promise<Answer | undefined> {
    const answer = this.#turn.then(async () => {
      if (signal.aborted || !(ways.local || this.#run.host.isAttended)) return undefined;
      const question = { ...(await describe()), id: randomUUID() };
      const answered = new AbortController();
      const either = AbortSignal.any([signal, answered.signal]);
      try {
        return await new Promise<Answer | undefined>((resolve, reject) => {
          this.#open = { question, take: (response) => resolve(ways.read(response)) };
          leave(questionFile(this.#run.location), question);
          this.#run.report({ type: "question", question });
          if (either.aborted) return resolve(undefined);
          either.addEventListener("abort", () => resolve(undefined));
          ways.local?.(either).then(resolve, reject);
        });
      } finally {
        this.#open = undefined;
        answered.abort();
        fs.rmSync(questionFile(this.#run.location), { force: true });
      }
    });
    this.#turn = answer.catch(() => undefined);
    return answer;
  }

  #refusalOf(request: Request): string | undefined {
    try {
      this.#take(request);
      return undefined;
    } catch (error) {
      return error instanceof Error ? error.message : String(error);
    }
  }

  #take(request: Request): void {
    const [run, open] = [this.#run, this.#open];
    if (run.state.status !== "running") throw new UsageError("the run has just ended");
    if (request.type === "stop") {
      this.#stop.abort();
    } else if (request.type === "respond") {
      if (open?.question.id !== request.question)
        throw new UsageError("that question has been answered, or has changed");
      open.take(request.response);
      this.#open = undefined;
    } else if (open?.question.kind === "note" && !request.isAdvice && request.text.trim() !== "") {
      open.take({ kind: "answer", text: request.text });
    } else {
      const { text, candidates, isAdvice } = request;
      if ((candidates ?? 1) > 1 && mainOf(run.state)?.contract.inPlace)
        throw new UsageError("a run that is verified in place cannot have candidates");
      run.record({ type: "run.noted", at: Date.now(), note: text.trim() || undefined, candidates, isAdvice });
    }
  }
}
