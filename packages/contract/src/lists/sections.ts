import { stripVTControlCharacters } from "node:util";
import { lexer, type Token, type Tokens } from "marked";

export interface Bullet {
  /** Its own paragraphs, without the bullets under it. */
  text: string;
  box?: "open" | "ticked";
  children: Bullet[];
}

/** A heading of a Markdown file, and what stands under it up to the next. */
export interface Section {
  title: string;
  depth: number;
  prose: string[];
  code: string[];
  bullets: Bullet[];
}

const FRONT_MATTER = /^---\n[\s\S]*?\n---\n/;
const BOX = /^\[([ xX]?)\](?:\s+|$)/;
/** To Markdown, a line that follows a bullet with no indent goes on with it. In a list of tasks it is a remark. */
const BULLET_THEN_PROSE = /^((?:[ \t]|[-*+] |\d{1,9}[.)] ).*\n)(?=\S)(?![-*+] |\d{1,9}[.)] |```)/gm;

export function sectionsOf(markdown: string): Section[] {
  const start = (title: string, depth: number): Section => ({ title, depth, prose: [], code: [], bullets: [] });
  let current = start("", 0);
  const sections = [current];
  // A list that was copied from a web page or a terminal has no-break spaces or colours, which hide its bullets.
  const text = stripVTControlCharacters(markdown).replaceAll("\u00a0", " ");
  for (const token of lexer(text.replace(FRONT_MATTER, "").replace(BULLET_THEN_PROSE, "$1\n"))) {
    if (token.type === "heading") {
      current = start(token.text, token.depth);
      sections.push(current);
    }
    if (token.type === "paragraph") current.prose.push(token.text);
    if (token.type === "code") current.code.push(token.text);
    current.bullets.push(...bulletsOf(token));
  }
  return sections;
}

function bulletsOf(token: Token): Bullet[] {
  if (token.type !== "list") return [];
  return (token as Tokens.List).items.map(({ tokens, task, checked }) => {
    const own = tokens.filter(({ type }) => type !== "list" && type !== "html");
    const text = own
      .map(({ raw }) => raw.trim())
      .filter(Boolean)
      .join("\n");
    const mark = task ? (checked ? "x" : " ") : BOX.exec(text)?.[1];
    const box = mark === undefined ? undefined : mark.trim() ? "ticked" : "open";
    return { text: text.replace(BOX, ""), box, children: tokens.flatMap(bulletsOf) };
  });
}
