import { Contract, ContractSource, UsageError } from "@twokey/core";

const DEFAULT_GATE = "review";

/** Brings a contract to its one canonical form, so that its hash follows its meaning and not its spelling. */
export function compileContract(given: ContractSource): Contract {
  const source = parseSource(given);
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

function parseSource(given: unknown): ContractSource {
  const { data, error } = ContractSource.safeParse(given);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new UsageError(`the contract is not valid: ${faults.join("; ")}`);
}

function plainText(text: string): string {
  // Encoding replaces half a surrogate pair, which has no canonical JSON, and `trim` drops a byte order mark.
  return Buffer.from(text).toString().replace(/\r\n?/g, "\n").trim();
}

function command(what: string, text: string): string {
  const run = plainText(text);
  if (run === "") throw new UsageError(`${what} is an empty command; give one, or leave it out`);
  if (run.includes("\0")) throw new UsageError(`${what} holds a NUL character, which no shell can run; remove it`);
  return run;
}

function glob(text: string): string {
  const pattern = plainText(text).replace(/^(?:\.\/+)+(?=[^/])|(?<=.)\/+$/g, "");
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
