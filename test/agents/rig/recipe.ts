import type { MockReply } from "../mock/model.ts";

/** All that the shared tests need to know about one agent: the default export of `recipes/<name>.ts`. */
export interface Recipe {
  /** Absent for a harness that needs no program. */
  install?: Install;
  /** How to point the agent at the mock, whose `url` has no path. */
  setup(place: { url: string; home: string }): Setup;
  /** The model's calls to the agent's own tools. `file` is absolute, and for `write` it does not exist yet. */
  write(file: string, content: string): MockReply;
  read(file: string): MockReply;
  shell(command: string): MockReply;
  /** How the model hands in a verdict. Default: as JSON text. */
  verdict?(verdict: object): MockReply;
  /** The tokens that twokey should count for each request: see `TOKENS` in `mock/wire.ts`. */
  tokensPerRequest: number;
  /** What the message for a rejected key must tell the user to do. */
  remedy: RegExp;
  /** Hooks, plugins, MCP servers and instruction files for the repository. Both roles read `sub/notes.txt`. */
  plant(trap: Trap): Planted;
}

export interface Install {
  /** npm packages, each with an exact version. They are installed without their scripts. */
  packages: string[];
  /** Node scripts to run afterwards, relative to `node_modules`. */
  scripts?: string[];
  /** Folders for PATH, relative to `node_modules`. Default: `.bin`. */
  bin?: string[];
}

export interface Setup {
  /** Files, relative to HOME. An object is saved as JSON. */
  home?: Record<string, string | object>;
  /** Added to an otherwise empty environment. */
  env?: Record<string, string>;
  /** The flags that make twokey use this agent for every role. */
  flags: string[];
}

/** Makes things that tell the test, under `name`, when they take effect. */
export interface Trap {
  /** A shell command. */
  command(name: string): string;
  /** A JavaScript statement, for any kind of module. */
  script(name: string): string;
  /** Words to put in an instruction file. They take effect by reaching the model. */
  words(name: string): string;
}

export interface Planted {
  /** Relative to the project. An object is saved as JSON. */
  files: Record<string, string | object>;
  /** The control: the traps that do take effect for a worker. */
  firesForWorker: string[];
  /** Added to the goal, and so to both prompts, for what loads only when a prompt names it. */
  mention?: string;
  /** More for HOME and the environment, such as the setting by which a user trusts the project. */
  trust?(project: string, url: string): Omit<Setup, "flags">;
}
