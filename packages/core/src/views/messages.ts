import { type Check, subjectOf } from "../schema/contract.ts";
import type { Caveat, Divergence, Finding, Review } from "../schema/evidence.ts";
import type { Objection } from "../schema/objection.ts";
import { listOf } from "../text/words.ts";
import { describeRung } from "./rung-messages.ts";

export function describeCaveat(caveat: Caveat): string {
  switch (caveat.code) {
    case "already-green":
      return `\`${caveat.command}\` was already green before any work, so it does not show that the goal is met.`;
    case "no-tests":
      return "There were no tests at Seal, so there was no runner to preserve: any tests are the worker's own.";
    case "exit-code-only":
      return `\`${caveat.command}\` gave no test report that twokey knows, so it is judged by its exit code alone. To have its tests called by name, have it write JUnit XML to a new .xml file in the project.`;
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
    case "tripwire-waived":
      return `The contract waives tripwires: ${listOf(caveat.rules)}.`;
    case "finding-waived":
      return `A person waived the finding ${JSON.stringify(describeFinding(caveat.finding))}.`;
    case "outvoted":
      return `At the gate "${caveat.gate}", ${caveat.vetoes} of ${caveat.seats} vetoed and were outvoted.`;
    case "uncovered-criteria":
      return `No check covers these criteria, which only a reviewer can judge: ${listOf(caveat.ids, 20)}.`;
    case "sealed-despite":
      return `The contract was sealed over objections to it: ${listOf(caveat.objections)}.`;
    case "no-checks":
      return "The playbook has no check of its own, so the whole was held only to its tasks' outputs and to review.";
    case "flaky-tests":
      return `These both passed and failed on one tree, so they are flaky: ${listOf(caveat.tests.map(inQuotes))}.`;
    case "permission-denied":
      return `The worker's own permission rules refused it: ${listOf(caveat.calls.map(inQuotes))}.`;
    case "known-failures":
      return `These are set aside as known failures, and need not pass: ${listOf(caveat.tests.map(inQuotes))}.`;
    case "idle-known-failures":
      return `No test that fails at Seal is called ${listOf(caveat.names.map(inQuotes))}.`;
    case "recontracted":
      return `This bar replaces that of run ${caveat.runId}, after its work had begun.`;
  }
}

function inQuotes(name: string): string {
  return `"${name}"`;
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

/** What a check requires. */
export function describeCheck(check: Check): string {
  const covers = check.covers ? ` (covers ${check.covers.join(", ")})` : "";
  switch (check.kind) {
    case "command":
      return `${check.run}${covers}`;
    case "artifact":
      return `artifact: ${check.path} is made, with content${covers}`;
    case "metric": {
      const bounds = [
        check.min !== undefined && `at least ${check.min}`,
        check.max !== undefined && `at most ${check.max}`,
      ];
      return `metric: ${check.run} prints ${bounds.filter(Boolean).join(" and ")}${covers}`;
    }
    case "custom":
      return `custom: ${check.name}${check.with ? ` with ${JSON.stringify(check.with)}` : ""}${covers}`;
    case "probe":
      return `probe: ${check.run} fails once ${JSON.stringify(check.before)} is ${JSON.stringify(check.after)} in ${check.file}${covers}`;
    default:
      return `${check.kind}: ${subjectOf(check)}${covers}`;
  }
}

export function describeFinding({ severity, path, description }: Finding): string {
  return `${severity}${path ? `, ${path}` : ""}: ${description}`;
}

export function describeObjection(objection: Objection): string {
  switch (objection.code) {
    case "invalid":
      return `It is not a valid contract: ${objection.detail.replace(/\.$/, "")}.`;
    case "replaces-files":
      return `A contract may only add files, and these are in the way: ${listOf(objection.paths)}.`;
    case "not-only-checks":
      return `These files are source, not checks, and would freeze part of the solution: ${listOf(objection.paths)}.`;
    case "fetches":
      return `\`${objection.command}\` would fetch each time that the checks run; that belongs in setup.`;
    case "cannot-start":
      return `A check cannot run as it is written: ${describeRung(objection.rung)}.`;
    case "fails-lint":
      return `The project's own checks refuse the way that ${listOf(objection.paths)} is written, and no worker may change that: ${describeRung(objection.rung)}.`;
    case "filters-tests":
      return `\`${objection.where}\` leaves out tests that are there already. Run them all: one that the goal outdates is amended during the work.`;
    case "already-green":
      return "The checks pass before any work, so they cannot show that the goal is met.";
    case "idle-tests":
      return `Only tests that were there before fail now, so these pass already or are not run: ${listOf(objection.paths)}.`;
    case "criticised":
      return `The critics vetoed it: ${objection.findings.map(describeFinding).join("; ")}`;
    case "unsolved":
      return `A trial solution did not get past \`${objection.command}\`, so it may be that no right one can.`;
  }
}
