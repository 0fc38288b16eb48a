export function variableName(name: string): string {
  return name.toUpperCase().replace(/\W/g, "_");
}

/** A task's vars as its body and checks get them. */
export function variablesOf(vars: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(vars).flatMap(([name, value]) =>
      ["TWOKEY", "CONVERGE"].map((prefix) => [`${prefix}_VAR_${variableName(name)}`, value]),
    ),
  );
}

/** Later layers win, also over a name that differs only in case, since both would be one variable. */
export function overlay(...layers: Iterable<readonly [string, string]>[]): Record<string, string> {
  const byVariable = new Map<string, readonly [string, string]>();
  for (const layer of layers) for (const entry of layer) byVariable.set(variableName(entry[0]), entry);
  return Object.fromEntries(byVariable.values());
}

export function variableIn(vars: Readonly<Record<string, string>>, name: string): string | undefined {
  const wanted = variableName(name);
  return Object.entries(vars).find(([other]) => variableName(other) === wanted)?.[1];
}
