import { UsageError } from "@twokey/core";

/** Why a text was not read as YAML. Whoever knows the file adds its name. */
export class YamlFault extends UsageError {
  readonly line: number;
  /** Absent for bad syntax, for which each kind of file has its own advice. */
  readonly remedy: string | undefined;

  constructor(line: number, message: string, remedy?: string) {
    super(message);
    this.line = line;
    this.remedy = remedy;
  }
}

export const SIMPLIFY = "check that it is the right file, or simplify it";
