import type { DeliveryOptions } from "@twokey/core/internal";
import type { Host } from "@twokey/engine";
import type { RunResult } from "@twokey/runs";
import type { Options } from "../../options/parse.ts";
import { Notifier } from "./notify.ts";

type Terminal = Omit<Host, "harness">;

/** Only those that are given, so that they can be laid over a run's own. */
export function deliveryIn({ commit, pr, notify, "with-unpushed": withUnpushed }: Options): DeliveryOptions {
  return Object.fromEntries(
    Object.entries({ commit, pr, notify, withUnpushed }).filter(([, value]) => value !== undefined),
  );
}

/** Drives a run, with its `--notify` command told of each question and of its end. */
export async function notifying(terminal: Terminal, drive: (host: Terminal) => Promise<RunResult>): Promise<RunResult> {
  const notifier = new Notifier();
  const result = await drive({
    ...terminal,
    onProgress(progress) {
      terminal.onProgress?.(progress);
      notifier.update(progress);
    },
  });
  await notifier.end(result);
  return result;
}
