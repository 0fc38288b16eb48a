import {
  deliverRun,
  type Host,
  keepWishes,
  type RunResult,
  requireDeliverable,
  showRun,
  startRun,
  type Wishes,
  wishesOf,
} from "@twokey/engine";
import type { Options } from "../../../options/parse.ts";
import type { NewRun } from "../request.ts";
import { Notifier } from "./notify.ts";
import { pullRequestText } from "./pull-request-text.ts";

type Terminal = Omit<Host, "harness">;

/** Only those that are given, so that they can be laid over a run's own. */
export function wishesIn({ commit, pr, notify }: Options): Wishes {
  return Object.fromEntries(Object.entries({ commit, pr, notify }).filter(([, value]) => value !== undefined));
}

/** Starts a new run, whose wishes are known to be possible before anything is spent. */
export async function startDelivering({ request, host, wishes }: NewRun, terminal: Terminal): Promise<RunResult> {
  await requireDeliverable(request.cwd, wishes, request.worktree);
  return delivering(wishes, terminal, (watching) => startRun(request, { ...watching, ...host }));
}

/** A resumed run keeps its wishes, apart from those that are typed anew. */
export async function wishesOnResume(id: string, flags: Options): Promise<Wishes> {
  const query = { id, cwd: process.cwd() };
  const wishes = { ...wishesOf(query), ...wishesIn(flags) };
  if (!wishes.commit && !wishes.pr) return wishes;
  const { folder, worktree, status } = await showRun(query);
  const place = worktree?.origin ?? folder;
  if (place && (status !== "DONE" || flags.commit || flags.pr)) await requireDeliverable(place, wishes);
  return wishes;
}

/** Drives a run, and then commits, opens a pull request and notifies, as wished. */
export async function delivering(
  wishes: Wishes,
  terminal: Terminal,
  drive: (host: Terminal) => Promise<RunResult>,
): Promise<RunResult> {
  if (Object.keys(wishes).length === 0) return drive(terminal);
  const cwd = process.cwd();
  const notifier = new Notifier(wishes.notify);
  let result = await drive({
    ...terminal,
    onProgress(progress) {
      terminal.onProgress?.(progress);
      notifier.update(progress);
      if (progress.type === "event" && (progress.event.type === "run.created" || progress.event.type === "run.resumed"))
        keepWishes({ id: progress.state.runId, cwd, wishes });
    },
  });
  const query = { id: result.runId, cwd };
  if (result.status === "DONE") {
    keepWishes({ ...query, wishes });
    await deliverRun(
      { ...query, describe: (leftOut) => pullRequestText(result, leftOut) },
      { signal: terminal.signal },
    );
    result = await showRun(query);
  }
  await notifier.end(result);
  return result;
}
