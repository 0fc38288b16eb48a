import type { JSX } from "preact";
import type { RunPage } from "../../server/run-page.ts";
import { Card } from "../parts/layout.tsx";
import { capital, compact, cost, dollars, plural } from "../words.ts";

export function Spend({ run: { spend, budget, status } }: { run: RunPage }): JSX.Element {
  const { amount, detail } = cost(spend);
  const roles = Object.entries(spend.tokensByRole).sort(([, a], [, b]) => b - a);
  const remarks = [
    budget.usd && `The budget is ${dollars(budget.usd)}.`,
    budget.tokens && `The budget is ${compact(budget.tokens)} tokens.`,
    spend.unknownCalls > 0 &&
      `${plural(spend.unknownCalls, "call")} reported no usage${status === "RUNNING" ? " so far" : ""}.`,
    spend.unpricedCalls > 0 && `${plural(spend.unpricedCalls, "call")} had no price.`,
  ].filter(Boolean);
  return (
    <Card title="Spend" aside={<small>{plural(spend.calls, "call")}</small>}>
      <div class="spend">
        {(spend.tokens > 0 || spend.usd !== undefined) && (
          <p class="total">
            <b>{amount}</b> {detail}
          </p>
        )}
        {roles.map(([role, tokens]) => (
          <div key={role} class="bar">
            <span>{capital(role)}</span>
            <progress
              class={`role-${role}`}
              aria-label={`Tokens of the ${role}`}
              max={spend.tokens || 1}
              value={tokens}
            />
            <span class="number">{compact(tokens)}</span>
          </div>
        ))}
        {spend.calls === 0 && <small>No call to an agent has ended yet.</small>}
        {remarks.length > 0 && <small>{remarks.join(" ")}</small>}
      </div>
    </Card>
  );
}
