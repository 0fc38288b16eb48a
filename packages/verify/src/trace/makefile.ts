const RULE = /^([^\s#=:][^#=:]*):(?!=)([^#=;]*)(?:;(.*))?$/;
const VARIABLE = /^(\w+)[ \t]*[:?]?=(.*)$/;

/** The files that a Makefile reads in, where it names them plainly. */
export function includesOf(makefile: string): string[] {
  const names = [...makefile.matchAll(/^ *[-s]?include[ \t]+([^#\r\n]*)/gm)].map(([, list = ""]) => list);
  return names.flatMap((list) => list.trim().split(/\s+/)).filter((name) => /^[\w./*-]+$/.test(name));
}

/** What `make` would do for these targets and their prerequisites; with none, for its first. */
export function planOf(makefile: string, targets: readonly string[]): { targets: string[]; lines: string[] } {
  const rules = new Map<string, { needs: string[]; recipe: string[] }>();
  const variables = new Map([["MAKE", "make"]]);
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
  const expand = (line: string) =>
    line.replace(/\$\$|\$[({](\w+)[)}]/g, (_, name?: string) => (name ? (variables.get(name) ?? "$_") : "$"));
  return {
    targets: [...wanted].filter((target) => rules.get(target)?.recipe.length),
    lines: [...wanted].flatMap((target) => rules.get(target)?.recipe ?? []).map(expand),
  };
}
