/** Remembers the last few answers to a question whose answers never change. A failure is not remembered. */
export class Recent<Answer> {
  readonly #size: number;
  readonly #answers = new Map<string, Promise<Answer>>();

  constructor(size: number) {
    this.#size = size;
  }

  get(key: string, ask: () => Promise<Answer>): Promise<Answer> {
    const answer = this.#answers.get(key) ?? ask();
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    answer.catch(() => this.#answers.delete(key));
    for (const old of [...this.#answers.keys()].slice(0, -this.#size)) this.#answers.delete(old);
    return answer;
  }
}
