import type { Contract } from "../schema/contract.ts";
import { repeatsOf } from "../schema/goal.ts";
import type { SandboxSettings } from "../schema/sandbox.ts";
import type { Settings } from "../schema/settings.ts";
import { clip, counted, formatDuration, listOf } from "../text/words.ts";
import { describeCheck, describeObjection } from "./messages.ts";
import { type Fact, fact, type Given, type Line, type Outline } from "./outline.ts";
import type { BarPreview, SealPreview } from "./previews.ts";
import { describeRights } from "./rights.ts";
import { describeRung } from "./rung-messages.ts";
import { coverageOf } from "./status.ts";

const NAMED_FILES = 4;

export interface OutlineOptions {
  /** How much is said of held-out tests, beyond that there are some. */
  heldOut?: "command" | "command-and-names";
  /** How a path of this machine is shown. */
  place?(path: string): string;
}

export function contractOutline(contract: Contract, hash: string, options: OutlineOptions = {}): Outline {
  return {
    kind: "contract",
    hash,
    facts: contractFacts(contract, options),
    tasks: [],
    files: contract.files ?? [],
    warnings: [],
  };
}

/** The contract, what it protects, and what the worker may do. `settings` are left out for a task of a plan. */
export function sealOutline(
  preview: SealPreview,
  runSettings: Settings | undefined,
  options: OutlineOptions & { agents?: string } = {},
): Outline {
  const { contract, contractHash, task, red = [], inFolder } = preview;
  const settings = task ? undefined : runSettings;
  const facts = [
    ...contractFacts(contract, options, preview),
    // A draft that is red for the wrong reason can never be passed, and only its output shows that.
    ...fact(
      "Red now",
      red.flatMap((rung): Given[] => [describeRung(rung), rung.failures && { text: rung.failures, style: "output" }]),
    ),
    ...fact("Protected", protectedLines(preview)),
    ...fact("Agents", [settings && options.agents]),
    ...fact("Rights", settings ? describeRights(settings, inFolder) : []),
    ...sandboxFacts(settings?.sandbox, options),
    ...fact("Limits", [settings && describeLimits(settings)]),
  ];
  return { ...contractOutline(contract, contractHash), facts, warnings: warningsOf(preview) };
}

export function contractFacts(
  contract: Contract,
  { heldOut }: OutlineOptions = {},
  inferred: Partial<BarPreview> = {},
): Fact[] {
  const { goal, setup, build, checks, files = [], holdout, rubric, unprotect, env, waive = [], vars = {} } = contract;
  const given = (own: string | undefined, guess: string | undefined, when: string): Given =>
    own ?? (guess && { text: guess, style: "code", aside: { text: `inferred; runs only ${when}` } });
  const held = holdout?.files.map(({ path }) => path) ?? [];
  return [
    ...fact("Goal", [goal], "prose"),
    ...fact("Criteria", coverageOf(contract).map(criterionLine)),
    ...fact("Setup", [given(setup, inferred.inferredSetup, "if dependencies are missing or change")], "code"),
    ...fact("Build", [given(build, inferred.inferredBuild, "if the tests cannot load without it")], "code"),
    ...fact("Checks", checks.map(describeCheck), "code"),
    ...fact("Repeat", [repeatsOf(contract) > 1 && `the commands must pass ${repeatsOf(contract)} times in a row`]),
    ...fact("May fail", contract.knownFailures ?? []),
    ...fact("Evidence", [contract.requireEvidence && "some test or check must fail without the change"]),
    ...fact(
      "New files",
      files.map(({ path, content }) => `${path}, ${counted(content.trimEnd().split("\n").length, "line")}`),
    ),
    ...fact("Held out", [
      holdout &&
        (heldOut === "command-and-names" ? listOf(held) : `${counted(held.length, "file")} that the worker never sees`),
      heldOut && holdout?.run && { text: holdout.run, style: "code" },
    ]),
    ...fact("Rubric", [rubric], "prose"),
    ...fact("Review", reviewLines(contract), "prose"),
    ...fact("Also frozen", [!inferred.protected && contract.protect.join(", ")]),
    ...fact("Unprotected", [unprotect.join(", ")]),
    ...fact(
      "Waived",
      waive.map(({ tripwire, path }) => `the tripwire ${tripwire}${path ? ` in ${path}` : ""}`),
    ),
    ...fact(
      "Variables",
      Object.entries(vars).map((pair) => pair.join("=")),
    ),
    ...fact("Secrets", [env.length > 0 && `the checks get ${env.join(", ")}`]),
  ];
}

export function criterionLine({ id, text, coveredBy }: ReturnType<typeof coverageOf>[number]): Line {
  const aside = coveredBy.length > 0 ? { text: clip(coveredBy.join("; "), 60) } : { text: "no check", isWarning: true };
  return { text: `${id}: ${text}`, style: "prose", aside };
}

/** Nothing for a run without a sandbox. */
export function sandboxFacts(
  sandbox: SandboxSettings | null | undefined,
  { place = String }: OutlineOptions = {},
): Fact[] {
  if (!sandbox) return [];
  const { kind, image, net, read = [], write = [], isLate } = sandbox;
  const opened = (label: string, places: string[]) =>
    places.length > 0 && `${label} ${places.map((one) => place(one)).join(", ")}`;
  return fact("Sandbox", [
    `${kind}${kind === "container" ? ` of ${image}` : ""}${isLate ? ", since a resume" : ""}; ${describeNet(net)}`,
    opened("agents and setup may read", read),
    opened("agents may write to", write),
  ]);
}

/** Nothing for the usual single sign-off. */
function reviewLines({ gates, quorum, review, adversarial }: Contract): string[] {
  const isUsual = gates.every(({ name, rubric }) => name === "review" && rubric === undefined);
  const manner = [
    review,
    quorum && `a majority of ${quorum} at each gate`,
    adversarial && "critics before Seal, and refuters on every green",
  ].filter(Boolean);
  return [
    ...(isUsual ? [] : gates.map(({ name, rubric }) => (rubric ? `${name}: ${rubric}` : name))),
    ...(manner.length > 0 ? [manner.join("; ")] : []),
  ];
}

export function protectedLines({
  protected: guarded,
  hasTests,
  contract,
}: BarPreview & { contract: Pick<Contract, "protect" | "files"> }): string[] {
  const row = (files: readonly string[], noun: string) =>
    files.length > 0 ? [`${counted(files.length, noun)}: ${listOf(files, NAMED_FILES)}`] : [];
  const lines = [
    ...row(guarded.test, "test file"),
    ...row(guarded["inline-tests"], "file").map((line) => `the test blocks in ${line}`),
    ...row(guarded.script, "check file"),
    ...row(guarded.runner, "runner setting"),
    ...row(guarded.manifest, "manifest").map((line) => `parts of ${line}`),
    ...(contract.protect.length > 0
      ? [`${contract.protect.join(", ")} (${counted(guarded.chosen.length, "file")})`]
      : []),
    ...(contract.files ? ["the contract's new files"] : []),
  ];
  if (lines.length === 0) return ["nothing"];
  return hasTests ? [...lines, "runner settings that are added later; new tests are welcome"] : lines;
}

function warningsOf({ hasTests, unprotectedInline, awaited, idleGlobs, contract, objections }: SealPreview): string[] {
  return [
    ...objections.map(describeObjection),
    contract.checks.length > 0 &&
      !hasTests &&
      "There are no tests yet, so any that the checks run are the worker's own.",
    awaited.length > 0 && `A check names what does not exist, for the worker to write: ${listOf(awaited)}`,
    unprotectedInline.length > 0 &&
      `Tests inside source files, such as doctests, are not protected: ${listOf(unprotectedInline, NAMED_FILES)}`,
    idleGlobs.length > 0 && `No file matches ${listOf(idleGlobs)}.`,
    contract.inPlace && "The checks run in your folder, not in a clean room.",
  ].filter((line) => line !== false);
}

function describeLimits({
  maxIterations,
  budgetTokens,
  budgetUsd,
  budgetTimeMs,
  candidates = 1,
  mode = "single",
}: Settings): string {
  const budgets = [
    budgetTokens && counted(budgetTokens, "token"),
    budgetUsd && `$${budgetUsd}`,
    budgetTimeMs && formatDuration(budgetTimeMs),
  ];
  const iterations = `${counted(maxIterations, "iteration")}${mode === "single" ? "" : " for each task"}`;
  return [iterations, candidates > 1 && `the best of ${candidates} candidates in each`, ...budgets]
    .filter(Boolean)
    .join(", ");
}

function describeNet(net: SandboxSettings["net"]): string {
  if (net === undefined) return "checks have no network";
  if (net === "allow") return "the network is open";
  return `workers and checks reach ${net === "none" ? "no network" : `only ${net.join(", ")}`}`;
}
