import { UsageError } from "@twokey/core";
import type { OptionsReader } from "../../command-line.ts";
import type { Options } from "../../options/parse.ts";
import { nearestOf } from "../../options/suggest.ts";
import { diff } from "./diff.ts";
import { exportRuns } from "./export.ts";
import { list } from "./list.ts";
import { note } from "./note.ts";
import { prune } from "./prune.ts";
import { replay } from "./replay.ts";
import { report } from "./report.ts";
import { show } from "./show.ts";
import { stop } from "./stop.ts";
import { apply, undo } from "./undo.ts";
import { watchRun } from "./watch.ts";

type Route = [command: (options: Options, ...words: string[]) => Promise<number> | number, mostWords: number];

const ROUTES = {
  list: [list, 0],
  show: [show, 1],
  watch: [watchRun, 1],
  note: [note, 2],
  stop: [stop, 1],
  diff: [diff, 1],
  apply: [apply, 1],
  undo: [undo, 1],
  report: [report, 1],
  replay: [replay, 1],
  export: [exportRuns, Infinity],
  prune: [prune, 0],
} satisfies Record<string, Route>;

const NAMES = Object.keys(ROUTES) as (keyof typeof ROUTES)[];

export function routeRuns([typed = "list", ...words]: string[], optionsOf: OptionsReader): Promise<number> | number {
  const name = NAMES.find((one) => one === typed);
  if (!name) {
    const guess = nearestOf(typed, NAMES);
    const remedy = guess ? `did you mean \`twokey runs ${guess}\`?` : `there are ${NAMES.join(", ")}`;
    throw new UsageError(`\`runs ${typed}\` is not a command; ${remedy}`);
  }
  const [command, mostWords]: Route = ROUTES[name];
  return command(optionsOf(`runs ${name}`, 2 + mostWords), ...words);
}
