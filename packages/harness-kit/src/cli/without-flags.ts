/** Flags by their names, each with the number of values that it takes. */
type Flags = Readonly<Record<string, 0 | 1>>;

/** Leaves out some flags and their values, whether written `--flag value`, `--flag=value` or `-fvalue`. */
export function withoutFlags(args: readonly string[], flags: Flags): string[] {
  const valuesOf = (name = "") => (name.startsWith("-") ? flags[name] : undefined);
  const nameIn = (arg: string) => (arg.startsWith("--") ? arg.split("=")[0] : arg.slice(0, 2));
  return args.filter((arg, index) => valuesOf(nameIn(arg)) === undefined && valuesOf(args[index - 1]) !== 1);
}
