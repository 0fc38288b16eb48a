import { type Client, isGrpcServiceError, type WorkflowHandle } from "@temporalio/client";

const ANSWER_MS = 5000;
const KEPT_MS = 2000;
const WORKFLOW_QUEUE = 1;
/** A query that timed out, and one that the server knew nobody to give to. */
const UNANSWERED = [4, 9];

/** Finds out whether a queue has a worker. One question serves every order that is waiting. */
export class Census {
  readonly #client: Client;
  readonly #taskQueue: string;
  #answer?: Promise<boolean>;

  constructor(client: Client, taskQueue: string) {
    this.#client = client;
    this.#taskQueue = taskQueue;
  }

  /** `waiting` is any workflow of the queue. Never rejects: a server that does not say is taken to have workers. */
  hasWorkers(waiting: WorkflowHandle): Promise<boolean> {
    const forget = () => {
      this.#answer = undefined;
    };
    this.#answer ??= this.#ask(waiting)
      .catch(() => true)
      .finally(() => setTimeout(forget, KEPT_MS).unref());
    return this.#answer;
  }

  async #ask(waiting: WorkflowHandle): Promise<boolean> {
    const client = this.#client;
    const request = {
      namespace: client.options.namespace,
      taskQueue: { name: this.#taskQueue },
      taskQueueType: WORKFLOW_QUEUE,
    };
    const inTime = <Result>(call: () => Promise<Result>) => client.withDeadline(Date.now() + ANSWER_MS, call);
    const { pollers } = await inTime(() => client.workflowService.describeTaskQueue(request));
    if (pollers.length === 0) return false;
    // A worker stays listed for five minutes after it has gone. One that is there answers a query, however busy its slots are.
    return inTime(() => waiting.query("__stack_trace")).then(
      () => true,
      (error: unknown) =>
        !(error instanceof Error && isGrpcServiceError(error.cause) && UNANSWERED.includes(error.cause.code)),
    );
  }
}
