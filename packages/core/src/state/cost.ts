import type { Usage } from "../schema/agent.ts";
import type { CostTable } from "../schema/cost-table.ts";
import { plainModelName } from "../schema/models.ts";

/**
 * A call's cost: from its model's row, or else as the agent reported it, or else from the default row.
 * `models` are the names that the model goes by, the surest first.
 */
export function costOf(
  usage: Usage,
  models: readonly (string | undefined)[],
  table: CostTable = {},
): number | undefined {
  const rows = new Map(Object.entries(table));
  const plainRows = new Map([...rows].map(([name, row]) => [plainModelName(name), row]));
  const names = models.filter((name) => name !== undefined);
  const named = [...names.map((name) => rows.get(name)), ...names.map((name) => plainRows.get(plainModelName(name)))];
  const row = named.find(Boolean) ?? (usage.costUsd === undefined ? table.default : undefined);
  if (!row) return usage.costUsd;
  const { input, output, cacheRead, cacheWrite } = usage;
  return (input * row.input + output * row.output + cacheRead * row.cacheRead + cacheWrite * row.cacheWrite) / 1e6;
}
