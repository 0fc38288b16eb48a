import path from "node:path";
import { asList } from "@twokey/contract/internal";
import { counted, describeCaveat, describeRung, protectedLines } from "@twokey/core/internal";
import { type Survey, surveyChecks } from "@twokey/verify/internal";
import { testCommand } from "../../test-command.ts";
import type { NewRun } from "../run/request.ts";
import type { Check } from "./check.ts";

/** Runs the project's checks in a clean room, and says what a run could know of them. */
export async function checkProject(cwd: string, { request }: NewRun): Promise<Check[]> {
  const given = asList(request.contract.checks);
  const checks = given.length > 0 ? given : asList(testCommand(cwd));
  if (checks.length === 0)
    return [{ name: "checks", status: "fail", detail: "no test command was found", fix: "name one with --verify-cmd" }];
  const { sandbox, verifyTimeoutMs: timeoutMs } = request.settings;
  const contract = { ...request.contract, checks };
  const { preview, rungs, caveats, logFolder } = await surveyChecks({
    cwd,
    contract,
    sandbox: sandbox ?? undefined,
    timeoutMs,
  });
  const guarded = protectedLines({ ...preview, contract: { protect: asList(contract.protect) } });
  const failedSetup = caveats.find(({ code }) => code === "inferred-setup-failed");
  const fix = `read why in ${path.join(logFolder, "1-setup.log")}, or give a --setup-cmd`;
  return [
    ...(failedSetup ? [{ name: "setup", status: "warn", detail: describeCaveat(failedSetup), fix } as const] : []),
    ...rungs.map(checkOf),
    { name: "protected", status: preview.hasTests ? "ok" : "warn", detail: guarded.join("; ") },
    ...caveats
      .filter((caveat) => caveat !== failedSetup)
      .map((caveat): Check => ({ name: "beware", status: "warn", detail: describeCaveat(caveat) })),
  ];
}

/** Red tests are no fault here: mending them may be the goal. */
function checkOf(rung: Survey["rungs"][number]): Check {
  const { kind, status, tests, named, logPath } = rung;
  const total = tests ? tests.passed + tests.failed + tests.skipped : 0;
  const known =
    named === undefined
      ? ""
      : `; ${named < total ? `${named} of ` : ""}${counted(Math.max(named, total), "test")} known by name${named < total ? ", so the others are only counted" : ""}`;
  const cannotRun = status === "error" || (status === "fail" && kind === "setup");
  return {
    name: kind === "command" ? "check" : kind,
    status: cannotRun
      ? "fail"
      : status === "fail" || (named !== undefined && (named === 0 || named < total))
        ? "warn"
        : "ok",
    detail: `${describeRung(rung)}${cannotRun ? "" : known}`,
    fix: status === "pass" || !logPath ? undefined : `if it passes in your own shell, read ${logPath}`,
  };
}
