import { UsageError } from "@twokey/core";
import { optionsReader, reportingErrors } from "./command-line.ts";
import { completion } from "./commands/completion/completion.ts";
import { compileCommand } from "./commands/contract/compile.ts";
import { showContract } from "./commands/contract/show.ts";
import { demo } from "./commands/demo/demo.ts";
import { doctor } from "./commands/doctor/doctor.ts";
import { init } from "./commands/init/init.ts";
import { runPlaybook } from "./commands/playbook/run.ts";
import { run } from "./commands/run/run.ts";
import { refuseDetachedKind } from "./commands/run/sandbox.ts";
import { routeRuns } from "./commands/runs/route.ts";
import { routeSpawn } from "./commands/spawn/route.ts";
import { trust } from "./commands/trust.ts";
import { ui } from "./commands/ui.ts";
import { verify } from "./commands/verify/verify.ts";
import { draftCommand } from "./commands/wave/draft.ts";
import { launchWave } from "./commands/wave/launch.ts";
import { worker } from "./commands/worker.ts";
import { listNamed } from "./commands/worktree/list.ts";
import { removeNamed } from "./commands/worktree/remove.ts";
import { parseOptions, positionalsOf } from "./options/parse.ts";
import { nearestOf } from "./options/suggest.ts";

/** What people type when they mean a command, and the command that they mean. */
const MEANT: Readonly<Record<string, string>> = {
  status: "runs list",
  list: "runs list",
  ls: "runs list",
  show: "runs show",
  log: "runs show",
  logs: "runs show",
  last: "runs show last",
  resume: "run --resume last",
  continue: "run --resume last",
  version: "--version",
  help: "--help",
  run: 'run "<goal>"',
  runs: "runs list",
  report: "runs report last --out DIR",
  replay: "runs replay last",
  watch: "runs watch",
  stop: "runs stop",
  diff: "runs diff",
  undo: "runs undo",
  apply: "runs apply",
  trust: "trust",
  prune: "runs prune",
  export: "runs export",
  note: 'runs note last "<text>"',
  init: "init",
  demo: "demo",
  doctor: "doctor",
  completion: "completion bash",
  ui: "ui",
  dashboard: "ui",
  worker: "worker",
  verify: "verify",
  contract: "contract --help",
  worktree: "worktree list",
  playbook: "playbook run DIR",
  wave: "wave launch FILE",
  spawn: "spawn --help",
};

/** Runs a command line and returns its exit code. */
export function dispatch(argv: readonly string[]): Promise<number> {
  return reportingErrors(argv, () => route(argv));
}

function route(argv: readonly string[]): Promise<number> | number {
  const words = positionalsOf(argv);
  const [first, second = "list", id] = words;
  const optionsOf = optionsReader(argv);
  if (first === "demo") return demo(optionsOf("demo", 1));
  if (first === "worker") return worker(optionsOf("worker", 1));
  if (first === "init") return init(optionsOf("init", 1));
  if (first === "trust") return trust(optionsOf("trust", 1));
  if (first === "doctor") return doctor(optionsOf("doctor", 1));
  if (first === "completion") {
    optionsOf("completion", 2);
    return completion(words[1]);
  }
  if (first === "ui") return ui(optionsOf("ui", 1));
  if (first === "verify") return verify(optionsOf("verify", 2), words[1]);
  if (first === "spawn") return routeSpawn(words.slice(1), optionsOf);
  if (first === "contract") {
    if (words[1] === "compile") return compileCommand(optionsOf("contract compile", 3), id);
    if (words[1] === "show") return showContract(optionsOf("contract show", 3), id);
    throw new UsageError("`twokey contract` is followed by `compile` or by `show FILE`; see `twokey contract --help`");
  }
  if (first === "playbook") {
    if (words[1] === "run") return runPlaybook(optionsOf("playbook run", 3), id);
    throw new UsageError("`twokey playbook` is followed by `run DIR`; see `twokey playbook run --help`");
  }
  if (first === "wave") {
    if (words[1] === "launch") return launchWave(optionsOf("wave launch", 3), id);
    if (words[1] === "draft") return draftCommand(optionsOf("wave draft", 3), id);
    throw new UsageError('`twokey wave` is followed by `launch FILE` or by `draft "<goal>"`; see `twokey wave --help`');
  }
  if (first === "worktree") {
    if (second === "list") return listNamed(optionsOf("worktree list", 2));
    if (second === "remove") return removeNamed(optionsOf("worktree remove", 3), id);
    const meant = /^(?:rm|del|delete|prune)$/.test(second) ? "remove" : nearestOf(second, ["list", "remove"]);
    const remedy = meant
      ? `did you mean \`twokey worktree ${meant}\`?`
      : "there are `worktree list` and `worktree remove NAME`, and a run with --worktree NAME makes one";
    throw new UsageError(`\`worktree ${second}\` is not a command; ${remedy}`);
  }
  if (first === "runs") return routeRuns(words.slice(1), optionsOf);
  refuseDetachedKind(argv);
  return run(parseOptions("run", argv), goalAmong(words));
}

/** A mistyped command must never start an agent with that word as its goal. */
function goalAmong(words: readonly string[]): string | undefined {
  const isAfterRun = words[0] === "run";
  const [goal, ...extra] = words.slice(isAfterRun ? 1 : 0);
  if (goal === undefined) return undefined;
  const isCommandLike = isAfterRun ? Object.hasOwn(MEANT, goal) : /^[A-Za-z][\w-]*$/.test(goal);
  const guess = MEANT[nearestOf(goal, Object.keys(MEANT)) ?? ""];
  if (isCommandLike && extra.length <= (guess ? 1 : 0)) {
    const remedy = guess ? `did you mean \`twokey ${guess}\`?` : "`twokey --help` lists them.";
    throw new UsageError(`"${goal}" is not a command; ${remedy} For a goal of one word, use --goal ${goal}`);
  }
  if (extra.length === 0) return goal;
  throw new UsageError(
    `"${extra[0]}" follows the goal "${goal.slice(0, 40)}"; put quotes around the whole goal, and around each command`,
  );
}
