import type { Check, RungFault, RungResult } from "@twokey/core";
import type { Session } from "../bench.ts";
import { type Execution, toRung } from "./command.ts";
import { LastNumber } from "./last-number.ts";

type Metric = Extract<Check, { kind: "metric" }>;

export interface Measurement extends Execution {
  bounds: Pick<Metric, "min" | "max">;
  value?: number;
}

export async function metricRung(
  session: Session,
  metric: Metric,
  against: RungResult["against"],
): Promise<RungResult> {
  return judgeMetric(await takeMeasurement(session, metric, against));
}

export async function takeMeasurement(
  session: Session,
  { run, min, max }: Metric,
  against: RungResult["against"],
): Promise<Measurement> {
  const last = { stdout: new LastNumber(), stderr: new LastNumber() };
  const execution = await session.run(
    { kind: "metric", command: run, against },
    { onLine: (line, stream) => last[stream].add(line) },
  );
  const value = last.stdout.value ?? last.stderr.value;
  return { ...execution, bounds: { min, max }, value: Number.isFinite(value) ? value : undefined };
}

/** `fault` is what is wrong with the command itself, in which case its number does not count. */
export function judgeMetric(measurement: Measurement, fault = measurement.fault): RungResult {
  return fault
    ? toRung(measurement, fault)
    : { ...toRung(measurement, faultOf(measurement)), value: measurement.value };
}

function faultOf({ value, bounds }: Measurement): RungFault | undefined {
  if (value === undefined) return { code: "no-number" };
  const { min = value, max = value } = bounds;
  return value < min || value > max ? { code: "out-of-range", value, ...bounds } : undefined;
}
