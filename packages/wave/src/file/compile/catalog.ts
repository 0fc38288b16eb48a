import * as z from "zod";
import type { Place } from "../fault.ts";
import { readJson } from "../json.ts";

const Text = z.string().optional();
const Metric = z.object({ id: Text, direction: Text });
const Baseline = z.object({ paper: Text, source: Text, metric: Text, value: z.unknown().optional() }).optional();
const Bounds = z.strictObject({ min: z.number().optional(), max: z.number().optional() });

const Entry = z.object({
  summary: Text,
  goal: Text,
  scoring: z.object({ primaryMetric: Text, successCriterion: Text }).optional(),
  sotaBaseline: Baseline,
  command: z.string().trim().min(1).optional(),
  threshold: z
    .union([z.number(), z.string(), Bounds], 'give a number, text such as "<= 120", or min and max')
    .optional(),
  direction: Text,
});

const Family = z.object({
  primaryMetric: Metric.optional(),
  secondaryMetrics: z.array(Metric).default([]),
  sotaBaseline: Baseline,
  benchmarks: z.record(z.string(), Entry),
});

export interface Benchmark extends Pick<z.infer<typeof Entry>, "command" | "threshold" | "direction"> {
  id: string;
  family: string;
  /** What a judge is to look for. */
  description: string;
  /** A paper's figure. */
  reference?: string;
  at(): Place;
}

/** Every benchmark of a catalog, in its order. */
export function readCatalog(text: string, file: string): Benchmark[] {
  const { value, placeOf } = readJson(z.object({ families: z.record(z.string(), Family) }), text, file);
  return Object.entries(value.families).flatMap(([name, family]) =>
    Object.entries(family.benchmarks).map(([id, entry]) => {
      const { command, threshold, scoring, sotaBaseline: baseline = family.sotaBaseline } = entry;
      const metric = family.secondaryMetrics.find((one) => one.id && one.id === scoring?.primaryMetric);
      return {
        id: id.toLowerCase(),
        family: name.toLowerCase(),
        command,
        threshold,
        direction: entry.direction ?? (metric ?? family.primaryMetric)?.direction,
        description: [entry.goal ?? entry.summary, scoring?.successCriterion].filter(Boolean).join(" "),
        reference:
          baseline &&
          `${baseline.paper ?? baseline.source ?? "a paper"}: ${baseline.metric ?? "score"} ${baseline.value ?? ""}`.trim(),
        at: () => placeOf(["families", name, "benchmarks", id, "threshold"]),
      };
    }),
  );
}
