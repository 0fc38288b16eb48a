import { randomBytes } from "node:crypto";
import type { Command, ObjectId, RunEvent, RunState, Settings } from "@twokey/core";
import { awayOf, mainOf, required, type Untimed } from "@twokey/core/internal";
import { type Mask, secretsOf } from "@twokey/runs/internal";
import { Courier, IgnoreRules, readBlobs } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import type { Dispatcher, Order } from "../dispatcher.ts";
import { briefText, treesOf } from "./brief.ts";
import { packJobFolder, unpackJobFolder } from "./job-folders.ts";
import { unpackOutputs } from "./outputs.ts";
import { BRIEF_FILE, Delivery, PROTOCOL, RESULT_FILE, Result, refsOf } from "./protocol.ts";
import { RemoteMeter } from "./remote-meter.ts";
import { removeRefs } from "./sweep.ts";

/** The steps that another machine can do, and the events in which each may end. */
const ENDS_IN = {
  work: ["turn.finished", "task.failed"],
  "run-script": ["turn.finished", "task.failed"],
  verify: ["ladder.finished"],
  review: ["review.finished"],
} as const satisfies Partial<Record<Command["type"], readonly RunEvent["type"][]>>;

type RemoteCommand = Extract<Command, { type: keyof typeof ENDS_IN }>;

/** Sends a run's steps to other machines. The reducer and the log stay here, and do not know the difference. */
export class Coordinator {
  readonly #run: RunContext;
  readonly #remote: string;
  readonly #courier: Courier;
  readonly #dispatcher: Dispatcher;
  /** Those that a killed coordinator left, until a step attaches to them. */
  readonly #orphans: Set<string>;
  /** Orders whose refs are in the remote. */
  readonly #sent = new Set<string>();
  #base?: Promise<ObjectId>;
  #mask?: Promise<Mask>;
  #hasSaidIdle = false;

  private constructor(run: RunContext, remote: string, dispatcher: Dispatcher) {
    this.#run = run;
    this.#remote = remote;
    this.#courier = new Courier(run.worktree.store, remote);
    this.#dispatcher = dispatcher;
    this.#orphans = new Set(run.state.away.map(({ order }) => order));
  }

  /** Throws, with a message for the user, unless the server and the git remote both answer. */
  static async open(run: RunContext, cluster: NonNullable<Settings["cluster"]>): Promise<Coordinator> {
    const coordinator = new Coordinator(run, cluster.remote, await required(run.host.dispatcher)(cluster));
    try {
      await coordinator.#courier.reach();
      return coordinator;
    } catch (error) {
      await coordinator.#dispatcher.close();
      throw error;
    }
  }

  /** A spawner's folder is here. Acceptance is judged here, and only its worker goes away. */
  takes(command: Command): command is RemoteCommand {
    if (!Object.hasOwn(ENDS_IN, command.type)) return false;
    const { child, parent, seal } = this.#run.task(command.task);
    return seal !== undefined && !parent && (child !== undefined || command.type === "work");
  }

  async perform(step: RemoteCommand, signal: AbortSignal): Promise<Untimed> {
    const run = this.#run;
    const { task } = step;
    const candidate = "candidate" in step ? step.candidate : undefined;
    const isTurn = step.type === "work" || step.type === "run-script";
    if ("notBefore" in step) await run.ports.agents.waitUntil(step.notBefore, signal);
    const { state } = run;
    if (isTurn) run.record({ type: "turn.started", at: Date.now(), task, candidate });
    const meter = new RemoteMeter(run, { task, candidate });
    const cutShort = () => {
      const { round, tree } = run.task(task);
      const own = round?.candidates.find(({ number }) => number === candidate)?.tree ?? required(tree);
      return {
        type: "turn.finished",
        task,
        candidate,
        turn: { status: "cancelled" },
        tree: own,
        usage: meter.latest(candidate),
      } as const;
    };
    try {
      const order = await this.#orderFor(step, candidate, state);
      const delivery = await this.#dispatcher.carryOut(order, {
        signal: AbortSignal.any([signal, meter.signal]),
        onBeat: (beat) => meter.read(beat),
        onIdle: () => this.#sayIdle(),
      });
      if (delivery !== undefined) return await this.#takeIn(step, order, Delivery.parse(delivery), meter);
    } catch (error) {
      const detail = error instanceof Error ? error.message : String(error);
      if (!signal.aborted) return { type: "run.stopped", reason: { code: "cluster-failed", detail } };
    }
    if (step.type === "work") return cutShort();
    signal.throwIfAborted();
    return { type: "run.ticked" };
  }

  /** Nothing of a run that has stopped stays in the queue or the remote. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#orphans].map((id) => this.#dispatcher.cancel(id)));
    await this.#dispatcher.close();
    await removeRefs(this.#run, this.#remote);
  }

  /** The order that is under way for this very step, or else a new one. */
  async #orderFor(step: RemoteCommand, candidate: number | undefined, state: RunState): Promise<Order> {
    const run = this.#run;
    const { task } = step;
    const name = [step.type, "tree" in step && step.tree, "gate" in step && step.gate].filter(Boolean).join(" ");
    const common = { protocol: PROTOCOL, runId: run.state.runId, remote: this.#remote };
    const away = awayOf(run.state, task, candidate);
    if (away?.step === name && this.#orphans.delete(away.order))
      return { ...common, id: away.order, commit: away.commit };

    const commit = await this.#pack(state, step);
    const order = { ...common, id: `${common.runId}-${randomBytes(6).toString("hex")}`, commit };
    await this.#courier.send(commit, refsOf(order).order, this.#takeSpent());
    run.record({ type: "step.sent", at: Date.now(), task, candidate, step: name, order: order.id, commit });
    this.#sent.add(order.id);
    return order;
  }

  async #pack(state: RunState, command: RemoteCommand): Promise<ObjectId> {
    const { store } = this.#run.worktree;
    const { ignoreRules } = required(mainOf(state)?.seal).start;
    const { excludes, files, emptyFolders } = await store.getRecord(ignoreRules, IgnoreRules);
    const mask = await this.#masker();
    const jobFolder = await packJobFolder(this.#run, command.task, mask);
    const brief = briefText({ state, command, ignored: { excludes, files, emptyFolders }, jobFolder }, mask);
    const trees = [...treesOf(state, command.task), ...(jobFolder ? [jobFolder] : [])];
    return this.#courier.pack(new Map([[BRIEF_FILE, await store.writeText(brief)]]), trees, await this.#sendBase());
  }

  #masker(): Promise<Mask> {
    this.#mask ??= secretsOf(this.#run.state, this.#run.worktree.store).then(({ redact }) => redact);
    return this.#mask;
  }

  /** The refs of steps whose end is in the log. Every push and fetch pays for each ref that is left. */
  #takeSpent(): string[] {
    const { runId, away } = this.#run.state;
    const over = [...this.#sent].filter((id) => !away.some(({ order }) => order === id));
    for (const id of over) this.#sent.delete(id);
    return over.map((id) => refsOf({ runId, id })).flatMap(({ order, result }) => [order, result]);
  }

  /** The tree of Seal travels once, and every order holds only what differs from it. */
  #sendBase(): Promise<ObjectId> {
    this.#base ??= this.#courier
      .pack(new Map(), [required(mainOf(this.#run.state)?.seal).start.tree])
      .then(async (commit) => {
        await this.#courier.send(commit, refsOf({ runId: this.#run.state.runId, id: "" }).base);
        return commit;
      });
    return this.#base;
  }

  /** A worker's word is parsed, and held to the step that it was asked for. */
  async #takeIn(step: RemoteCommand, order: Order, { commit, beat }: Delivery, meter: RemoteMeter): Promise<Untimed> {
    const run = this.#run;
    const refs = refsOf(order);
    meter.read(beat);
    this.#hasSaidIdle = false;
    await this.#courier.receive(refs.result, order.commit);
    const files = await this.#courier.unpack(commit);
    const [text] = await readBlobs(run.worktree.store, [required(files.get(RESULT_FILE))]);
    const { contractHash, events, folder, jobFolder } = Result.parse(JSON.parse(String(text)));
    const isOwn = (event: RunEvent) =>
      (ENDS_IN[step.type] as readonly string[]).includes(event.type) &&
      "task" in event &&
      event.task === step.task &&
      ("candidate" in event ? event.candidate : undefined) === ("candidate" in step ? step.candidate : undefined);
    if (contractHash !== run.task(step.task).seal?.contractHash)
      throw new Error(`${beat.machine} has worked on ${step.task} under another contract`);
    if (events.length === 0 || !events.every(isOwn))
      throw new Error(`${beat.machine} has answered for another step than that of ${step.task}`);

    await unpackJobFolder(run, step.task, jobFolder, await this.#masker());
    const paths = await unpackOutputs(run, step.task, files);
    const here = (key: string, value: unknown) =>
      key === "logPath" ? paths.get(String(value).slice(folder.length + 1)) : value;
    const local = events.map((event): RunEvent => {
      const moved: RunEvent = JSON.parse(JSON.stringify(event), here);
      if (moved.type === "turn.finished") return { ...moved, usage: meter.total(moved.candidate, moved.usage) };
      return moved.type === "review.finished" ? { ...moved, usage: meter.total(moved.seat, moved.usage) } : moved;
    });
    for (const event of local.slice(0, -1)) run.record({ ...event, at: Date.now() });
    return required(local.at(-1));
  }

  #sayIdle(): void {
    if (!this.#hasSaidIdle) this.#run.report({ type: "no-workers" });
    this.#hasSaidIdle = true;
  }
}
