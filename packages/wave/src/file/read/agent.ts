import { didYouMean } from "@twokey/contract/internal";
import { MAIN_TASK } from "@twokey/core/internal";
import type { Context7, Field, SectionKind, WaveAgent } from "../document.ts";
import { fault, type Line, type Place, placed, quoted } from "../fault.ts";
import { bare, bulletsOf, commaList, idOn, knownFields, pathOn, pathsOn, pipedFields } from "./bullets.ts";
import type { Section } from "./outline.ts";
import { commandsIn, listsIn } from "./prompt.ts";

export interface AgentBlock {
  id: string;
  title: string;
  at: Place;
  sections: (Section & { kind: SectionKind })[];
}

export const EXIT_SCALES: Readonly<Record<string, readonly string[]>> = {
  completion: ["contract", "integrated", "authoritative", "live"],
  durability: ["none", "ephemeral", "durable"],
  proof: ["unit", "integration", "live"],
  "doc-impact": ["none", "owned", "shared-plan"],
};

const VENDOR_KEYS = {
  codex: "command sandbox profile_name config search images add_dirs json ephemeral",
  claude:
    "command agent permission_mode permission_prompt_tool effort max_turns mcp_config settings settings_json hooks_json allowed_http_hook_urls output_format allowed_tools disallowed_tools",
  opencode: "command agent attach files format steps instructions permission config_json",
};

const EXECUTOR_KEYS = [
  ..."id profile model fallbacks tags retry-policy allow-fallback-on-retry budget.minutes budget.turns".split(" "),
  ...Object.entries(VENDOR_KEYS).flatMap(([vendor, keys]) => keys.split(" ").map((key) => `${vendor}.${key}`)),
];

export function readAgent({ id, title, at, sections }: AgentBlock, warnings: string[]): WaveAgent {
  if (!/^[A-Za-z0-9][\w.-]{0,99}$/.test(id) || id === MAIN_TASK)
    throw fault(at, `${quoted(id)} cannot be an agent's id; use one such as A1`);
  const bullets = (kind: SectionKind) =>
    sections.filter((section) => section.kind === kind).flatMap(({ prose }) => bulletsOf(prose));
  const ids = (kind: SectionKind, what: string) =>
    bullets(kind).flatMap((line) =>
      commaList(line.text.includes("`,") ? line.text : bare(line.text)).map((text) => ({
        ...line,
        text: idOn(line, text, what),
      })),
    );

  const [section, second] = sections.filter(({ kind }) => kind === "Prompt");
  if (second)
    throw fault(second.heading, `${id} has a second prompt; remove it, or put "## Agent <id>: <title>" above it`);
  const lines = section?.fences[0] ?? [];
  const prompt = lines
    .map(({ text }) => text)
    .join("\n")
    .trim();
  if (prompt === "")
    throw fault(section?.heading ?? at, `${id} has no prompt; put one in a fenced block under "### Prompt"`);
  const { owns, validation } = listsIn(lines);
  if (owns.length === 0)
    throw fault(at, `${id} owns no path; add a line "File ownership:" to its prompt, with a bullet for each path`);

  const commands = [...validation, ...bullets("Validation")].flatMap((line) => {
    const found = commandsIn(line.text);
    if (found.length === 0)
      warnings.push(
        placed(line, `${quoted(line.text)} reads as a sentence, and is not run; put a command in backticks`),
      );
    return found;
  });
  return {
    id,
    title,
    at,
    prompt,
    owns: owns.flatMap(pathsOn),
    validation: [...new Set(commands)],
    deliverables: bullets("Deliverables").flatMap(pathsOn),
    proofs: bullets("Proof artifacts").map(proofOn),
    rolePrompts: bullets("Role prompts").flatMap(pathsOn),
    executor: knownFields(bullets("Executor"), EXECUTOR_KEYS, "an executor"),
    exitContract: knownFields(bullets("Exit contract"), Object.keys(EXIT_SCALES), "an exit contract").map(onScale),
    components: ids("Components", "a component"),
    capabilities: [...new Set(ids("Capabilities", "a capability").map(({ text }) => text))],
    skills: ids("Skills", "a skill").map(({ text }) => text),
    context7: readContext7(bullets("Context7")),
  };
}

export function readContext7(bullets: readonly Line[]): Context7 {
  const fields = knownFields(bullets, ["bundle", "query"], "a Context7 section");
  const [bundle, query] = ["bundle", "query"].map((name) => fields.find(({ key }) => key === name));
  return { bundle: bundle && { ...bundle.at, text: bundle.value.toLowerCase() }, query: query?.value };
}

function proofOn(line: Line): Line {
  if (!/^[`*]*(?:path|kind|required[-_ ]for)[`*]*\s*:/i.test(line.text))
    return pathOn({ ...line, text: line.text.split("|")[0] ?? "" });
  const { path } = pipedFields(line, ["path", "kind", "required-for"], "a proof artifact");
  if (path === undefined) throw fault(line, 'this proof artifact has no path; add "path: <file>"');
  return pathOn({ ...line, text: path });
}

function onScale(field: Field): Field {
  const [value, scale = []] = [field.value.toLowerCase(), EXIT_SCALES[field.key]];
  if (scale.includes(value)) return { ...field, value };
  throw fault(field.at, `${field.key} cannot be ${quoted(field.value)}; ${didYouMean(value, scale)}`);
}
