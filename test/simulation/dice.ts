/** Seeded chance, by mulberry32. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  int(least: number, most: number) {
    return least + Math.floor(this.#next() * (most - least + 1));
  }

  chance(odds: number) {
    return this.#next() < odds;
  }

  pick<Value>(...values: Value[]) {
    return values[this.int(0, values.length - 1)];
  }

  #next() {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), 1 | this.#state);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }
}
