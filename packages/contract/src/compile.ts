import { Contract, UsageError } from "@twokey/core";

/** A contract as a person gives it. Only the goal and one check are required. */
export interface ContractSource {
  goal: string;
  /** Shell commands that must exit 0, in order. */
  checks: readonly string[];
  setup?: string;
  build?: string;
  /** Globs, relative to the folder in which the checks run. */
  protect?: readonly string[];
  unprotect?: readonly string[];
  env?: readonly string[];
  inPlace?: boolean;
}

const DEFAULT_GATE = "review";

/** Brings a contract to its one canonical form, so that its hash follows its meaning and not its spelling. */
export function compileContract(source: ContractSource): Contract {
  const goal = plainText(source.goal);
  if (goal === "") throw new UsageError("the goal is empty; say what should be true when the work is done");
  if (source.checks.length === 0) throw new UsageError("a contract needs a check; give a command that must exit 0");
  return Contract.parse({
    version: 1,
    goal,
    checks: [...new Set(source.checks.map((run) => command("a check", run)))].map((run) => ({ kind: "command", run })),
    setup: source.setup === undefined ? undefined : command("the setup", source.setup),
    build: source.build === undefined ? undefined : command("the build", source.build),
    protect: sortedSet(source.protect?.map(glob)),
    unprotect: sortedSet(source.unprotect?.map(glob)),
    env: sortedSet(source.env?.map(variableName)),
    inPlace: source.inPlace ?? false,
    gates: [{ name: DEFAULT_GATE }],
  });
}

function plainText(text: string): string {
  // `trim` also drops a byte order mark.
  return text.replace(/\r\n?/g, "\n").trim();
}

function command(what: string, text: string): string {
  const run = plainText(text);
  if (run === "") throw new UsageError(`${what} is an empty command; give one, or leave it out`);
  return run;
}

function glob(text: string): string {
  const pattern = plainText(text).replace(/^(?:\.\/)+(?=.)|(?<=.)\/$/g, "");
  if (pattern === "") throw new UsageError('a glob is empty; give a path or a pattern such as "fixtures/**"');
  if (pattern.startsWith("/"))
    throw new UsageError(`the glob "${pattern}" is absolute; make it relative to this folder`);
  return pattern;
}

function variableName(name: string): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return name;
  // What follows an equals sign may be the secret itself, so it is not repeated.
  throw new UsageError(`"${name.replace(/=.*/s, "=...")}" is not a variable's name; give the name alone`);
}

function sortedSet(items: readonly string[] = []): string[] {
  return [...new Set(items)].sort();
}
