const IMPORT = /^[ \t]*(?:from ([\w.]{1,300}) )?import ([\w., ]{1,300})?/gm;

export function pythonImports(_file: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, from, list = ""]) => {
    const members = list.split(/[ ,]+/).filter(Boolean);
    return (from ? [from, ...members.map((member) => `${from}/${member}`)] : members).map(pythonPath);
  });
}

function pythonPath(dotted: string): string {
  const name = dotted.replace(/^\.+/, "");
  const dots = dotted.length - name.length;
  return (dots === 0 ? "" : `./${"../".repeat(dots - 1)}`) + name.replaceAll(".", "/");
}
