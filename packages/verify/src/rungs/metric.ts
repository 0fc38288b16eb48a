import { checksOf } from "@twokey/core/internal";
import { toRung } from "../run/execute.ts";
import { LastNumber } from "./last-number.ts";
import type { Rung, StageInput } from "./rung.ts";

/** The last number that a command prints must lie within its bounds. */
export const metricRung: Rung<StageInput> = {
  async *judge({ context, run }) {
    for (const { run: command, min, max } of checksOf(context.bar.contract, "metric")) {
      const last = { stdout: new LastNumber(), stderr: new LastNumber() };
      const execution = await run("metric", command, { onLine: (line, stream) => last[stream].add(line) });
      const value = last.stdout.value ?? last.stderr.value;
      if (execution.fault) yield toRung(execution);
      else if (value === undefined || !Number.isFinite(value)) yield toRung(execution, { code: "no-number" });
      else {
        const isOutside = value < (min ?? value) || value > (max ?? value);
        yield { ...toRung(execution, isOutside ? { code: "out-of-range", value, min, max } : undefined), value };
      }
    }
  },
};
