import type { ObjectId } from "@twokey/core";
import type { Outcomes, TestName } from "../outcomes/outcomes.ts";

/** Notices the tests that both pass and fail on one tree. A check that names no test stands for one itself. */
export class FlakeWatch {
  readonly #seen = new Map<string, Outcomes[]>();
  readonly #flaky = new Map<string, Set<ObjectId>>();

  see(tree: ObjectId, command: string, outcomes: Outcomes): void {
    const key = `${tree} ${command}`;
    const earlier = this.#seen.get(key) ?? [];
    for (const other of earlier) {
      const names = [...turned(command, other, outcomes), ...turned(command, outcomes, other)];
      for (const name of names) this.note(tree, name);
    }
    this.#seen.set(key, [...earlier, outcomes]);
  }

  note(tree: ObjectId, name: string): void {
    this.#flaky.set(name, (this.#flaky.get(name) ?? new Set<ObjectId>()).add(tree));
  }

  get names(): string[] {
    return [...this.#flaky.keys()];
  }

  flakedOn(tree: ObjectId, { name }: TestName): boolean {
    return this.#flaky.get(name)?.has(tree) ?? false;
  }
}

/** What failed in one run and passed in the other. */
function turned(command: string, red: Outcomes, green: Outcomes): string[] {
  if (red.reports.length + green.reports.length === 0) return !red.isGreen && green.isGreen ? [command] : [];
  return red.failed.filter((test) => green.of(test) === "passed").map(({ name }) => name);
}
