import type { Settings } from "@twokey/core";
import { type Executor, formatDuration, type PlanTask, shellWord, workerFor } from "@twokey/core/internal";
import type { LaneEntry } from "@twokey/engine/internal";
import { oneLine } from "@twokey/runs/internal";
import type { CompiledWave } from "@twokey/wave";
import { field, type Palette } from "../../terminal/text.ts";
import type { Supplement } from "../run/dry-run.ts";

/** What a dry run shows of a wave, beyond its contract and its plan. */
export function previewOf(wave: CompiledWave, lane: readonly LaneEntry[] | undefined): Supplement {
  const { plan, owners, sections, warnings } = wave;
  return {
    task: (task) => ({ ...task, owns: owners[task.id] ?? task.owns, rungs: rungsOf(task) }),
    json: { wave: plan.wave, sections, warnings, lane },
    lines: (settings, palette) => [
      ...field(
        "Rungs",
        plan.tasks.map((task) => oneLine(`${task.id}: ${rungsOf(task).join(", ")}; then review`)),
        palette,
      ),
      ...field("Context", plan.tasks.flatMap(contextLine), palette),
      ...field("Executors", executorLines(wave, settings), palette),
      ...field("Sections", sectionLines(wave, palette), palette),
      ...field("Lane", laneLines(lane ?? []), palette),
      ...field(
        "Warnings",
        warnings.map((warning) => palette.yellow(oneLine(warning))),
        palette,
      ),
    ],
  };
}

function rungsOf({ delivers, verify }: PlanTask): string[] {
  return ["scope", ...delivers.map((path) => `artifact ${path}`), ...verify.map((run) => `command ${run}`)];
}

function contextLine({ id, context = [] }: PlanTask): string[] {
  const names = context.map(({ name, sha256 }) => `${name} (${sha256.slice(0, 8)})`);
  return names.length > 0 ? [oneLine(`${id}: ${names.join(", ")}`)] : [];
}

function executorLines({ plan, bar }: CompiledWave, settings: Settings): string[] {
  const approver = settings.roles?.approver ?? settings.reviewer;
  const reviewerOf = (gate: string) => {
    const { harness, model, timeoutMs } = plan.wave?.stewards.find(({ name }) => name === gate)?.executor ?? {};
    return describeChain({ ...settings, worker: approver, fallbacks: [] }, { harness, model, timeoutMs });
  };
  return [
    ...plan.tasks.map(({ id, executor }) => `${id}: ${describeChain(settings, executor)}`),
    ...bar.gates.map(({ name }) => `gate ${name}: ${reviewerOf(name)}`),
  ].map(oneLine);
}

function describeChain(settings: Settings, executor: Executor = {}): string {
  const { harness, model, command, args = [] } = workerFor(settings, executor);
  const fallbacks = (executor.fallbacks ?? settings.fallbacks ?? []).map((agent) => agent.harness);
  return [
    [harness, command && `(${command})`, ...args.map(shellWord)].filter(Boolean).join(" "),
    model && `model ${model}`,
    executor.timeoutMs && `at most ${formatDuration(executor.timeoutMs)} a call`,
    fallbacks.length > 0 && `falls back to ${fallbacks.join(", then ")}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function sectionLines({ sections }: CompiledWave, palette: Palette): string[] {
  return sections.flatMap(({ section, line, agent, treatment, details }, index) => {
    const indent = agent !== undefined && sections[index - 1]?.agent === agent ? "  " : "";
    return [
      `${palette.dim(String(line).padStart(4))} ${indent}${oneLine(`${section}: ${treatment}`)}`,
      ...details.map((detail) => `       ${indent}${/^ */.exec(detail)?.[0]}${oneLine(detail)}`),
    ];
  });
}

function laneLines(lane: readonly LaneEntry[]): string[] {
  const next = lane.find(({ isClosed }) => !isClosed);
  return lane.map((entry) => {
    const status = entry.isClosed ? `closed by run ${entry.runId}` : entry === next ? "next, and shown above" : "open";
    return oneLine(`${entry.file}: ${status}`);
  });
}
