interface Claim {
  isAlone: boolean;
  /** Another claim held the scheduler at some time that this one did. */
  wasCrowded: boolean;
  admit(): void;
}

/**
 * Lets checks run at the same time, and one that came out red beside others run again by itself: two test suites
 * that bind one port, or share a database, would otherwise have their workers blamed for it.
 */
export class CheckScheduler {
  readonly #holding = new Set<Claim>();
  readonly #queue: Claim[] = [];

  /** `check` must end when its run is cancelled, since those behind it wait for that. */
  async confirmed<Result>(check: () => Promise<Result>, isSuspect: (result: Result) => boolean): Promise<Result> {
    const first = await this.#hold(false, check);
    return first.wasCrowded && isSuspect(first.result) ? (await this.#hold(true, check)).result : first.result;
  }

  /** For work that is never run again, but that a check must be able to wait out. */
  async beside<Result>(work: () => Promise<Result>): Promise<Result> {
    return (await this.#hold(false, work)).result;
  }

  async #hold<Result>(
    isAlone: boolean,
    check: () => Promise<Result>,
  ): Promise<{ result: Result; wasCrowded: boolean }> {
    const claim: Claim = { isAlone, wasCrowded: false, admit: () => undefined };
    await new Promise<void>((admit) => {
      this.#queue.push(Object.assign(claim, { admit }));
      this.#admit();
    });
    try {
      return { result: await check(), wasCrowded: claim.wasCrowded };
    } finally {
      this.#holding.delete(claim);
      this.#admit();
    }
  }

  /** In order of arrival, so that a steady stream of checks cannot keep one from being alone. */
  #admit(): void {
    for (let [next] = this.#queue; next; [next] = this.#queue) {
      const holders = [...this.#holding];
      if (holders.some(({ isAlone }) => isAlone) || (next.isAlone && holders.length > 0)) return;
      if (holders.length > 0) for (const claim of [...holders, next]) claim.wasCrowded = true;
      this.#holding.add(next);
      this.#queue.shift();
      next.admit();
    }
  }
}
