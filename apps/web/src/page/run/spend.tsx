import type { JSX } from "preact";
import type { RunPage } from "../../server/run-page.ts";
import { Card } from "../parts/layout.tsx";
import { capital, compact, cost, dollars, plural } from "../words.ts";

export function Spend({ run: { spend, budget, status } }: { run: RunPage }): JSX.Element {
  const { amount, detail } = cost(spend);
  const { usd, usdByRole = {} } = spend;
  const prices: Record<string, number | undefined> = usdByRole;
  // A dear model's share of the cost can be many times its share of the tokens.
  const roles = Object.entries(spend.tokensByRole)
    .map(([role, tokens]) => ({
      role,
      tokens,
      price: prices[role],
      share: usd ? (prices[role] ?? 0) / usd : tokens / (spend.tokens || 1),
    }))
    .sort((a, b) => b.share - a.share);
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
        {roles.map(({ role, tokens, price, share }) => (
          <div key={role} class="bar">
            <span>{capital(role)}</span>
            <progress class={`role-${role}`} aria-label={`${usd ? "Cost" : "Tokens"} of the ${role}`} value={share} />
            <span class="lines number">
              {usd
                ? price === undefined
                  ? "no price"
                  : `${dollars(price)} · ${Math.round(100 * share)}%`
                : `${Math.round(100 * share)}%`}
              <small>{compact(tokens)} tokens</small>
            </span>
          </div>
        ))}
        {spend.calls === 0 && <small>No call to an agent has ended yet.</small>}
        {remarks.length > 0 && <small>{remarks.join(" ")}</small>}
      </div>
    </Card>
  );
}
