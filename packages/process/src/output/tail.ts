/** The last `capacity` bytes of a stream, copied into one ring so that no chunk is kept alive. */
export class Tail {
  readonly #capacity: number;
  #ring: Buffer | undefined;
  #seen = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get droppedBytes(): number {
    return Math.max(0, this.#seen - this.#capacity);
  }

  write(chunk: Buffer): void {
    const kept = chunk.subarray(Math.max(0, chunk.length - this.#capacity));
    this.#seen += chunk.length;
    if (kept.length === 0) return;
    this.#ring ??= Buffer.allocUnsafe(this.#capacity);
    const beforeWrap = kept.copy(this.#ring, (this.#seen - kept.length) % this.#capacity);
    kept.copy(this.#ring, 0, beforeWrap);
  }

  /** Views of the ring, oldest bytes first. */
  parts(): Buffer[] {
    if (!this.#ring) return [];
    if (this.#seen <= this.#capacity) return [this.#ring.subarray(0, this.#seen)];
    const oldest = this.#seen % this.#capacity;
    return [this.#ring.subarray(oldest), this.#ring.subarray(0, oldest)];
  }
}
