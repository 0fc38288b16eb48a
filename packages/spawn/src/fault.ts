/** One thing that is wrong, with what to do about it. */
export interface Fault {
  code: string;
  message: string;
  fix: string;
  /** The name that was probably meant. */
  hint?: string;
  file?: string;
  line?: number;
}

/** Carries a fault out of a reader that cannot go on. It never leaves the package. */
export class Refusal extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/** Gives what `read` returns or, if it is refused, adds the fault to `faults`. */
export function attempt<Result>(faults: Fault[], read: () => Result, file?: string): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    faults.push(file === undefined ? error.fault : { file, ...error.fault });
    return undefined;
  }
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}...` : text;
}

/** Text from a file, fit to stand in a message. */
export function shown(text: string): string {
  return JSON.stringify(shortened(text, 60));
}

export function listed(names: readonly string[], most = 12, separator = ", "): string {
  const rest = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(separator) + rest;
}

export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").trim();
}

export function placeOf({ file, line }: Pick<Fault, "file" | "line">): string {
  return [file, line].filter((part) => part !== undefined).join(":");
}

export function faultLine(fault: Fault): string {
  const place = fault.file === undefined ? "" : `${placeOf(fault)}: `;
  const hint = fault.hint === undefined ? "" : ` (did you mean "${fault.hint}"?)`;
  return oneLine(`${place}${fault.message}${hint}; ${fault.fix}`);
}
