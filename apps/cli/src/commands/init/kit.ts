import { UsageError } from "@twokey/core";
import { GUIDANCE, REVIEWER, REVIEWER_ROLE, SKILL } from "./texts.ts";

const HARNESSES = ["claude", "codex", "opencode"] as const;
export type SkillHarness = (typeof HARNESSES)[number];

/** A file of twokey's own, or a marked section in one of the user's. */
export interface Piece {
  path: string;
  text: string;
  /** Absent for what every harness reads. */
  harness?: SkillHarness;
  isSection?: true;
}

const NAME = "twokey-reviewer";

export const KIT: readonly Piece[] = [
  { path: "AGENTS.md", text: GUIDANCE, isSection: true },
  { harness: "claude", path: "CLAUDE.md", text: "@AGENTS.md\n", isSection: true },
  { harness: "claude", path: ".claude/skills/twokey/SKILL.md", text: SKILL },
  {
    harness: "claude",
    path: `.claude/agents/${NAME}.md`,
    text: `---
name: ${NAME}
description: ${REVIEWER_ROLE}
tools: Read, Grep, Glob
disallowedTools: Edit, Write, NotebookEdit
---

${REVIEWER}`,
  },
  { harness: "codex", path: ".agents/skills/twokey/SKILL.md", text: SKILL },
  {
    harness: "codex",
    path: `.codex/agents/${NAME}.toml`,
    text: `name = "${NAME}"
description = "${REVIEWER_ROLE}"
sandbox_mode = "read-only"
developer_instructions = '''
${REVIEWER}'''
`,
  },
  { harness: "opencode", path: ".opencode/skills/twokey/SKILL.md", text: SKILL },
  {
    harness: "opencode",
    path: `.opencode/agents/${NAME}.md`,
    text: `---
description: ${REVIEWER_ROLE}
mode: subagent
permission:
  edit: deny
  bash: deny
---

${REVIEWER}`,
  },
];

/** The harnesses in a list such as `claude,codex`, or all of them. */
export function harnessesIn(list: string = HARNESSES.join(",")): SkillHarness[] {
  const names = list.toLowerCase().match(/[^\s,]+/g) ?? [list];
  const unknown = names.find((name) => !HARNESSES.some((known) => known === name));
  if (unknown !== undefined)
    throw new UsageError(`there are no skills for "${unknown}"; give --harness any of ${HARNESSES.join(",")}`);
  return HARNESSES.filter((name) => names.includes(name));
}
