import { listed, oneLine, shortened } from "../fault.ts";
import type { Catalogue, Template } from "./catalogue.ts";
import type { Param } from "./params.ts";

const MOST_CHARACTERS = 24_000;

const HOW = `## Adding tasks

For each task that is needed, write one file, \`$TWOKEY_SPAWN_DIR/<id>/spawn.yml\`. The id is the folder's name: letters,
digits, \`-\`, \`_\` and \`.\`. The file has three keys:

\`\`\`yaml
template: <one of the names below>
depends_on: [<ids of other tasks in that folder>] # optional
params:
  <name>: "<text>" # numbers and booleans go without quotes
\`\`\`

Never write a TASK.md or a spawn.plan.jsonl, and leave the tasks' own work to them. The batch is taken whole or not at
all: \`$TWOKEY_SPAWN_DIR/STATUS.md\` then has a row for each task, with a fix for each fault.

## Templates`;

/** The part of a spawner's prompt that says how to add tasks, and from which templates. */
export function describeCatalogue(catalogue: Catalogue): string {
  const usable = [...catalogue.values()].filter(({ compiled }) => compiled);
  if (usable.length === 0) return `${HOW}\n\nThere are none.\n`;
  const full = usable.map((template) => sectionOf(template, true));
  const fits = full.join("").length <= MOST_CHARACTERS;
  let room = MOST_CHARACTERS;
  const sections = (fits ? full : usable.map((template) => sectionOf(template, false))).filter(({ length }) => {
    room -= length;
    return room >= 0;
  });
  const rest = usable.slice(sections.length).map(({ name }) => name);
  if (rest.length > 0) sections.push(`Not described, for lack of room: ${shortened(listed(rest, 200), 4000)}.`);
  return `${[HOW, ...sections].join("\n\n")}\n`;
}

function sectionOf({ name, title, description, params, examples, notFor }: Template, isFull: boolean): string {
  const about = [title, isFull && description].filter(Boolean).join(". ");
  const lines = [...params.values()].slice(0, 60).map((param) => paramLine(param, isFull));
  for (const example of isFull ? examples.slice(0, 3) : []) {
    const values = Object.entries(example.params).map(([key, value]) => `${key}: ${value}`);
    const label = [example.name, example.whenToPick].filter(Boolean).join("; ");
    lines.push(`Example${label && ` (${label})`}: \`params: { ${values.join(", ")} }\``);
  }
  for (const text of isFull ? notFor.slice(0, 5) : []) lines.push(`Not for: ${text}`);
  const list = lines.map((line) => `- ${shortened(oneLine(line), 500)}`).join("\n");
  return [`### ${name}`, shortened(oneLine(about), 600), list].filter(Boolean).join("\n\n");
}

function paramLine({ name, type = "string", isRequired, default: usual, description }: Param, isFull: boolean): string {
  const written = type === "number" || type === "boolean" ? usual : JSON.stringify(usual);
  const need = isRequired ? "required" : usual === undefined ? "optional" : `default ${written}`;
  return `\`${name}\` (${type}, ${need})${isFull && description ? `: ${description}` : ""}`;
}
