import { describeNote, inboxOf, ledgerOf, summaryOf } from "@twokey/wave";
import { type Block, section, table } from "../markdown.ts";
import type { RunRecord } from "../run-record.ts";

/** The four views of a run's notes. There is no page for a run that has none. */
export function boardPage({ state }: RunRecord): Block[] {
  if (state.board.length === 0) return [];
  const named = (numbers: readonly number[]) => numbers.map((number) => `N${number}`).join(", ");
  const ledger = ledgerOf(state).map(({ id, status, owes, awaits }) => [id, status, named(owes), named(awaits)]);
  return [
    ...section("Summary", [{ list: summaryOf(state) }], "Nothing blocks, and nothing was said to everyone."),
    ...section("Ledger", [table(["Task", "Status", "Must act on", "Waits for"], ledger)]),
    ...section("Board", [{ list: state.board.map(describeNote) }]),
    ...state.tasks.flatMap(({ id }) => section(`Inbox of ${id}`, [{ list: inboxOf(state, id) }])),
  ];
}
