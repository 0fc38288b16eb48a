import { type Contract, coverageOf, repeatsOf } from "@twokey/core";
import { describeCheck, listOf } from "@twokey/verify";
import { clip, counted, field, oneLine, type Palette, plain } from "./text.ts";

const GOAL_LINES = 6;

/** A contract as a person reads it. Commands are never cut: they are what is being agreed to. */
export function contractLines(
  contract: Contract,
  palette: Palette,
  inferred: { inferredSetup?: string; inferredBuild?: string } = {},
): string[] {
  const { goal, setup, build, checks, files = [], holdout, rubric, unprotect, env, waive = [] } = contract;
  const command = (text: string) => plain(text).split("\n").map(palette.cyan);
  const given = (own: string | undefined, guess: string | undefined, when: string) => {
    if (own !== undefined) return command(own);
    return guess === undefined ? [] : [...command(guess), palette.dim(`(inferred; runs only ${when})`)];
  };
  const rows: [label: string, lines: string[]][] = [
    ["Goal", goal === "" ? [] : goalLines(goal)],
    ["Criteria", criteriaLines(coverageOf(contract), palette)],
    ["Setup", given(setup, inferred.inferredSetup, "if dependencies are missing or change")],
    ["Build", given(build, inferred.inferredBuild, "if the tests cannot load without it")],
    ["Checks", checks.flatMap((check) => command(describeCheck(check)))],
    ["Repeat", repeatsOf(contract) > 1 ? [`the commands must pass ${repeatsOf(contract)} times in a row`] : []],
    ["May fail", contract.knownFailures?.map(oneLine) ?? []],
    ["Evidence", contract.requireEvidence ? ["some test or check must fail without the change"] : []],
    [
      "New files",
      files.map(({ path, content }) => `${oneLine(path)}, ${counted(content.trimEnd().split("\n").length, "line")}`),
    ],
    [
      "Held out",
      holdout
        ? [oneLine(listOf(holdout.files.map(({ path }) => path))), ...(holdout.run ? command(holdout.run) : [])]
        : [],
    ],
    ["Rubric", rubric === undefined ? [] : goalLines(rubric)],
    ["Review", reviewLines(contract)],
    ["Unprotected", unprotect.length > 0 ? [oneLine(unprotect.join(", "))] : []],
    ["Waived", waive.map(({ tripwire, path }) => oneLine(`the tripwire ${tripwire}${path ? ` in ${path}` : ""}`))],
    ["Variables", Object.entries(contract.vars ?? {}).map(([name, value]) => oneLine(`${name}=${value}`))],
    ["Secrets", env.length > 0 ? [`the checks get ${env.join(", ")}`] : []],
  ];
  return rows.flatMap(([label, lines]) => field(label, lines, palette));
}

export function goalLines(goal: string): string[] {
  const lines = goal.split("\n");
  const shown = lines.slice(0, GOAL_LINES).map((line) => clip(plain(line.slice(0, 1000)), 400));
  return lines.length > GOAL_LINES ? [...shown, `… and ${counted(lines.length - GOAL_LINES, "more line")}`] : shown;
}

export function criteriaLines(
  criteria: readonly (ReturnType<typeof coverageOf>[number] & { isMet?: boolean })[],
  palette: Palette,
): string[] {
  return criteria.map(({ id, text, coveredBy, isMet }) => {
    const cover =
      coveredBy.length > 0 ? palette.dim(`(${clip(oneLine(coveredBy.join("; ")), 60)})`) : palette.yellow("(no check)");
    return `${isMet ? `${palette.green("✓")} ` : ""}${clip(oneLine(`${id}: ${text}`), 300)} ${cover}`;
  });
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
    ...(isUsual ? [] : gates.map(({ name, rubric }) => clip(oneLine(rubric ? `${name}: ${rubric}` : name), 400))),
    ...(manner.length > 0 ? [manner.join("; ")] : []),
  ];
}
