import path from "node:path";
import { Plan } from "@twokey/core";
import { listOf, type PlanTask, subjectOf, type Wave } from "@twokey/core/internal";
import { configFor, readConfig } from "../config.ts";
import type { WaveDocument } from "../document.ts";
import { fault, placed } from "../fault.ts";
import { nameOfWave } from "../lanes.ts";
import { deliversOf } from "../ownership.ts";
import type { Surroundings } from "../surroundings.ts";
import { defaultEnvironment, promotionsOf, variablesOf, type WaveBar } from "./acceptance.ts";
import { Compilation } from "./compilation.ts";
import { bounded, rolePromptsOf, skillsOf } from "./context.ts";
import { context7Reader } from "./context7.ts";
import { compileEvals } from "./evals.ts";
import { executorOf } from "./executor.ts";
import { gatesOf } from "./gates.ts";
import { taskGoal, waveGoal } from "./goals.ts";
import { bindRoles, type Member } from "./roles.ts";
import { scopesOf } from "./scope.ts";
import { type Treatment, treatmentsOf } from "./treatment.ts";

export interface CompiledWave {
  plan: Plan;
  bar: WaveBar;
  /** Each task's paths as the file has them. In the plan they are globs. */
  owners: Record<string, string[]>;
  sections: Treatment[];
  warnings: string[];
}

const MOST_AGENTS = 1000;

/** A wave as a plan, and the bar that it adds to acceptance. Throws a `UsageError` that names the line at fault. */
export async function compileWave(document: WaveDocument, around: Surroundings): Promise<CompiledWave> {
  const { file, title, commitMessage, agents } = document;
  const extra = agents[MOST_AGENTS];
  if (extra) throw fault(extra.at, `a wave has at most ${MOST_AGENTS} agents; split this one`);
  const name = nameOfWave(file, around);
  const folder = path.relative(around.cwd, path.resolve(around.root, name.lane));
  const compilation = new Compilation(document, configFor(await readConfig(around.read), folder), around);

  const members = await bindRoles(compilation);
  const workers = members.filter(({ stage }) => stage !== undefined).sort((a, b) => (a.stage ?? 0) - (b.stage ?? 0));
  if (workers.length === 0)
    throw fault(
      { file, line: 1 },
      'every agent here only reviews; add one that does the work, as "## Agent A1: <title>"',
    );
  const executors = new Map(members.map((member) => [member.id, executorOf(member, compilation)]));
  const { evals, checks: metrics, rubric } = await compileEvals(compilation);
  const { checks, criteria } = promotionsOf(workers, compilation);
  // A later task, a steward above all, may break what an earlier one was held to.
  const validation = workers.flatMap((task) => task.validation.map((run) => ({ kind: "command" as const, run })));
  const vars = variablesOf(document);
  for (const [key, value] of Object.entries(vars))
    compilation.tell("Deploy environments", undefined, `${key}=${value}`);
  const gates = await gatesOf(members, compilation);
  const tasks = await tasksFor(workers, executors, compilation);

  const stewards = members.flatMap((member): Wave["stewards"] => {
    const { id, step, capabilities, report, stage, at } = member;
    if (stage === undefined && member.validation.length + member.proofs.length > 0)
      compilation.warnings.add(placed(at, `${id} only reviews, so its Validation and proof artifacts are not checked`));
    if (stage === undefined && deliversOf(member).some((delivery) => delivery !== report))
      compilation.warnings.add(placed(at, `${id} only reviews, so it delivers nothing but its report`));
    return step ? [{ name: step, agent: id, capabilities, report, executor: executors.get(id) }] : [];
  });
  return {
    plan: Plan.parse({ version: 1, tasks, wave: { ...name, title, commitMessage, stewards, evals } }),
    bar: {
      goal: waveGoal(title, workers),
      checks: [
        ...validation.filter(({ run }) => !checks.some((check) => subjectOf(check) === run)),
        ...checks,
        ...metrics,
      ],
      criteria,
      gates,
      vars,
      rubric,
    },
    owners: Object.fromEntries(workers.map(({ id, owns }) => [id, owns.map(({ text }) => text)])),
    sections: treatmentsOf(members, compilation),
    warnings: [...compilation.warnings],
  };
}

async function tasksFor(
  workers: readonly Member[],
  executors: ReadonlyMap<string, PlanTask["executor"]>,
  compilation: Compilation,
): Promise<PlanTask[]> {
  const { document, config, around, warnings } = compilation;
  const scopes = await scopesOf(workers, compilation);
  const context7Of = await context7Reader(compilation);
  const deployKind = defaultEnvironment(document)?.kind;
  const missing = new Set<string>();
  const tasks: PlanTask[] = [];
  for (const member of workers) {
    const { id, stage = 0, validation, capabilities } = member;
    const executor = executors.get(id);
    const runtime = executor?.harness ?? around.harness.name;
    const readings = [
      ...(await rolePromptsOf(member, compilation)),
      ...(await skillsOf(member, { runtime, deployKind }, compilation, missing)),
      ...(await context7Of(member)),
    ];
    const lost = member.skills.filter((skill) => missing.has(skill));
    if (lost.length > 0) compilation.tell("Skills", id, `missing: ${lost.join(", ")}`);
    tasks.push({
      id,
      goal: taskGoal(member),
      dependsOn: workers.filter((other) => (other.stage ?? 0) < stage).map((other) => other.id),
      verify: validation,
      ...(scopes.get(id) ?? { owns: [], forbids: [], delivers: [] }),
      executor,
      hasNoAuthor: true,
      capabilities: capabilities.length > 0 ? capabilities : undefined,
      context: readings.length > 0 ? bounded(readings, compilation) : undefined,
    });
  }
  if (missing.size > 0) {
    const folder = config.skills.dir ?? "skills";
    warnings.add(`these skills have no SKILL.md under ${folder}/, and are left out: ${listOf([...missing], 30)}`);
  }
  return tasks;
}
