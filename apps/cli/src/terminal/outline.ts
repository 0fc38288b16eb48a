import type { Contract, Settings } from "@twokey/core";
import {
  clip,
  contractFacts,
  counted,
  criterionLine,
  type Fact,
  type Line,
  type Outline,
  type PlanPreview,
  planSealOutline,
  type SandboxSettings,
  type SealPreview,
  sandboxFacts,
  sealOutline,
} from "@twokey/core/internal";
import { oneLine, plain } from "@twokey/runs/internal";
import { describeAgents } from "./agents.ts";
import { field, fromHome, type Palette } from "./text.ts";

const GOAL_LINES = 6;
const OUTPUT_LINES = 8;
const SHOWN = { heldOut: "command-and-names", place: fromHome } as const;

export function contractLines(contract: Contract, palette: Palette): string[] {
  return factLines(contractFacts(contract, SHOWN), palette);
}

export function sealLines(preview: SealPreview, settings: Settings, palette: Palette): string[] {
  return [
    ...field("Task", preview.task ? [palette.bold(preview.task)] : [], palette),
    ...outlineLines(sealOutline(preview, settings, { ...SHOWN, agents: describeAgents(settings) }), palette),
  ];
}

export function planLines(preview: PlanPreview, palette: Palette): string[] {
  return outlineLines(planSealOutline(preview), palette);
}

export function sandboxLines(sandbox: SandboxSettings | null | undefined, palette: Palette): string[] {
  return factLines(sandboxFacts(sandbox, SHOWN), palette);
}

export function criteriaLines(
  criteria: readonly (Parameters<typeof criterionLine>[0] & { isMet?: boolean })[],
  palette: Palette,
): string[] {
  return criteria.map(
    (one) => `${one.isMet ? `${palette.green("✓")} ` : ""}${painted(criterionLine(one), palette).join(" ")}`,
  );
}

export function goalLines(goal: string): string[] {
  const lines = goal.split("\n");
  const shown = lines.slice(0, GOAL_LINES).map((line) => clip(plain(line.slice(0, 1000)), 400));
  return lines.length > GOAL_LINES ? [...shown, `… and ${counted(lines.length - GOAL_LINES, "more line")}`] : shown;
}

function outlineLines({ facts, tasks, warnings }: Outline, palette: Palette): string[] {
  return [
    ...factLines(facts, palette),
    ...field(
      "Tasks",
      tasks.flatMap((task) => taskLines(task, palette)),
      palette,
    ),
    ...field(
      "Beware",
      warnings.map((line) => palette.yellow(oneLine(line))),
      palette,
    ),
  ];
}

function factLines(facts: readonly Fact[], palette: Palette): string[] {
  return facts.flatMap(({ label, lines }) =>
    field(
      label,
      lines.flatMap((line) => painted(line, palette)),
      palette,
    ),
  );
}

function taskLines({ id, goal, facts }: Outline["tasks"][number], palette: Palette): string[] {
  const [first = "", ...rest] = goalLines(goal).filter(Boolean);
  const rows = facts.flatMap(({ label, lines }) =>
    lines.flatMap((line) =>
      painted(line, palette).map((text, index) => `${palette.dim(`${index === 0 ? label : ""} `.padEnd(9))}${text}`),
    ),
  );
  return [`${palette.bold(id)}: ${first}`, ...[...rest, ...rows].map((line) => `  ${line}`)];
}

function painted({ text, style, aside }: Line, palette: Palette): string[] {
  const rows = () =>
    plain(text)
      .split("\n")
      .filter((row) => row.trim() !== "");
  const after = aside ? [(aside.isWarning ? palette.yellow : palette.dim)(`(${oneLine(aside.text)})`)] : [];
  if (style === "code") return [...rows().map(palette.cyan), ...after];
  if (style === "output")
    return rows()
      .slice(0, OUTPUT_LINES)
      .map((row) => palette.dim(`  ${clip(row.trim(), 160)}`));
  if (style === "prose" && !aside) return goalLines(text);
  return [[style === "prose" ? clip(oneLine(text), 300) : oneLine(text), ...after].join(" ")];
}
