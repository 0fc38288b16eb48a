import { isAsStrict, keepsAll, withoutThrows } from "./assertions.ts";
import type { Declaration } from "./declarations.ts";
import type { TestSource } from "./test-source.ts";

/** A test as it was sealed and as it is delivered. With no declaration on a side, the whole file stands for it. */
export interface TestVersions {
  before: { source: TestSource; declarations: readonly Declaration[] };
  after: { source: TestSource; declarations: readonly Declaration[] };
}

/** A file with tests, at Seal and as delivered. A side on which it does not exist has no text. */
export class EditedFile {
  readonly path: string;
  readonly before: TestSource;
  readonly after: TestSource;
  #shared?: { isChanged: boolean; names: string[] };

  constructor(path: string, before: TestSource, after: TestSource) {
    this.path = path;
    this.before = before;
    this.after = after;
  }

  /** Whether the sealed tests of this title differ, or rest on something that does. Formatting is no difference. */
  affects(title: string | undefined): boolean {
    const { before, after } = this;
    this.#shared ??= sharedChanges(before, after);
    if (this.#shared.isChanged || this.rewrites(title)) return true;
    const words = before.wordsOf(before.titled(title));
    return this.#shared.names.some((name) => words.has(name));
  }

  rewrites(title: string | undefined): boolean {
    return this.before.essenceOf(this.before.titled(title)) !== this.after.essenceOf(this.after.titled(title));
  }

  /** The delivered title that is most like a sealed one that is gone, of those that are new in the file. */
  likeliestHeir(title: string): string | undefined {
    const words = this.before.wordsOf(this.before.titled(title));
    const likeness = (other: string) => {
      const theirs = this.after.wordsOf(this.after.titled(other));
      return [...theirs].filter((word) => words.has(word)).length / (theirs.size + words.size);
    };
    return titlesOf(this.after)
      .flatMap((other) => (other !== undefined && this.before.titled(other).length === 0 ? other : []))
      .map((other) => ({ other, score: likeness(other) }))
      .toSorted((a, b) => b.score - a.score)[0]?.other;
  }
}

/** Each title once. Undefined stands for all those that are put together at run time. */
export function titlesOf({ declarations }: TestSource): (string | undefined)[] {
  return [...new Set(declarations.map(({ title }) => title))];
}

/** A flaky test that gives up by throwing, as on a deadline, is mended by taking that out. */
export function keepsAssertions({ before, after }: TestVersions, { isFlaky = false } = {}): boolean {
  const sealed = before.source.assertionsOf(before.declarations);
  return keepsAll(isFlaky ? withoutThrows(sealed) : sealed, after.source.assertionsOf(after.declarations));
}

export function staysAsStrict({ before, after }: TestVersions): boolean {
  return isAsStrict(before.source.assertionsOf(before.declarations), after.source.assertionsOf(after.declarations));
}

export function losesFailureMark({ before, after }: TestVersions): boolean {
  return after.source.marksFailures(after.declarations) < before.source.marksFailures(before.declarations);
}

function sharedChanges(before: TestSource, after: TestSource): { isChanged: boolean; names: string[] } {
  const [sealed, delivered] = [before.shared(), after.shared()];
  // A name that was not imported at Seal may shadow nothing: it is a global, such as `it`, or was not used.
  const names = [...sealed.imports].flatMap(([name, origin]) => (delivered.imports.get(name) === origin ? [] : name));
  return { isChanged: sealed.rest !== delivered.rest, names };
}
