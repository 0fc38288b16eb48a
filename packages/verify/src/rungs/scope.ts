import { globMatcher } from "@twokey/contract/internal";
import type { ObjectId, RungResult } from "@twokey/core";
import type { VerifyContext } from "../run/context.ts";
import { refusal } from "../run/execute.ts";
import type { ChangeInput, Rung } from "./rung.ts";

const MOST_NAMED = 50;

export const scopeRung: Rung<ChangeInput> = {
  async *judge({ context, delivered }) {
    yield* await judgeScope(context, delivered);
  },
};

/** Holds the real diff to what a task owns and is forbidden. There is no rung for a task with neither. */
export async function judgeScope(
  { bar, scope }: Pick<VerifyContext, "bar" | "scope">,
  delivered: ObjectId,
): Promise<RungResult[]> {
  if (!scope || scope.owns.length + scope.forbids.length === 0) return [];
  const { folder } = bar.project;
  const paths = (await bar.files.store.changes(scope.base, delivered)).map(({ path }) => path);
  const [isOwned, isForbidden] = [globMatcher(scope.owns, folder), globMatcher(scope.forbids, folder)];
  const forbidden = paths.filter(isForbidden);
  const unowned = scope.owns.length > 0 ? paths.filter((file) => !isOwned(file) && !isForbidden(file)) : [];
  const name = { kind: "scope", command: "scope", against: "delivered" } as const;
  if (forbidden.length + unowned.length === 0) return [{ ...name, status: "pass", durationMs: 0 }];
  const named = { unowned: unowned.slice(0, MOST_NAMED), forbidden: forbidden.slice(0, MOST_NAMED) };
  return [refusal(name, { code: "out-of-scope", ...named })];
}
