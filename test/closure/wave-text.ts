interface Parts {
  sections?: Record<string, string[]>;
  validation?: string[];
}

export const section = (heading: string, bullets: string[]) =>
  `${heading}\n\n${bullets.map((bullet) => `- ${bullet}\n`).join("")}\n`;

/** One agent of a wave file. */
export function agent(id: string, owns: string[], { sections = {}, validation = [] }: Parts = {}) {
  const lists = Object.entries(sections).map(([name, bullets]) => section(`### ${name}`, bullets));
  const checks = validation.length > 0 ? section("Validation:", validation) : "";
  const prompt = `Do the part of ${id}.\n\n${checks}${section("File ownership (only touch these paths):", owns)}`;
  return `## Agent ${id}: Part ${id}\n\n${lists.join("")}### Prompt\n\n\`\`\`text\n${prompt}\`\`\`\n\n`;
}

export const wave = (...parts: string[]) => `# Wave 1 - Trial\n\n${parts.join("")}`;

/** An agent that must deliver `<id>.txt`. */
export const writer = (id: string, sections = {}) =>
  agent(id, [`${id}.txt`], { sections: { Deliverables: [`${id}.txt`], ...sections } });
