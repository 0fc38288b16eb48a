import { nearestOf } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { COMMANDS } from "./commands.ts";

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
  queue: "queue FILE",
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

/** A mistyped command must never start an agent with that word as its goal. */
export function goalAmong(words: readonly string[]): string | undefined {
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

/** For a group's name that none of its commands follows. */
export function unknownCommand(group: string, typed: string | undefined): UsageError {
  const names = Object.keys(COMMANDS).flatMap((name) =>
    name.startsWith(`${group} `) ? name.slice(group.length + 1) : [],
  );
  const guess = typed && nearestOf(/^(?:rm|del|delete)$/.test(typed) ? "remove" : typed, names);
  const remedy = guess
    ? `did you mean \`twokey ${group} ${guess}\`?`
    : `\`${group}\` is followed by ${names.join(", ")}; see \`twokey ${group} --help\``;
  return new UsageError(`\`${[group, typed].join(" ").trim()}\` is not a command; ${remedy}`);
}
