import { UsageError } from "@twokey/core";
import { oneLine } from "@twokey/runs/internal";
import { completion } from "./commands/completion/completion.ts";
import { compileCommand } from "./commands/contract/compile.ts";
import { showContract } from "./commands/contract/show.ts";
import { demo } from "./commands/demo/demo.ts";
import { doctor } from "./commands/doctor/doctor.ts";
import { hook } from "./commands/hook/hook.ts";
import { init } from "./commands/init/init.ts";
import { runPlaybook } from "./commands/playbook/run.ts";
import { queue } from "./commands/queue/queue.ts";
import { NothingToDo } from "./commands/run/list.ts";
import { run } from "./commands/run/run.ts";
import { refuseDetachedKind } from "./commands/run/sandbox.ts";
import { diff } from "./commands/runs/diff.ts";
import { exportRuns } from "./commands/runs/export.ts";
import { list } from "./commands/runs/list.ts";
import { note } from "./commands/runs/note.ts";
import { prune } from "./commands/runs/prune.ts";
import { replay } from "./commands/runs/replay.ts";
import { report } from "./commands/runs/report.ts";
import { show } from "./commands/runs/show.ts";
import { stop } from "./commands/runs/stop.ts";
import { apply, undo } from "./commands/runs/undo.ts";
import { watchRun } from "./commands/runs/watch.ts";
import { add } from "./commands/spawn/add.ts";
import { ingest } from "./commands/spawn/ingest.ts";
import { templates } from "./commands/spawn/templates.ts";
import { trust } from "./commands/trust.ts";
import { ui } from "./commands/ui.ts";
import { verify } from "./commands/verify/verify.ts";
import { draftCommand } from "./commands/wave/draft.ts";
import { launchWave } from "./commands/wave/launch.ts";
import { worker } from "./commands/worker.ts";
import { listNamed } from "./commands/worktree/list.ts";
import { removeNamed } from "./commands/worktree/remove.ts";
import type { CommandLine } from "./options/command-line.ts";
import type { CommandName } from "./options/commands.ts";
import { goalAmong, unknownCommand } from "./options/mistyped.ts";
import { type Options, parseOptions } from "./options/parse.ts";
import { printJson, printLines } from "./terminal/print.ts";

type Route = [handler: (options: Options, ...words: string[]) => Promise<number> | number, mostWords: number];

const ROUTES: Readonly<Record<Exclude<CommandName, "run">, Route>> = {
  "playbook run": [runPlaybook, 1],
  "wave launch": [launchWave, 1],
  "wave draft": [draftCommand, 1],
  "runs list": [list, 0],
  "runs show": [show, 1],
  "runs watch": [watchRun, 1],
  "runs note": [note, 2],
  "runs stop": [stop, 1],
  "runs diff": [diff, 1],
  "runs apply": [apply, Infinity],
  "runs undo": [undo, 1],
  "runs export": [exportRuns, Infinity],
  "runs prune": [prune, 0],
  "runs report": [report, 1],
  "runs replay": [replay, 1],
  "contract compile": [compileCommand, 1],
  "contract show": [showContract, 1],
  verify: [verify, 1],
  "worktree list": [listNamed, 0],
  "worktree remove": [removeNamed, 1],
  "spawn templates": [templates, 1],
  "spawn add": [add, 2],
  "spawn ingest": [ingest, 1],
  queue: [queue, 1],
  hook: [(_, host) => hook(host), 1],
  init: [init, 0],
  trust: [trust, 0],
  doctor: [doctor, 0],
  completion: [(_, shell) => completion(shell), 1],
  ui: [ui, 0],
  worker: [worker, 0],
  demo: [demo, 0],
};

const NAMES = Object.keys(ROUTES) as (keyof typeof ROUTES)[];

/** Runs a command line and returns its exit code. An error is printed as one line, never as a stack. */
export async function dispatch(line: CommandLine): Promise<number> {
  try {
    return await route(line);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const isJson = line.flags.get("json")?.at(-1) === "true";
    if (error instanceof NothingToDo) {
      printLines(isJson ? process.stderr : process.stdout, [oneLine(message)]);
      if (isJson) printJson({ status: "DONE", tasks: [], items: [] });
      return 0;
    }
    const isUsage = error instanceof UsageError;
    process.stderr.write(`twokey: ${oneLine(message)}\n`);
    if (isJson) printJson({ error: { code: isUsage ? "usage" : "internal-error", message } });
    return isUsage ? 2 : 1;
  }
}

function route(line: CommandLine): Promise<number> | number {
  if (process.platform === "win32")
    throw new UsageError("it does not run on Windows itself: install and run it inside WSL (`wsl --install`)");
  const [first = "", second] = line.words;
  const name = NAMES.find((one) => one === first || one === `${first} ${second ?? "list"}`);
  if (!name) {
    if (NAMES.some((one) => one.startsWith(`${first} `))) throw unknownCommand(first, second);
    const options = parseOptions("run", line);
    refuseDetachedKind(options, line.words);
    return run(options, goalAmong(line.words));
  }
  const [handler, mostWords] = ROUTES[name];
  const [options, words] = [parseOptions(name, line), line.words.slice(name.split(" ").length)];
  if (words.length <= mostWords) return handler(options, ...words);
  throw new UsageError(`\`twokey ${name}\` does not take "${words[mostWords]}"; see \`twokey ${name} --help\``);
}
