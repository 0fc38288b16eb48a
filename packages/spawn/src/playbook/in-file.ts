import { UsageError } from "@twokey/core";
import { type Fault, faultLine, Refusal } from "../fault.ts";

export function usageError(file: string, fault: Omit<Fault, "code">): UsageError {
  return new UsageError(faultLine({ code: "", ...fault, file, line: fault.line ?? 1 }));
}

/** Gives a fault that `read` meets its file. */
export function inFile<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof Refusal ? usageError(file, error.fault) : error;
  }
}
