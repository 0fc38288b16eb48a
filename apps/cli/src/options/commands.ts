import { OPTION_GROUPS, OPTION_NAMES, type OptionName, SANDBOX_OPTIONS } from "./table.ts";

export interface CommandRow {
  usage: string;
  help: string;
  options: readonly OptionName[];
}

const FOR_MANY_AGENTS: readonly OptionName[] = [
  "candidates",
  "plan-file",
  "phased",
  "parallel-phases",
  "mode",
  "concurrency",
  "engine",
  "temporal-address",
  "remote",
  "worktree",
];

/** What a command that reads its goal and tasks from a file has no use for. */
const FOR_A_GOAL: readonly OptionName[] = [
  "goal",
  "goal-file",
  "issue",
  "plan-file",
  "phased",
  "verify-in-place",
  "resume",
  "note",
  "waive",
  "approve",
  "from-run",
  "recontract",
];

/** What chooses and limits the agents that only read. */
export const FOR_READERS: readonly OptionName[] = [
  "harness",
  "model",
  "agent-cmd",
  "base-url",
  "api-key-env",
  "plugin",
  "llm-provider",
  "llm-model",
  "llm-arg",
  "llm-cmd",
  "llm-base-url",
  "llm-api-key-env",
  "role",
  "agent-timeout",
  "idle-timeout",
];

/** The flags of `run`, less some. */
function without(...names: OptionName[]): OptionName[] {
  const left = [...names, ...OPTION_GROUPS["For single commands"]];
  return OPTION_NAMES.filter((name) => !left.includes(name));
}

export const COMMANDS = {
  run: {
    usage: '[run] "<goal>"',
    help: "work on a goal until its checks and a reviewer agree",
    options: without(),
  },
  queue: {
    usage: "queue FILE",
    help: "make each item of a list a change on its own branch",
    options: [
      "issues",
      ...without("in-folder", "commit", "attended", "stream", "explain", ...FOR_A_GOAL, ...FOR_MANY_AGENTS),
      "candidates",
      "concurrency",
    ],
  },
  "playbook run": {
    usage: "playbook run DIR",
    help: "run tasks that add tasks from templates",
    options: without(...FOR_A_GOAL),
  },
  "wave launch": {
    usage: "wave launch FILE",
    help: "run a wave file, or a folder of them in order",
    options: [...without(...FOR_A_GOAL), "context7-cmd"],
  },
  "wave draft": {
    usage: "wave draft GOAL",
    help: "have a planner write a wave file",
    options: ["goal", "goal-file", "out", ...FOR_READERS, "autonomous", ...SANDBOX_OPTIONS, "json"],
  },
  "runs list": { usage: "runs list", help: "list runs, newest first", options: ["json"] },
  "runs show": {
    usage: "runs show [ID]",
    help: "show a run: an id, a prefix or last (the default)",
    options: ["json"],
  },
  "runs watch": { usage: "runs watch [ID]", help: "follow a run live; Ctrl-C leaves it running", options: ["json"] },
  "runs note": { usage: "runs note ID", help: "send a live run TEXT: advice, or an answer", options: ["json"] },
  "runs stop": { usage: "runs stop [ID]", help: "interrupt a live run, which stays resumable", options: ["json"] },
  "runs diff": {
    usage: "runs diff [ID]",
    help: "print the run's change alone",
    options: ["stat", "iteration", "task", "json"],
  },
  "runs apply": {
    usage: "runs apply [ID]",
    help: "put that change into your folder; several are checked",
    options: ["dry-run", "json"],
  },
  "runs undo": {
    usage: "runs undo [ID]",
    help: "take that change out, and spare later edits",
    options: ["redo", "dry-run", "json"],
  },
  "runs export": { usage: "runs export", help: "print all runs, or ID..., as JSON Lines", options: ["json"] },
  "runs prune": {
    usage: "runs prune",
    help: "remove old runs, snapshots and pooled folders",
    options: ["older-than", "keep", "unfinished", "all", "dry-run", "json"],
  },
  "runs report": {
    usage: "runs report [ID]",
    help: "write a run's record into the folder --out",
    options: ["out", "json"],
  },
  "runs replay": { usage: "runs replay [ID]", help: "fold a run's log again, and compare", options: ["json"] },
  "contract compile": {
    usage: "contract compile",
    help: "write the contract that a run would seal",
    options: [
      "out",
      ...without(
        "resume",
        "note",
        "waive",
        "approve",
        "dry-run",
        "explain",
        "commit",
        "pr",
        "with-unpushed",
        "in-folder",
        "notify",
        ...FOR_MANY_AGENTS,
      ),
    ],
  },
  "contract show": { usage: "contract show", help: "show a contract FILE and its hash", options: ["json"] },
  verify: {
    usage: 'verify ["<goal>"]',
    help: "check a change or a receipt; --review adds agents",
    options: [
      "verify-cmd",
      "contract",
      "receipt",
      "base",
      "junit",
      "markdown",
      "smoke",
      "holdout",
      "holdout-cmd",
      "setup-cmd",
      "build-cmd",
      "protect",
      "unprotect",
      "known-failure",
      "repeat",
      "require-evidence",
      "pass-env",
      "verify-in-place",
      "verify-timeout",
      "approve",
      "review",
      "goal",
      "goal-file",
      "rubric",
      "approver-quorum",
      "approver-models",
      "fallback",
      ...FOR_READERS,
      ...SANDBOX_OPTIONS.filter((name) => name !== "sandbox-write"),
      "json",
    ],
  },
  "worktree list": { usage: "worktree list", help: "list the project's named worktrees", options: ["json"] },
  "worktree remove": {
    usage: "worktree remove",
    help: "remove the worktree NAME, and keep its branch",
    options: ["force", "json"],
  },
  "spawn templates": { usage: "spawn templates", help: "list and lint the templates in DIR", options: ["json"] },
  "spawn add": {
    usage: "spawn add",
    help: "write the spawn.yml for ID from TEMPLATE",
    options: ["var", "after", "dir", "depends-on", "id", "path", "json"],
  },
  "spawn ingest": {
    usage: "spawn ingest DIR",
    help: "judge a folder of <id>/spawn.yml, and apply all or none",
    options: ["templates", "dry-run", "json"],
  },
  init: {
    usage: "init",
    help: "write twokey.yml, or install --hooks or --skills",
    options: ["skills", "hooks", "remove", "harness", "force", "dry-run", "json"],
  },
  hook: { usage: "hook HOST", help: "what claude, codex or gemini calls after init --hooks", options: [] },
  trust: { usage: "trust", help: "let the project's twokey.yml take full effect", options: ["remove", "json"] },
  doctor: {
    usage: "doctor",
    help: "check that a run could work here",
    options: [
      "harness",
      "model",
      "agent-cmd",
      "base-url",
      "api-key-env",
      "sandbox",
      "sandbox-image",
      "checks",
      "verify-cmd",
      "setup-cmd",
      "build-cmd",
      "pass-env",
      "verify-timeout",
      "json",
    ],
  },
  completion: { usage: "completion SHELL", help: "print the completion for bash, zsh or fish", options: [] },
  ui: { usage: "ui", help: "watch and steer runs in a browser", options: ["port", "json"] },
  worker: {
    usage: "worker",
    help: "do tasks for runs on other machines",
    options: ["temporal-address", "concurrency", "name"],
  },
  demo: { usage: "demo", help: "watch a shortcut get caught; needs no agent or key", options: ["json"] },
} as const satisfies Record<string, CommandRow>;

/** What stands for all the commands of one first word in `twokey --help`. */
export const COMMAND_GROUPS: Readonly<Record<string, Omit<CommandRow, "options">>> = {
  runs: { usage: "runs ...", help: "list, show, watch, note, stop, diff, apply, undo, ..." },
  wave: { usage: "wave ...", help: "launch a wave file, or draft one" },
  contract: { usage: "contract ...", help: "compile a contract, or show one" },
  worktree: { usage: "worktree ...", help: "list the named worktrees, or remove one" },
  spawn: { usage: "spawn ...", help: "list templates, add a task from one, or ingest a batch" },
};

export type CommandName = keyof typeof COMMANDS;
