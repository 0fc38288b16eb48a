import type { Contract } from "@twokey/core";
import { contractFacts, mainOf } from "@twokey/core/internal";
import { nameOf } from "../decisions.ts";
import { dateOf, modeOf } from "../history.ts";
import { type Block, code, facts, section, table } from "../markdown.ts";
import type { RunRecord } from "../run-record.ts";

export function goalPage({ state, entries }: RunRecord): Block[] {
  const { runId, goal, settings, createdAt, ancestry } = state;
  const { contract, seal } = mainOf(state) ?? {};
  const mode = modeOf(settings, state);
  const { budgetTokens, budgetUsd, budgetTimeMs, candidates = 1 } = settings;
  const notes = entries.flatMap(({ event }) => (event.type === "run.resumed" && event.note) || []);
  return [
    { marker: `solution-acceptance: run-base = ${seal?.start.original ?? seal?.start.tree ?? "unsealed"}` },
    { marker: `solution-acceptance: mode = ${mode}` },
    facts({
      Run: code(runId),
      Started: dateOf(createdAt),
      Mode: candidates > 1 ? `${mode}, best of ${candidates}` : mode,
      Worker: nameOf(settings.worker),
      Reviewer: nameOf(settings.reviewer),
      "Takes over from": ancestry && code(ancestry.runId),
    }),
    ...section("Goal", [{ quote: goal }]),
    ...section("Acceptance Baseline", [
      seal ? `The contract is sealed as ${code(seal.contractHash)}.` : "The contract has not been sealed.",
      ...(contract ? barOf(contract) : []),
    ]),
    ...section("Constraints", [
      facts({
        Protected: code(...(contract?.protect ?? [])),
        Unprotected: code(...(contract?.unprotect ?? [])),
        Iterations: `at most ${settings.maxIterations} for each task`,
        "Token budget": budgetTokens?.toLocaleString("en"),
        "Cost budget": budgetUsd !== undefined && `$${budgetUsd}`,
        "Time budget": budgetTimeMs !== undefined && `${budgetTimeMs / 1000} s`,
      }),
    ]),
    ...section("Operator Notes", [{ list: notes }]),
  ];
}

/** Of held-out tests it says only that there are some. */
export function barOf(contract: Contract): Block[] {
  const facts = contractFacts(contract).filter(({ label }) => label !== "Goal" && label !== "Criteria");
  return [
    {
      list: facts.flatMap(({ label, lines }) =>
        lines.map(({ text, style }) => `${label}: ${style === "code" ? code(text) : text}`),
      ),
    },
    table(
      ["Criterion", "Text"],
      (contract.criteria ?? []).map(({ id, text }) => [code(id), text]),
    ),
  ];
}
