import type { Finding, RunState, TaskState } from "@twokey/core";
import { describeFinding, describeRung, firstNotGreen, tally, type Wave } from "@twokey/core/internal";

export const REPORT_MARK = "<!-- written by twokey from the run log -->";

type Outcome = "pass" | "concerns" | "blocked" | "not-reached";

interface Evidence {
  run: RunState;
  wave: Wave;
  acceptance: TaskState;
}

const VERDICTS: Record<Outcome, string> = { pass: "PASS", concerns: "PASS", blocked: "BLOCKED", "not-reached": "HOLD" };

/** The report of each step of closure, by its name. The lines that Wave's tools read are worked out here, never quoted. */
export function gateReports(run: RunState, wave: Wave, acceptance: TaskState): Map<string, string> {
  const evidence = { run, wave, acceptance };
  const names = [...(wave.evals.length > 0 ? ["eval"] : []), ...acceptance.contract.gates.map(({ name }) => name)];
  return new Map(names.map((name) => [name, reportOf(name, evidence)]));
}

function reportOf(name: string, evidence: Evidence): string {
  const { run, wave, acceptance } = evidence;
  const { attempt } = acceptance;
  const isEval = name === "eval";
  const outcome = isEval ? evalOutcome(acceptance) : gateOutcome(acceptance, name);
  const findings = findingsAt(acceptance, isEval ? "judge" : name);
  const list = (title: string, rows: readonly string[]) =>
    rows.length > 0 && `## ${title}\n\n${rows.map((row) => `- ${inert(row)}`).join("\n")}`;
  // The last gate speaks for the wave, which a note or an edit since can still keep from closing.
  const isHeld = name === "qa" && outcome !== "blocked" && run.status !== "done";
  const sections = [
    REPORT_MARK,
    `# ${inert(wave.title)}: ${name}`,
    `Run ${run.runId}, tree ${attempt?.tree}.${outcome === "not-reached" ? " Closure stopped before this step." : ""}`,
    isEval && list("Targets", targetRows(evidence)),
    !isEval && list("Checks", (attempt?.ladder?.rungs ?? []).map(describeRung)),
    list("Findings", findings.map(describeFinding)),
    list(
      "Findings that went back to their owners",
      run.board.filter(({ gate }) => gate === name).map(({ addressee, text }) => `${addressee}: ${text}`),
    ),
    outcome !== "not-reached" && markerOf(name, outcome, findings, evidence),
    `Verdict: ${isHeld ? "HOLD" : VERDICTS[outcome]}`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function markerOf(
  name: string,
  outcome: Outcome,
  findings: readonly Finding[],
  evidence: Evidence,
): string | undefined {
  const { run, wave, acceptance } = evidence;
  const isBlocked = outcome === "blocked";
  const rungs = acceptance.attempt?.ladder?.rungs ?? [];
  switch (name) {
    case "eval": {
      const ids = [...new Set(wave.evals.flatMap(({ benchmarks }) => benchmarks.map(({ id }) => id)))];
      const wasGreen = (command: string) =>
        acceptance.baseline?.rungs.some((rung) => rung.command === command && rung.status === "pass");
      const regressions = rungs.filter(
        ({ kind, status, command }) => kind === "metric" && status === "fail" && wasGreen(command),
      );
      return `[wave-eval] state=${isBlocked ? "needs-more-work" : "satisfied"} targets=${wave.evals.length} benchmarks=${ids.length} regressions=${regressions.length} target_ids=${wave.evals.map(({ id }) => id).join(",")} benchmark_ids=${ids.join(",")}`;
    }
    case "security":
      return `[wave-security] state=${outcome === "pass" ? "clear" : outcome} findings=${findings.length} approvals=0`;
    case "integration": {
      const claims = run.board.filter(({ kind }) => kind === "fact").length;
      const blockers = run.board.filter(({ isOpen, blocking }) => isOpen && blocking).length;
      return `[wave-integration] state=${isBlocked ? "needs-more-work" : "ready-for-doc-closure"} claims=${claims} conflicts=${isBlocked ? findings.length : 0} blockers=${blockers}`;
    }
    case "docs": {
      const steward = wave.stewards.find((one) => one.name === name)?.agent;
      const hasEdited = run.merge?.landings.some(({ task, change }) => task === steward && change?.from !== change?.to);
      return `[wave-doc-closure] state=${isBlocked ? "delta" : hasEdited ? "closed" : "no-change"}`;
    }
    case "qa": {
      // Only a smoke check starts the product, so without one nothing shows that it works live.
      const live = rungs.some(({ kind }) => kind === "smoke") ? "pass" : "gap";
      const durability = firstNotGreen({ rungs }) ? "blocked" : "pass";
      return `[wave-gate] architecture=${outcome} integration=${gateOutcome(acceptance, "integration")} durability=${durability} live=${live} docs=${gateOutcome(acceptance, "docs")}`;
    }
    default:
      return undefined;
  }
}

function targetRows({ wave, acceptance }: Evidence): string[] {
  const rungs = acceptance.attempt?.ladder?.rungs ?? [];
  return wave.evals.flatMap(({ id: target, threshold, benchmarks }) =>
    benchmarks.map(({ id, run, reference }) => {
      const rung = rungs.find(({ kind, command }) => kind === "metric" && command === run);
      const result =
        run === undefined ? `judged, not measured, against "${threshold}"` : rung ? describeRung(rung) : "not run";
      return `${target}, ${id}: ${result}${reference ? `. For reference only: ${reference}` : ""}`;
    }),
  );
}

function evalOutcome(acceptance: TaskState): Outcome {
  const ladder = acceptance.attempt?.ladder;
  const red = ladder && firstNotGreen(ladder);
  if (!ladder || red) return red?.kind === "metric" ? "blocked" : "not-reached";
  return acceptance.contract.rubric === undefined ? "pass" : gateOutcome(acceptance, "judge");
}

function gateOutcome(acceptance: TaskState, name: string): Outcome {
  const review = acceptance.attempt?.reviews.find(({ gate }) => gate === name);
  if (!review) return "not-reached";
  if (tally(review.seats, review.votes, acceptance.waived) !== "pass") return "blocked";
  return findingsAt(acceptance, name).length > 0 ? "concerns" : "pass";
}

function findingsAt({ attempt }: TaskState, name: string): Finding[] {
  return attempt?.reviews.find(({ gate }) => gate === name)?.votes.flatMap(({ findings }) => findings) ?? [];
}

/** An agent's words on one line, with nothing in them that a reader of markers, or a browser, would act on. */
function inert(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/\[(?=\s*wave-)/gi, "(")
    .replace(/(verdict)\s*:/gi, "$1 -")
    .replaceAll("<", "&lt;");
}
