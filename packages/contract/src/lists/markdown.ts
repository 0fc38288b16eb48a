import type { Phase } from "../plan/source.ts";
import { type Bullet, type Section, sectionsOf } from "./sections.ts";
import { type TaskList, withCriteria } from "./task-list.ts";

/** ralphex has a heading for each task, with its steps under it. */
const TASK_HEADING = /^(?:Task|Iteration) \d[\w.]*:\s*/i;
const CHECKS_HEADING = /^validation commands?:?$/i;
const CRITERIA_HEADING = /^(?:success|acceptance) criteria:?$/i;
/** spec-kit starts an item with its id, and with [P] if it can run beside its neighbours. */
const MARKS = /^(?:(T[\dX]+) +)?(\[P\] +)?/;

/** A checklist, a ralphex plan or spec-kit's tasks. Undefined for a text that is none of these. */
export function readMarkdownList(markdown: string): TaskList | undefined {
  const all = sectionsOf(markdown);
  const titled = (pattern: RegExp) => all.filter(({ title }) => pattern.test(title));
  const sections = all.filter(({ title }) => !CHECKS_HEADING.test(title));
  const hasBoxes = sections.some(({ bullets }) => bullets.some(hasBox));
  const isBareList = all.every(({ prose, code }) => prose.length + code.length === 0);
  if (!hasBoxes && !(isBareList && sections.some(({ bullets }) => bullets.length > 0))) return undefined;

  const byHeading = tasksByHeading(sections);
  const title = all.find(({ depth }) => depth === 1)?.title;
  const overview = titled(/^overview$/i).flatMap(({ prose, bullets }) => [
    ...prose,
    ...bullets.map((one) => `- ${textOf(one)}`),
  ]);
  const criteria = byHeading ? titled(CRITERIA_HEADING).flatMap(({ bullets }) => bullets.map(textOf)) : [];
  const about = withCriteria([title ?? "", ...overview].join("\n\n"), criteria).trim();
  return {
    // A title alone, such as "To do", says nothing of the work.
    goal: about === title || about === "" ? undefined : about,
    checks: titled(CHECKS_HEADING).flatMap(commandsIn),
    items: byHeading ?? tasksByBullet(sections, hasBoxes),
  };
}

function tasksByHeading(sections: readonly Section[]): Phase[] | undefined {
  const tasks: Section[] = [];
  let open: Section | undefined;
  for (const section of sections) {
    if (open && section.depth > open.depth) open.bullets.push(...section.bullets);
    else {
      open = TASK_HEADING.test(section.title) ? { ...section, bullets: [...section.bullets] } : undefined;
      if (open) tasks.push(open);
    }
  }
  if (!tasks.some(({ bullets }) => bullets.some(hasBox))) return undefined;
  return tasks
    .filter(({ bullets }) => bullets.some(isOpen) || !bullets.some(hasBox))
    .map(({ title, prose, code, bullets }) => {
      const details = [...prose, ...code.map((text) => `\`\`\`\n${text}\n\`\`\``), outline(bullets)];
      return { goal: [title.replace(TASK_HEADING, ""), ...details].filter(Boolean).join("\n\n") };
    });
}

function tasksByBullet(sections: readonly Section[], hasBoxes: boolean): Phase[] {
  const phases: Phase[] = [];
  const ids = new Set<string>();
  for (const { bullets } of sections) {
    let beside: Phase[] = [];
    for (const bullet of (hasBoxes ? bullets.flatMap(openItems) : bullets).filter(({ text }) => text)) {
      const [marks = "", given, isParallel] = MARKS.exec(bullet.text) ?? [];
      const goal = textOf({ ...bullet, text: bullet.text.slice(marks.length) });
      const id = given && !ids.has(given) ? given : undefined;
      if (id) ids.add(id);
      if (!isParallel || beside.some((other) => other.id && goal.includes(`${other.id}`))) beside = [];
      const phase = { id, goal, group: isParallel ? (beside[0]?.group ?? phases.length) : undefined };
      if (isParallel) beside.push(phase);
      phases.push(phase);
    }
  }
  return phases;
}

/** What is under an open item is part of it. Under any other, an open item stands for itself. */
function openItems(bullet: Bullet): Bullet[] {
  return bullet.box === "open" ? [bullet] : bullet.children.flatMap(openItems);
}

function textOf({ text, children }: Bullet): string {
  return [text, outline(children)].filter(Boolean).join("\n");
}

function outline(bullets: readonly Bullet[]): string {
  return bullets
    .flatMap((bullet) => (bullet.box === "ticked" ? openItems(bullet) : bullet))
    .map((bullet) => `- ${textOf(bullet).replaceAll("\n", "\n  ")}`)
    .join("\n");
}

function commandsIn({ bullets, code }: Section): string[] {
  const inline = bullets.map(({ text }) => /`([^`]+)`/.exec(text)?.[1] ?? text);
  const lines = code.flatMap((block) => block.replace(/\\\n/g, " ").split("\n"));
  return [...inline, ...lines].map((line) => line.trim()).filter((line) => line && !line.startsWith("#"));
}

function hasBox({ box, children }: Bullet): boolean {
  return box !== undefined || children.some(hasBox);
}

function isOpen({ box, children }: Bullet): boolean {
  return box === "open" || children.some(isOpen);
}
