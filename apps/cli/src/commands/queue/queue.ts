import { readList } from "@twokey/contract";
import { asList } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { clip } from "@twokey/core/internal";
import { type Progress, type QueueEntry, type QueueItem, runQueue, showQueue } from "@twokey/engine";
import { oneLine, readIssues } from "@twokey/runs/internal";
import { withPathsFrom } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { readTextFile } from "../../options/text-file.ts";
import { DOING } from "../../terminal/doing.ts";
import { onInterrupt } from "../../terminal/interrupt.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { paletteFor } from "../../terminal/text.ts";
import { NothingToDo } from "../run/list.ts";
import { Notifier } from "../run/notify.ts";
import { newRun } from "../run/request.ts";
import { queueLines, rowOf, takeAll } from "./table.ts";

/** Makes each item of a list, or each issue with a label, a verified change on a branch of its own. */
export async function queue(typed: Options, file: string | undefined): Promise<number> {
  const cwd = process.cwd();
  const { concurrency, issues: label, ...flags } = withPathsFrom(cwd, typed);
  const items = await itemsOf(cwd, file, label);
  if (items.length === 0) throw new NothingToDo(file ?? `The label ${label}`);
  const { request, host } = await newRun(flags, undefined, {
    goal: "a queue",
    defaults: { mode: "single" },
    hasTasks: false,
  });
  if (flags["dry-run"]) return report(await showQueue({ cwd, items }), flags) && 0;
  if (!request.settings.autonomous)
    throw new UsageError("a queue seals each item without a pause; look it over with --dry-run, and then add -d");

  const say = (item: number, text: string) =>
    printLines(process.stderr, [clip(oneLine(`[${item + 1}/${items.length}] ${text}`), 300)]);
  const notifiers = items.map(() => new Notifier());
  const entries = await runQueue(
    { ...request, items, concurrency },
    {
      ...host,
      signal: onInterrupt((lines) => printLines(process.stderr, lines)),
      onProgress(progress, item) {
        notifiers[item]?.update(progress);
        const news = newsOf(progress);
        if (news) say(item, news);
      },
      async onItemEnd({ status, result, error }, item) {
        say(item, `${status} ${error ?? result?.reason?.message ?? ""}`.trim());
        if (result) await notifiers[item]?.end(result);
      },
    },
  );
  return report(entries, flags);
}

function newsOf(progress: Progress): string | undefined {
  if (progress.type === "event" && /^run\.(?:created|resumed)$/.test(progress.event.type))
    return `Run ${progress.state.runId}: ${progress.state.goal.split("\n")[0]}`;
  if (progress.type !== "command") return undefined;
  const { command } = progress;
  return "notBefore" in command && command.notBefore > Date.now()
    ? `Waiting for the provider until ${new Date(command.notBefore).toLocaleString()}`
    : DOING[command.type];
}

export async function itemsOf(cwd: string, file: string | undefined, label: string | undefined): Promise<QueueItem[]> {
  if (label !== undefined && file === undefined)
    return (await readIssues(cwd, label)).map(({ goal, url }) => ({ goal, key: url }));
  if (file === undefined || label !== undefined)
    throw new UsageError("`twokey queue` needs either a list, such as TODO.md, or --issues LABEL");
  const { items, checks } = readList(await readTextFile(file), file);
  return items.map(({ goal, intent, verify }) => ({
    goal: [goal, intent].filter(Boolean).join("\n\n"),
    checks: [...checks, ...asList(verify)],
  }));
}

function report(entries: readonly QueueEntry[], { json }: Options): number {
  const items = entries.map(rowOf);
  const isDone = items.every(({ status, error }) => status === "DONE" && !error);
  if (json) printJson({ status: isDone ? "DONE" : "FAILED", items, take: takeAll(items) ?? null });
  else printLines(process.stdout, queueLines(items, paletteFor(process.stdout)));
  return isDone ? 0 : 1;
}
