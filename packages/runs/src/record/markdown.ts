import { stripVTControlCharacters } from "node:util";

/**
 * A part of a page. Every string in it is plain text, in which `backticks` may mark code. All are escaped alike,
 * so a page cannot forget to, and only a `marker` becomes a comment.
 */
export type Block =
  | string
  | { heading: string; level: number }
  | { marker: string }
  | { quote: string }
  | { list: readonly string[] }
  | { columns: readonly string[]; rows: readonly (readonly string[])[] };

const UNSEEN = /[^\P{Cc}\n\t]|[\u200b\u202a-\u202e\u2066-\u2069\ufeff]/gu;
/** Some readers look for a marker's words, with or without the comment around them. */
const MARKER_WORDS = /(?<=solution-acceptance|review-round-escalation):|(?<=review-method|method-applied)\[/gi;

export function markdownOf(blocks: readonly Block[]): string {
  const isMarker = (block?: Block) => typeof block === "object" && "marker" in block;
  const gapAfter = (index: number) =>
    index === blocks.length - 1 || (isMarker(blocks[index]) && isMarker(blocks[index + 1])) ? "\n" : "\n\n";
  return blocks.map((block, index) => render(block) + gapAfter(index)).join("");
}

/** A heading and those of its blocks that have something in them, or else `otherwise`. With neither, nothing. */
export function section(heading: string, blocks: readonly (Block | false | undefined)[], otherwise?: string): Block[] {
  const body = filled(blocks);
  if (body.length === 0 && otherwise) body.push(otherwise);
  return body.length > 0 ? [{ heading, level: 2 }, ...body] : [];
}

export function filled(blocks: readonly (Block | false | undefined)[]): Block[] {
  return blocks.filter((block): block is Block => {
    if (!block || typeof block === "string") return Boolean(block);
    return "rows" in block ? block.rows.length > 0 : !("list" in block) || block.list.length > 0;
  });
}

export function table(columns: readonly string[], rows: readonly (readonly string[])[]): Block {
  return { columns, rows };
}

/** A list of labelled values, without those that have none. */
export function facts(values: Readonly<Record<string, string | false | null | undefined>>): Block {
  return { list: Object.entries(values).flatMap(([label, value]) => (value ? `${label}: ${value}` : [])) };
}

export function code(...texts: readonly string[]): string {
  return texts.map((text) => `\`${text}\``).join(", ");
}

/** A hash or a tree's id, as short as people quote it. */
export function short(id: string): string {
  return code(id.slice(0, 12));
}

function render(block: Block): string {
  if (typeof block === "string") return line(block);
  if ("heading" in block) return `${"#".repeat(block.level)} ${inline(block.heading)}`;
  if ("marker" in block) return `<!-- ${block.marker} -->`;
  if ("list" in block) return block.list.map((item) => `- ${line(item)}`).join("\n");
  if ("quote" in block) return visible(block.quote).trim().split("\n").map(quotedLine).join("\n");
  const rows = [block.columns, block.columns.map(() => "---"), ...block.rows];
  return rows.map((cells) => `| ${cells.map(inline).join(" | ")} |`).join("\n");
}

/** Its bullets stay bullets, so that a long goal stays readable. */
function quotedLine(text: string): string {
  const [, bullet = "", rest = ""] = /^\s*((?:[-*]|\d{1,3}\.) )?(.*)$/s.exec(text) ?? [];
  return `> ${bullet}${line(rest)}`.trimEnd();
}

function line(text: string): string {
  return inline(text)
    .replace(/^[#=+-]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function inline(text: string): string {
  return visible(text)
    .replace(/\s+/g, " ")
    .trim()
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 && canBeCode(part) ? `\`${part}\`` : escaped(part)))
    .join("");
}

/** Nothing can be escaped inside code. */
function canBeCode(text: string): boolean {
  return !/[<|]/.test(text) && text.search(MARKER_WORDS) === -1;
}

function escaped(text: string): string {
  const entity = (sign: string) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[sign] ?? `&#${sign.charCodeAt(0)};`;
  return text
    .replace(/&(?=#?\w+;)|[<>|`]/g, entity)
    .replace(MARKER_WORDS, entity)
    .replace(/[\\*[\]~]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&");
}

function visible(text: string): string {
  return stripVTControlCharacters(text).replace(/\r\n?/g, "\n").replace(UNSEEN, "");
}
