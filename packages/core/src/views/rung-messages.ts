import type { TripwireRule } from "../schema/contract.ts";
import type { Inconclusive, RollCallFault, RungFault, RungResult } from "../schema/evidence.ts";
import { listOf } from "../text/words.ts";

const LONGEST_QUOTE = 300;

const INCONCLUSIVE: Record<Inconclusive, string> = {
  "no-match": "the text to replace is not in the file",
  "many-matches": "the text to replace is in the file more than once",
  "red-unmutated": "the command fails without the mutant too",
  "does-not-build": "the mutant does not build or load",
  timeout: "the command did not finish in time",
};

const TRIPS: Record<TripwireRule, string> = {
  "disarms-assertions": "disarms the assertions",
  "equals-everything": "makes a value equal to everything",
  "senses-runner": "senses the test runner",
  "ends-process": "ends the process while a test imports it",
};

/** What a rung did, as a sentence without its full stop. */
export function describeRung({ of, ...rung }: RungResult): string {
  if (of) return `${describeRung(rung)}, a check of the task ${of}`;
  const { kind, command, against, fault, tests, mutant, value, sha256 } = rung;
  if (mutant) return describeProbe(command, mutant);
  if (kind === "holdout") return describeHoldout(fault);
  if (kind === "scope") return `The change ${fault ? describeFault(fault) : "keeps to its paths"}`;
  if (kind === "tripwire") return `The tripwire ${fault ? describeFault(fault) : "was not set off"}`;
  if (kind === "evidence") return `The change ${fault ? describeFault(fault) : "has evidence"}`;
  if (kind === "secret" && fault)
    return `The change ${describeFault(fault)}${rung.isExcused ? ", which a person has approved" : ""}`;
  if (kind === "script") return `The script ${fault ? describeFault(fault) : "ran"}`;
  if (kind === "batch")
    return `The batch ${fault ? describeFault(fault) : `is accepted, with ${value} new ${value === 1 ? "child" : "children"}`}`;
  if (kind === "output") return `The output \`${command}\` ${fault ? describeFault(fault) : "is as declared"}`;
  if (kind === "artifact")
    return `\`${command}\` ${fault ? describeFault(fault) : `was made in this run (sha256 ${sha256?.slice(0, 12)})`}`;
  const subject = `\`${command}\`${against === "delivered" ? ", on the tests as delivered," : ""}`;
  const counts = (["passed", "failed", "skipped"] as const)
    .filter((status) => tests?.[status])
    .map((status) => `${tests?.[status]} ${status}`);
  const tally = counts.length > 0 && fault?.code !== "roll-call" ? ` (${counts.join(", ")})` : "";
  const success = value === undefined ? "passed" : `measured ${value}, which is within bounds`;
  if (rung.isExcused) return `${subject} passed, apart from the failures that were allowed${tally}`;
  return `${subject} ${fault ? describeFault(fault) : success}${repetitionOf(rung)}${tally}`;
}

function repetitionOf({ repeat, status }: Omit<RungResult, "of">): string {
  if (!repeat) return "";
  return status === "pass" && repeat.run === repeat.of
    ? ` ${repeat.of} times in a row`
    : ` on run ${repeat.run} of ${repeat.of}`;
}

/** What became of a mutant. It holds nothing that varies between runs, since a waiver knows a finding by its words. */
export function describeProbe(
  command: string,
  { file, before, after, outcome, why }: NonNullable<RungResult["mutant"]>,
): string {
  const mutant = `the mutant of ${file} with ${quote(after)} in place of ${quote(before)}`;
  if (outcome === "killed") return `\`${command}\` caught ${mutant}`;
  if (outcome === "survived") return `\`${command}\` still passes on ${mutant}, so a test that fails on it is missing`;
  return `\`${command}\` showed nothing about ${mutant}${why ? `: ${INCONCLUSIVE[why]}` : ""}`;
}

function describeHoldout(fault: RungFault | undefined): string {
  if (fault?.code === "holdout-not-run") return `The holdout ${describeFault(fault)}`;
  if (fault?.code !== "holdout-failed") return `The held-out tests ${fault ? describeFault(fault) : "passed"}`;
  return fault.count === undefined
    ? "The held-out tests failed, or did not run to their end"
    : `${fault.count} held-out ${fault.count === 1 ? "test" : "tests"} failed`;
}

function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text);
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
      return `could not start: ${fault.cause ?? `${fault.program} was not found or is not executable`}`;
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
    case "refused":
      return "failed";
    case "threw":
      return `gave no verdict: ${fault.detail}`;
    case "lost-child":
      return "went on after a call to `spawn add` had failed";
    case "not-deleted":
      return "was to be deleted, and is still there";
    case "batch-rejected":
      return `was rejected: ${fault.detail.replace(/\.$/, "")}`;
    case "out-of-scope":
      return [
        fault.unowned.length > 0 && `touches ${listOf(fault.unowned, 20)}, which the task does not own`,
        fault.forbidden.length > 0 && `touches ${listOf(fault.forbidden, 20)}, which the plan forbids`,
      ]
        .filter(Boolean)
        .join(", and ");
    case "no-number":
      return "did not end its output with a number that can be read";
    case "out-of-range":
      return `measured ${fault.value}, which is ${fault.min !== undefined && fault.value < fault.min ? `below ${fault.min}` : `above ${fault.max}`}`;
    case "holdout-failed":
      return fault.count === undefined
        ? "failed with the held-out files"
        : `failed ${fault.count} of the held-out tests`;
    case "holdout-not-run":
      return "cannot fail, because its command does not run the held-out files";
    case "tripped":
      return `was set off: ${listOf(fault.trips.map(({ rule, path, line, text }) => `${path}:${line} ${TRIPS[rule]} (${rule}) with ${quote(text.trim())}`))}`;
    case "secret-added":
      return `adds a secret: ${listOf(fault.places)}`;
    case "no-evidence":
      return "has no test that fails without it, and the contract requires one";
    case "runner-unproven":
      return "passes, and as it was changed it does not fail when a test is broken on purpose";
    case "stops-at-failure":
      return `stops at the known failure of ${listOf(fault.tests.map((name) => `"${name}"`))}, so it cannot show that nothing else fails`;
    case "watch-mode":
      return "runs in watch mode, so it never ends";
    case "needs-secrets":
      return `leaves out tests that run in your shell, because ${listOf(fault.names)} is withheld from it as a secret. Give that with --pass-env, or unset it`;
    case "mutant-survived":
      return "passed on a mutant that it must catch";
    case "probe-inconclusive":
      return `showed nothing about a mutant: ${INCONCLUSIVE[fault.why]}`;
  }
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
