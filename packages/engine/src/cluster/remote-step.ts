import fs from "node:fs";
import path from "node:path";
import { hashContract } from "@twokey/contract";
import { apply, type RunEvent, type RunState, UsageError } from "@twokey/core";
import { baselineFault, MAIN_TASK, required } from "@twokey/core/internal";
import { Roster } from "@twokey/harness-kit/internal";
import { masked, secretsOf } from "@twokey/runs/internal";
import { writeSharedJobFiles } from "@twokey/spawn/internal";
import { readBlobs, removePath } from "@twokey/workspace/internal";
import { RunContext } from "../context/context.ts";
import type { Order } from "../dispatcher.ts";
import type { Host, Progress } from "../host.ts";
import { perform } from "../steps/perform.ts";
import { realPorts } from "../world/ports.ts";
import { treesOf } from "./brief.ts";
import { packJobFolder, unpackJobFolder } from "./job-folders.ts";
import { packOutputs } from "./outputs.ts";
import { type Beat, BRIEF_FILE, type Brief, RESULT_FILE, type Result, refsOf } from "./protocol.ts";
import type { Replica } from "./replica.ts";
import { unfit } from "./unfit.ts";

export interface RemoteStep {
  signal: AbortSignal;
  /** Called once the step is known, and whenever there is something new to say about it. */
  onNews(news: Pick<Beat, "calls" | "doing"> & { task: string; step: string }): void;
}

/** Does one step with the same performer that would do it on the coordinator, and sends back its events. */
export async function runRemoteStep(
  replica: Replica,
  order: Order,
  host: Host,
  { signal, onNews }: RemoteStep,
): Promise<string> {
  const { courier, store } = replica;
  const refs = refsOf(order);
  await courier.receive(refs.order, replica.held);
  // Otherwise a turn would be paid for, and then have no way back.
  if (!replica.held) await courier.tryPush(order.commit, refs.order);
  replica.held = order.commit;
  const [text] = await readBlobs(store, [required((await courier.unpack(order.commit)).get(BRIEF_FILE))]);
  const brief: Brief = JSON.parse(String(text));
  const { state: sent, command } = brief;
  const { task: id } = command;
  const news: Parameters<RemoteStep["onNews"]>[0] = { task: id, step: command.type, calls: [] };
  onNews(news);

  const { state, worktree, checkouts, shared } = await replica.settle(brief, signal);
  const { redact: mask } = await secretsOf(state, store);
  const journal = new Draft(state);
  const onProgress = (progress: Progress) => {
    if (progress.type === "rung") news.doing = progress.rung.kind;
    if (progress.type === "agent" && progress.event.type === "tool")
      news.doing = mask(progress.event.name).slice(0, 100);
    if (progress.type === "event" && progress.event.type === "call.metered") {
      const { role, seat, usage } = progress.event;
      news.calls = [...news.calls.filter((call) => call.seat !== seat), { role, seat, usage }];
    }
    onNews(news);
  };
  const folder = fs.mkdtempSync(path.join(replica.folder, "step-"));
  const location = {
    runId: state.runId,
    createdAt: state.createdAt,
    folder,
    logPath: "the log",
    projectFolder: replica.folder,
  };
  const roster = await Roster.load(state.settings, host, state.planning?.plan);
  const run = new RunContext({
    location,
    journal,
    worktree,
    roster,
    host: { ...host, shared, onProgress },
    ports: (context) => realPorts(context, checkouts),
  });
  try {
    const { contract, seal } = run.task(id);
    const contractHash = hashContract(contract);
    if (contractHash !== seal?.contractHash) throw new UsageError(`the contract of ${id} does not match its hash`);
    await replica.checkAgents(roster, worktree.project);
    writeSharedJobFiles(run, run.host.cli);
    await unpackJobFolder(run, id, brief.jobFolder, mask);
    if (command.type === "verify") {
      const key = `${contractHash} ${seal.start.tree}`;
      const baseline = replica.baselines.get(key) ?? (await run.ports.checks.baseline(await run.sealed(id), signal));
      const stop = baselineFault({ ...run.task(id), baseline }, state.planning?.plan);
      if (stop && "command" in stop && "fault" in stop)
        throw unfit({ ...stop, output: baseline.rungs.find((rung) => rung.command === stop.command)?.output });
      replica.baselines.set(key, baseline);
      journal.state = { ...state, tasks: state.tasks.map((task) => (task.id === id ? { ...task, baseline } : task)) };
    }
    const last = { ...(await perform(run, command, signal)), at: Date.now() };

    const output = path.join(folder, "output", ...(id === MAIN_TASK ? [] : ["tasks", encodeURIComponent(id)]));
    const events = [...journal.events.filter(({ type }) => type === "review.finished"), last];
    const jobFolder = await packJobFolder(run, id, mask);
    const result: Result = { contractHash, events, folder: output, jobFolder };
    const files = (await packOutputs(store, output, mask)).set(
      RESULT_FILE,
      await store.putRecord(masked(result, mask)),
    );
    const commit = await courier.pack(
      files,
      [...treesOf(sent, id), ...(last.type === "turn.finished" ? [last.tree] : []), ...(jobFolder ? [jobFolder] : [])],
      order.commit,
    );
    // A machine that was cut off may come back when its step is over, and nobody would remove what it pushed then.
    if (!(await courier.refsUnder(refs.all)).includes(refs.order)) throw new UsageError("the step has been withdrawn");
    await courier.send(commit, refs.result);
    return commit;
  } finally {
    checkouts.close(id, "candidate" in command ? command.candidate : undefined);
    run.diagnostics.close();
    await removePath(folder);
  }
}

/** Stands in for the log, which is the coordinator's to write. */
class Draft {
  readonly events: RunEvent[] = [];
  state: RunState;

  constructor(state: RunState) {
    this.state = state;
  }

  record(event: RunEvent): void {
    this.state = apply(this.state, event);
    this.events.push(event);
  }
}
