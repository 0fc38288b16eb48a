const RULE = /^([^\s#=:][^#=:]*):(?!=)([^#=;]*)(?:;(.*))?$/;
const VARIABLE = /^(\w+)[ \t]*[:?]?=(.*)$/;

/** The shell lines that `make` would run for these targets and their prerequisites; with none, for its first. */
export function recipesFor(makefile: string, targets: readonly string[]): string[] {
  const rules = new Map<string, { needs: string[]; recipe: string[] }>();
  const variables = new Map<string, string>();
  let recipe: string[] = [];
  for (const line of makefile.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    const [, variable, value = ""] = VARIABLE.exec(line) ?? [];
    const [, names, needs = "", inline] = RULE.exec(line) ?? [];
    if (line.startsWith("\t")) recipe.push(line.replace(/^[\s@+-]+/, ""));
    else if (variable) variables.set(variable, value.trim());
    else if (names) {
      recipe = inline ? [inline] : [];
      for (const name of names.trim().split(/\s+/)) rules.set(name, { needs: needs.trim().split(/\s+/), recipe });
    }
  }

  const wanted = new Set(
    targets.length > 0 ? targets : [...rules.keys()].filter((name) => !name.startsWith(".")).slice(0, 1),
  );
  for (const target of wanted) for (const need of rules.get(target)?.needs ?? []) wanted.add(need);
  return [...wanted]
    .flatMap((target) => rules.get(target)?.recipe ?? [])
    .map((line) => line.replace(/\$[({](\w+)[)}]/g, (_, name: string) => variables.get(name) ?? "$_"));
}
