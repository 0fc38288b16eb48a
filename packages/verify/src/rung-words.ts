import type { RollCallFault, RungFault, RungResult } from "@twokey/core";

/** What a rung did, as a sentence without its full stop. */
export function describeRung({ command, against, fault, tests }: RungResult): string {
  const subject = `\`${command}\`${against === "delivered" ? ", on the tests as delivered," : ""}`;
  const counts = (["passed", "failed", "skipped"] as const)
    .filter((status) => tests?.[status])
    .map((status) => `${tests?.[status]} ${status}`);
  const tally = counts.length > 0 && fault?.code !== "roll-call" ? ` (${counts.join(", ")})` : "";
  return `${subject} ${fault ? describeFault(fault) : "passed"}${tally}`;
}

/** Completes a sentence whose subject is the command. */
export function describeFault(fault: RungFault): string {
  switch (fault.code) {
    case "exit":
      return `exited ${fault.exitCode}`;
    case "signal":
      return `was killed by ${fault.signal}`;
    case "timeout":
      return `did not finish within ${fault.afterMs / 1000} s`;
    case "cannot-start":
      return `could not start: ${fault.program} was not found or is not executable`;
    case "roll-call":
      return `exited 0, but ${fault.faults.map(describeRollCallFault).join(", and ")}`;
    case "runner-replaced":
      return `put the project's own files in place of ${listOf(fault.programs)}`;
    case "machine-changed":
      return `cannot be trusted: ${listOf(fault.paths)} changed after Seal, outside the project`;
    case "artifact":
      return { missing: "does not exist", empty: "has no content", stale: "is as it was before the run" }[
        fault.problem
      ];
    case "no-number":
      return "printed no number";
    case "out-of-range":
      return `measured ${fault.value}, which is ${fault.min !== undefined && fault.value < fault.min ? `below ${fault.min}` : `above ${fault.max}`}`;
    case "holdout-failed":
      return fault.count === undefined
        ? "failed with the held-out files"
        : `failed ${fault.count} of the held-out tests`;
    case "holdout-not-run":
      return "does not run the held-out tests";
    case "tripped":
      return `was set off: ${listOf(fault.trips.map(({ rule, path, line }) => `${rule} at ${path}:${line}`))}`;
    case "mutant-survived":
      return "passed on a mutant that it must catch";
    case "probe-inconclusive":
      return `showed nothing about a mutant (${fault.why})`;
  }
}

export function listOf(items: readonly string[], most = 5): string {
  return items.length > most ? `${items.slice(0, most).join(", ")} and ${items.length - most} more` : items.join(", ");
}

function describeRollCallFault(fault: RollCallFault): string {
  switch (fault.code) {
    case "report-missing":
      return `the ${fault.runner} report that it gave at Seal is gone`;
    case "report-unfinished":
      return `its ${fault.runner} report stops before the end`;
    case "tests-failed":
      return `it reports ${fault.count} failed`;
    case "tests-missing": {
      const names = fault.names.map((name) => `"${name}"`).join(", ");
      const more = fault.count > fault.names.length ? ` and ${fault.count - fault.names.length} more` : "";
      return `${names}${more} ran at Seal and did not pass now`;
    }
    case "too-few-tests":
      return `${fault.passed} passed of the ${fault.expected} that ran at Seal`;
    case "file-has-no-tests":
      return `${fault.file ?? "a test file"} failed to load at Seal and still passes no test`;
  }
}
