/** Reads the output of `git cat-file --batch`: one answer for each name asked, undefined where that is not a blob. */
export function splitBatch(output: Buffer): (Buffer | undefined)[] {
  const blobs: (Buffer | undefined)[] = [];
  for (let at = 0; at < output.length; ) {
    const start = output.indexOf("\n", at) + 1;
    const [, kind, size] = /(\w+) (\d+)\n$/.exec(output.toString("latin1", at, start)) ?? [];
    blobs.push(kind === "blob" ? output.subarray(start, start + Number(size)) : undefined);
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}

export function asLines(items: readonly string[]): string {
  return items.map((item) => `${item}\n`).join("");
}
