import type { ValueKind } from "./values.ts";

/** One row gives an option's flag, its config key, its help and its line in the reference. */
export interface Option {
  kind: ValueKind;
  /** What stands for the value in help. */
  value?: string;
  short?: string;
  help: string;
  /** As it would be typed. The engine owns the value; a test holds the two together. */
  default?: string;
  /**
   * - `bar`: frozen at Seal, so a resume refuses it.
   * - `setting`: stored with the run, and a resume may change it.
   * - `call`: about this one call, so not a config key.
   */
  scope: "bar" | "setting" | "call";
  /** Listed by `twokey --help`, and first by `twokey run --help`. */
  common?: true;
}

type Group = Record<string, Option>;

const GOAL = {
  goal: { kind: "text", value: "TEXT", scope: "call", help: "the goal; - reads it from standard input" },
  "goal-file": { kind: "text", value: "FILE", scope: "call", help: "read the goal from a file" },
  issue: { kind: "text", value: "N|URL", scope: "call", help: "take the goal from a GitHub issue, through gh" },
  contract: { kind: "text", value: "FILE", scope: "bar", help: "the goal and its bar, from a file" },
  "plan-file": { kind: "text", value: "FILE", scope: "bar", common: true, help: "the tasks: a plan, or a checklist" },
} as const satisfies Group;

const CHECKS = {
  "verify-cmd": { kind: "list", value: "CMD", scope: "bar", common: true, help: "a check that must pass; repeatable" },
  generate: { kind: "switch", scope: "bar", help: "have an author add checks; the default with none" },
  smoke: { kind: "list", value: "CMD", scope: "bar", help: "must exit 0 after the checks; repeatable" },
  "setup-cmd": { kind: "text", value: "CMD", scope: "bar", help: "installs dependencies; inferred from the lockfile" },
  "build-cmd": { kind: "text", value: "CMD", scope: "bar", help: "runs before the checks; inferred if tests need it" },
  protect: { kind: "list", value: "GLOB", scope: "bar", help: "freeze these files too; repeatable" },
  unprotect: {
    kind: "list",
    value: "GLOB",
    scope: "bar",
    help: "let the worker change these tests; repeatable",
  },
  "known-failure": {
    kind: "list",
    value: "NAME",
    scope: "bar",
    help: "a test that fails now, and may go on; repeatable",
  },
  repeat: { kind: "count", value: "N", scope: "bar", help: "greens needed in a row; 20 for a flaky test" },
  "require-evidence": { kind: "switch", scope: "bar", help: "some test must fail without the change" },
  holdout: { kind: "text", value: "DIR", scope: "bar", help: "tests that the worker never sees" },
  "holdout-cmd": { kind: "text", value: "CMD", scope: "bar", help: "runs those, if the checks do not" },
  "pass-env": { kind: "list", value: "NAME", scope: "bar", help: "give the checks this secret variable; repeatable" },
  "verify-in-place": { kind: "switch", scope: "bar", help: "run the checks in your folder, not a clean room" },
} as const satisfies Group;

const REVIEW = {
  review: { kind: "method", value: "METHOD", scope: "bar", help: "normal (with no value), rigorous or adversarial" },
  rubric: { kind: "text", value: "TEXT", scope: "bar", help: "what a judge holds the change to" },
  "approver-quorum": { kind: "count", value: "N", scope: "bar", help: "votes at each gate; a majority must accept" },
  adversarial: { kind: "switch", scope: "bar", help: "attack the contract, and then every green" },
} as const satisfies Group;

const RESULT = {
  commit: { kind: "switch", scope: "setting", help: "on DONE, commit the run's change alone" },
  pr: { kind: "switch", scope: "setting", help: "the same, and open a pull request through gh" },
  "with-unpushed": { kind: "switch", scope: "call", help: "let that carry commits that you have not pushed" },
  worktree: {
    kind: "text",
    value: "NAME",
    scope: "call",
    help: "work apart, and commit to the branch twokey/NAME",
  },
  "in-folder": { kind: "switch", scope: "setting", help: "have the worker in your folder, not in a checkout" },
  notify: { kind: "text", value: "CMD", scope: "setting", help: "run this when the run ends or needs you" },
} as const satisfies Group;

const LIMITS = {
  "max-iterations": {
    kind: "count",
    value: "N",
    scope: "setting",
    default: "10",
    help: "the most worker turns",
  },
  "budget-usd": { kind: "usd", value: "N", scope: "setting", help: "stop at this cost, in US dollars" },
  "budget-tokens": { kind: "tokens", value: "N", scope: "setting", help: "stop at this many tokens, such as 500k" },
  "budget-time": { kind: "duration", value: "TIME", scope: "setting", help: "stop after this long, such as 2h" },
  "cost-table": { kind: "text", value: "FILE", scope: "setting", help: "prices, for agents that report no cost" },
  "agent-timeout": {
    kind: "duration",
    value: "TIME",
    scope: "setting",
    default: "30m",
    help: "the longest call to an agent",
  },
  "idle-timeout": {
    kind: "duration",
    value: "TIME",
    scope: "setting",
    default: "10m",
    help: "the longest silence outside a tool",
  },
  "verify-timeout": {
    kind: "duration",
    value: "TIME",
    scope: "setting",
    default: "10m",
    help: "the longest setup, build or check",
  },
} as const satisfies Group;

const GOING_ON = {
  resume: { kind: "text", value: "ID", scope: "call", common: true, help: "go on with a run: an id, a prefix or last" },
  approve: { kind: "switch", scope: "call", common: true, help: "allow the test changes that need approval" },
  note: { kind: "text", value: "TEXT", scope: "call", help: "with --resume, advice for the worker" },
  waive: {
    kind: "waivers",
    value: "ID[:REASON]",
    scope: "call",
    help: "with --resume, set a finding aside; repeatable",
  },
  "from-run": { kind: "text", value: "ID", scope: "call", help: "follow up a run: its agents know what that did" },
  recontract: { kind: "switch", scope: "call", help: "with --from-run, replace its bar and keep its work" },
} as const satisfies Group;

const AGENT = {
  harness: {
    kind: "text",
    value: "NAME",
    scope: "setting",
    common: true,
    help: "the agent; by default, one that is installed",
  },
  model: { kind: "text", value: "MODEL", scope: "setting", help: "the agent's model" },
  "agent-arg": { kind: "args", value: "ARG", scope: "setting", help: "an extra argument for the worker; repeatable" },
  "agent-cmd": { kind: "text", value: "CMD", scope: "setting", help: "the program of the command or acp harness" },
  "base-url": { kind: "text", value: "URL", scope: "setting", help: "the endpoint of the api harness" },
  "api-key-env": {
    kind: "variable",
    value: "NAME",
    scope: "setting",
    help: "the variable that holds that endpoint's key",
  },
  fallback: {
    kind: "agents",
    value: "NAME[:MODEL]",
    scope: "setting",
    help: "takes over on crashes and long limits; repeatable",
  },
  plugin: {
    kind: "plugins",
    value: "NAME=FROM",
    scope: "setting",
    help: "a harness from a package or path; repeatable",
  },
} as const satisfies Group;

const REVIEWERS = {
  "llm-provider": { kind: "text", value: "NAME", scope: "setting", help: "another harness for the reviewers" },
  "llm-model": { kind: "text", value: "MODEL", scope: "setting", help: "another model for the reviewers" },
  "llm-arg": { kind: "args", value: "ARG", scope: "setting", help: "an extra argument for the reviewers; repeatable" },
  "llm-cmd": { kind: "text", value: "CMD", scope: "setting", help: "another program for the reviewers" },
  "llm-base-url": { kind: "text", value: "URL", scope: "setting", help: "another endpoint for the reviewers" },
  "llm-api-key-env": {
    kind: "variable",
    value: "NAME",
    scope: "setting",
    help: "the variable that holds that endpoint's key",
  },
  "approver-models": { kind: "names", value: "A,B", scope: "setting", help: "a panel: each a model, or HARNESS:MODEL" },
  role: { kind: "roles", value: "ROLE=AGENT", scope: "setting", help: "another agent for one role; repeatable" },
} as const satisfies Group;

const MANY = {
  candidates: {
    kind: "candidates",
    value: "N",
    scope: "setting",
    help: "attempts at once, of which the best is kept",
  },
  phased: { kind: "switch", scope: "setting", help: "have a planner write those tasks" },
  mode: { kind: "mode", value: "MODE", scope: "setting", help: "single, delegated (one task at a time) or batch" },
  "parallel-phases": { kind: "switch", scope: "setting", help: "run tasks at the same time, as --mode batch" },
  concurrency: {
    kind: "count",
    value: "N",
    scope: "setting",
    default: "4",
    help: "tasks at once in a batch, or steps on a worker",
  },
  engine: { kind: "engine", value: "KIND", scope: "setting", help: "local, or temporal for workers on other machines" },
  "temporal-address": { kind: "text", value: "ADDR", scope: "setting", help: "the Temporal server, as HOST:PORT" },
  remote: { kind: "text", value: "GIT_URL", scope: "setting", help: "the repository through which trees travel" },
} as const satisfies Group;

const SANDBOX = {
  sandbox: {
    kind: "sandbox",
    value: "KIND",
    scope: "setting",
    help: "confine agents and checks: bwrap, seatbelt, ...",
  },
  "sandbox-net": {
    kind: "network",
    value: "RULE",
    scope: "setting",
    help: "for workers and checks: none, allow, allow:HOSTS",
  },
  "sandbox-image": { kind: "text", value: "IMAGE", scope: "setting", help: "the image of --sandbox=container" },
  "sandbox-read": { kind: "list", value: "PATH", scope: "setting", help: "show this to agents and setup; repeatable" },
  "sandbox-write": { kind: "list", value: "PATH", scope: "setting", help: "let agents write here too; repeatable" },
  "sandbox-hide": { kind: "list", value: "PATH", scope: "setting", help: "hide this too; repeatable" },
} as const satisfies Group;

const OUTPUT = {
  autonomous: {
    kind: "switch",
    short: "d",
    scope: "setting",
    common: true,
    help: "seal without the pause; every check still runs",
  },
  attended: { kind: "switch", scope: "call", help: "with no terminal, wait at Seal for `twokey ui`" },
  "dry-run": { kind: "switch", scope: "call", common: true, help: "show what would be done, and do nothing" },
  stream: { kind: "switch", scope: "setting", help: "show what the agents say and do, live" },
  explain: { kind: "switch", scope: "setting", help: "say in plain words what is happening, and why" },
  "log-level": {
    kind: "level",
    value: "LEVEL",
    scope: "setting",
    default: "info",
    help: "detail in the run's diagnostics.log",
  },
  json: { kind: "switch", scope: "call", help: "print one JSON value; progress goes to stderr" },
} as const satisfies Group;

const SPECIAL = {
  issues: { kind: "text", value: "LABEL", scope: "call", help: "queue the open GitHub issues with this label" },
  "context7-cmd": { kind: "text", value: "CMD", scope: "bar", help: "prints a library's docs for a wave's tasks" },
  name: { kind: "text", value: "NAME", scope: "call", help: "what runs call this worker; its host name" },
  out: { kind: "text", value: "PATH", scope: "call", help: "the new file to write, or a report's folder" },
  receipt: { kind: "text", value: "FILE", scope: "call", help: "check a run's receipt again" },
  base: { kind: "text", value: "REF", scope: "call", help: "the branch that the change is held to" },
  junit: { kind: "text", value: "FILE", scope: "call", help: "write the verdict as JUnit XML" },
  markdown: { kind: "text", value: "FILE", scope: "call", help: "write the verdict as Markdown" },
  templates: { kind: "text", value: "DIR", scope: "call", help: "the folder of templates" },
  var: { kind: "args", value: "NAME=VALUE", scope: "call", help: "a param; repeat a name for a list" },
  after: { kind: "args", value: "ID", scope: "call", help: "a sibling to wait for; repeatable" },
  dir: { kind: "text", value: "DIR", scope: "call", help: "the spawn folder, if not $TWOKEY_SPAWN_DIR" },
  "depends-on": { kind: "args", value: "ID", scope: "call", help: "the same as --after" },
  id: { kind: "text", value: "ID", scope: "call", help: "the child's id, as a flag" },
  path: { kind: "text", value: "FILE", scope: "call", help: "the template, by the path of its TASK.md" },
  force: { kind: "switch", scope: "call", help: "go ahead despite unsaved work or local edits" },
  skills: { kind: "switch", scope: "call", help: "teach interactive agents to use twokey" },
  hooks: { kind: "switch", scope: "call", help: "check interactive agents' work when they stop" },
  remove: { kind: "switch", scope: "call", help: "take back what was installed or trusted" },
  checks: { kind: "switch", scope: "call", help: "also run the checks in a clean room, with no agent" },
  stat: { kind: "switch", scope: "call", help: "only the files, and their counts of lines" },
  iteration: { kind: "count", value: "N", scope: "call", help: "only what this iteration changed" },
  task: { kind: "text", value: "ID", scope: "call", help: "only the work of this task of a plan" },
  redo: { kind: "switch", scope: "call", help: "put back the work that was undone" },
  "older-than": { kind: "age", value: "TIME", scope: "call", help: "remove runs that ended this long ago; else 30d" },
  keep: { kind: "amount", value: "N", scope: "call", help: "keep each project's newest N runs" },
  unfinished: { kind: "switch", scope: "call", help: "also remove runs that could be resumed" },
  all: { kind: "switch", scope: "call", help: "remove every run that is not live" },
  port: { kind: "port", value: "N", scope: "call", help: "the port on loopback; 0, the default, is any free one" },
} as const satisfies Group;

export const OPTIONS = {
  ...GOAL,
  ...CHECKS,
  ...REVIEW,
  ...RESULT,
  ...LIMITS,
  ...GOING_ON,
  ...AGENT,
  ...REVIEWERS,
  ...MANY,
  ...SANDBOX,
  ...OUTPUT,
  ...SPECIAL,
};

/** The headings of the help and of the reference, in their order. */
export const OPTION_GROUPS = {
  "The goal": namesIn(GOAL),
  "The checks": namesIn(CHECKS),
  "The review": namesIn(REVIEW),
  "The result": namesIn(RESULT),
  Limits: namesIn(LIMITS),
  "Going on with a run": namesIn(GOING_ON),
  "The agent": namesIn(AGENT),
  "Other agents for the reviewers": namesIn(REVIEWERS),
  "Many agents": namesIn(MANY),
  "The sandbox": namesIn(SANDBOX),
  "Pauses and output": namesIn(OUTPUT),
  "For single commands": namesIn(SPECIAL),
};

export type OptionName = keyof typeof OPTIONS;

export const OPTION_NAMES = namesIn(OPTIONS);

export function optionOf(name: OptionName): Option {
  return OPTIONS[name];
}

export const SANDBOX_OPTIONS = namesIn(SANDBOX);

/** These never take the next word. A value is written after `=`. */
export const STANDALONE: readonly ValueKind[] = ["switch", "sandbox"];

function namesIn(group: Group): OptionName[] {
  return Object.keys(group) as OptionName[];
}
