export function printLines(stream: NodeJS.WriteStream, lines: readonly string[]): void {
  stream.write(lines.map((line) => `${line}\n`).join(""));
}

export function printJson(value: unknown): void {
  printLines(process.stdout, [JSON.stringify(value, null, 2)]);
}
