import path from "node:path";
import { nearestOf } from "@twokey/contract/internal";
import { AGENT_SECTIONS, type Heading, type SectionKind, WAVE_SECTIONS, type WaveDocument } from "../document.ts";
import { fault, type Line, placed, quoted, requireDistinct } from "../fault.ts";
import { deliversOf } from "../ownership.ts";
import { type AgentBlock, readAgent, readContext7 } from "./agent.ts";
import { bare, bulletOn, bulletsOf, spelling } from "./bullets.ts";
import { outline, type Section } from "./outline.ts";
import { dependencyOn, environmentOn, promotionOn, readEvalTargets } from "./wave-sections.ts";

const NAMES = [...WAVE_SECTIONS, ...AGENT_SECTIONS];
const OF_AGENT: readonly SectionKind[] = AGENT_SECTIONS;
const FREE_TEXT: readonly SectionKind[] = ["Prompt", "Project profile", "Sequencing note", "Reference rule"];
const COMMIT_MESSAGE = /^[*_]{0,2}commit message[*_]{0,2} ?:[*_]{0,2}/i;

/** Reads the lines of a wave file, in time linear in their length. */
export function readLines(lines: readonly Line[], file: string): WaveDocument {
  const warnings: string[] = [];
  const headings: Heading[] = [];
  const blocks: AgentBlock[] = [];
  const own: AgentBlock["sections"] = [];
  let title: string | undefined;
  let commitMessage: string | undefined;

  for (const section of outline(lines, file)) {
    const { heading, level } = section;
    const opened = level > 1 ? agentIn(heading.text) : undefined;
    const isTitle = level === 1 && title === undefined && blocks.length === 0;
    const kind = opened ? "Agent" : isTitle ? "Title" : kindOf(heading.text);
    if (isTitle) title = heading.text;
    if (opened) blocks.push({ ...opened, at: heading, sections: [] });
    const block = blocks.at(-1);
    if (OF_AGENT.includes(kind) && !block && (level > 2 || kind === "Prompt"))
      throw fault(heading, `${quoted(heading.text)} belongs to no agent; put "## Agent <id>: <title>" above it`);
    const isAgents = block && (opened || OF_AGENT.includes(kind) || (kind === "Other" && level > 2));
    (isAgents ? block.sections : own).push({ ...section, kind });
    const readAs = OF_AGENT.includes(kind) && !block ? "Other" : kind;
    if (level > 0) headings.push({ ...heading, kind: readAs, agent: isAgents ? block.id : undefined });
    warnings.push(...doubtsAbout(section, kind));

    const commit = section.prose.find(({ text }) => COMMIT_MESSAGE.test(text.trim()));
    if (commit && commitMessage === undefined) {
      commitMessage = bare(commit.text.trim().replace(COMMIT_MESSAGE, "")) || undefined;
      headings.push({ ...commit, text: "Commit message", kind: "Commit message" });
    }
  }
  if (blocks.length === 0)
    throw fault({ file, line: 1 }, 'there is no agent; start each with a heading such as "## Agent A1: Parser"');
  requireDistinct(blocks, "agent");

  const prose = (kind: SectionKind) => own.filter((section) => section.kind === kind).flatMap((one) => one.prose);
  const document: WaveDocument = {
    file,
    title: title || path.parse(file).name,
    commitMessage,
    environments: bulletsOf(prose("Deploy environments")).map(environmentOn),
    promotions: bulletsOf(prose("Component promotions")).map(promotionOn),
    context7: readContext7(bulletsOf(prose("Context7 defaults"))),
    evals: readEvalTargets(prose("Eval targets")),
    dependsOn: bulletsOf(prose("Depends on")).map(dependencyOn),
    agents: blocks.map((block) => readAgent(block, warnings)),
    headings,
    warnings,
  };
  requireDistinct(document.environments, "environment");
  requireDistinct(document.promotions, "component");
  requireDistinct(document.evals, "eval target");
  for (const agent of document.agents) deliversOf(agent);
  return document;
}

function agentIn(heading: string): { id: string; title: string } | undefined {
  const [, word, rest = ""] = /^(?:\*\*)?agent ([^\s:]+)(.*)$/i.exec(heading) ?? [];
  // "Agent notes" is the heading of some prose.
  if (word === undefined || !(/^ ?[-:–—]/.test(rest) || /\d/.test(word))) return undefined;
  const id = word.replace(/[`*]/g, "");
  return { id, title: rest.replace(/^ ?[-:–—]? ?|\*\*/g, "").trim() || id };
}

function kindOf(heading: string): SectionKind {
  const stem = (name: string) => spelling(name).replace(/(?:ies|y|s)$/, "");
  const written = stem(heading);
  return NAMES.find((name) => stem(name) === written) ?? "Other";
}

/** A section that is passed over by mistake would lower the bar unseen. */
function doubtsAbout({ heading, prose, fences }: Section, kind: SectionKind): string[] {
  if (kind === "Other") {
    const meant = nearestOf(heading.text, NAMES);
    return meant ? [placed(heading, `${quoted(heading.text)} is not read; did you mean "${meant}"?`)] : [];
  }
  const isList = kind !== "Title" && kind !== "Agent" && !FREE_TEXT.includes(kind);
  const hasText = fences.length > 0 || prose.some(({ text }) => text !== "");
  const isLost = isList && hasText && prose.every((line) => bulletOn(line) === undefined);
  return isLost ? [placed(heading, `${quoted(heading.text)} has no bullet, so nothing in it is read`)] : [];
}
