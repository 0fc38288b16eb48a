import type { Caveat, Divergence, Review, RollCallFault, RungFault, RungResult } from "@twokey/core";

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
  }
}

export function describeCaveat(caveat: Caveat): string {
  switch (caveat.code) {
    case "already-green":
      return `\`${caveat.command}\` was already green before any work, so it does not show that the goal is met.`;
    case "no-tests":
      return "There were no tests at Seal, so there was no runner to preserve: any tests are the worker's own.";
    case "exit-code-only":
      return `\`${caveat.command}\` gave no test report that twokey knows, so it is judged by its exit code alone.`;
    case "verified-in-place":
      return "The checks ran in place, not in a clean room, so they could rely on ignored files that the worker changed.";
    case "inline-tests-unprotected":
      return `Tests inside source files, such as doctests, are not protected: ${listOf(caveat.paths)}.`;
    case "left-out-of-room":
      return `Ignored paths that are unreadable or over 1 GiB are not in the clean room: ${listOf(caveat.paths)}.`;
    case "inferred-setup-failed":
      return `The inferred setup \`${caveat.command}\` failed before any work, and the checks went on without it.`;
    case "secrets-withheld":
      return `The checks mention variables that look like secrets and are withheld from them: ${listOf(caveat.names)}.`;
    case "protected-files-edited":
      return `The worker changed protected files, so the checks run with and without its edits: ${listOf(caveat.paths)}.`;
    case "test-renamed":
      return `The test "${caveat.from}" is gone, and "${caveat.to}" was taken as its new name.`;
    case "changed-after-review":
      return `Files changed after the tree was judged, and those changes are not verified: ${listOf(caveat.paths)}.`;
  }
}

/** What sets the user's folder apart from the clean room, as a sentence without its full stop. */
export function describeDivergence({ protectedEdits, ignoredPaths }: Divergence): string {
  const differences = [
    protectedEdits.length > 0 && `the clean room undoes edits to protected files (${listOf(protectedEdits)})`,
    ignoredPaths.length > 0 && `the clean room lacks ignored files, or has them as at Seal (${listOf(ignoredPaths)})`,
  ].filter(Boolean);
  return (
    differences.join(", and ") ||
    "their files are the same, so the check is flaky or relies on something outside the project, such as a path above it"
  );
}

/** Why a call to an agent gave nothing to use. */
export function describeFailedCall(call: Review): string {
  if (call.status === "timed-out") return call.limit === "idle" ? "it fell silent and timed out" : "it timed out";
  return "detail" in call ? call.detail : call.status;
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
