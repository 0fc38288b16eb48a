import { type AgentSpec, Role } from "@twokey/core";
import { chainOf } from "@twokey/core/internal";
import { harnessFor, installedClis, whatRuns } from "../../harnesses.ts";
import type { NewRun } from "../run/request.ts";
import { type Check, fromProblem, messageOf, versionOf } from "./check.ts";
import { loginOf } from "./login.ts";

/** The agents that `run` would call, and the other agent CLIs on PATH, whose faults would not stop it. */
export async function checkAgents(cwd: string, run: NewRun | undefined): Promise<Check[]> {
  const given = run?.request.settings;
  const agents = given && { ...given, reviewer: given.reviewer ?? given.worker };
  const chains = agents ? Role.options.map((role) => chainOf(agents, role)) : [];
  const used = new Map(chains.flat().map((spec) => [JSON.stringify(spec), spec]));
  const leaders = new Set(chains.map(([first]) => first?.harness));
  const others = installedClis(cwd).filter((name) => [...used.values()].every(({ harness }) => harness !== name));
  const checks = await Promise.all([
    ...[...used.values()].map(async (spec): Promise<Check> => {
      const { isOnlyLogin, ...check } = await checkAgent(spec, cwd, run?.host.harness ?? harnessFor);
      // A run starts with a fallback that is logged out, but not with one that is missing.
      const status = isOnlyLogin && !leaders.has(spec.harness) ? "warn" : check.status;
      return { ...check, status, name: run?.installed?.length === 0 ? "agent" : check.name };
    }),
    ...others.map(async (harness): Promise<Check> => {
      const { isOnlyLogin: _isOnlyLogin, ...check } = await checkAgent({ harness }, cwd, harnessFor);
      const status = check.status === "fail" ? "warn" : check.status;
      return run ? { ...check, status, detail: `${check.detail}; not chosen` } : { ...check, status };
    }),
  ]);
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()];
}

async function checkAgent(
  spec: AgentSpec,
  cwd: string,
  load: NewRun["host"]["harness"],
): Promise<Check & { isOnlyLogin?: boolean }> {
  const name = spec.harness;
  const diagnose = async () => (await load(spec)).diagnose({ cwd, model: spec.model });
  const problem = await diagnose().catch(messageOf);
  if (problem)
    return { name, status: "fail", ...fromProblem(problem, "correct that, or choose another with --harness") };
  if (whatRuns(name) !== "cli") return { name, status: "ok", detail: "it is set up; no call was made to it" };

  const version = await versionOf(name);
  const { isReady, detail, fix } = await loginOf(name, version !== undefined);
  const status = isReady === undefined || (isReady && !version) ? "warn" : isReady ? "ok" : "fail";
  return {
    name,
    status,
    detail: `${version ?? "it gave no version"}, ${detail}`,
    fix: version ? fix : `see what \`${name} --version\` says`,
    isOnlyLogin: isReady === false,
  };
}
