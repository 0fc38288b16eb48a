import { counted } from "@twokey/core/internal";
import { oneLine } from "@twokey/runs/internal";
import { Secrets } from "@twokey/workspace/internal";
import { configFiles } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { field, type Palette, paletteFor, wrapped } from "../../terminal/text.ts";
import { type NewRun, newRun } from "../run/request.ts";
import { checkAgents } from "./agents.ts";
import { type Check, fromProblem, messageOf } from "./check.ts";
import { checkGit, checkNode, checkProcesses, checkState } from "./machine.ts";
import { checkProject } from "./project.ts";
import { checkSandbox } from "./sandbox.ts";

/** Says whether a run with these flags could work here, and how to fix what is wrong. It calls no model. */
export async function doctor(flags: Options): Promise<number> {
  const cwd = process.cwd();
  const [git, { config, run }] = await Promise.all([checkGit(), checkConfig(cwd, flags)]);
  const sandbox = await checkSandbox(run?.request.settings.sandbox);
  const found = [checkNode(), git, ...(await checkAgents(cwd, run)), sandbox, checkState(cwd), config];
  const project = run && (flags.checks || flags["verify-cmd"]) ? await checkProject(cwd, run) : [];
  const { redact } = Secrets.ofEnv();
  const checks = [...found, ...checkProcesses(), ...project].map((check) => ({
    ...check,
    detail: redact(check.detail),
    fix: check.fix && redact(check.fix),
  }));
  const failed = checks.filter(({ status }) => status === "fail").length;

  const palette = paletteFor(process.stdout);
  const verdict =
    failed === 0 ? "Nothing was found that would stop a run." : `${counted(failed, "fault")} would stop a run.`;
  if (flags.json) printJson({ ok: failed === 0, checks });
  else
    printLines(process.stdout, [...checks.flatMap((one) => linesOf(one, palette)), "", ...wrapped(verdict, palette)]);
  return failed === 0 ? 0 : 1;
}

/** It is read as a run reads it, with the files that it names. */
async function checkConfig(cwd: string, flags: Options): Promise<{ config: Check; run?: NewRun }> {
  const files = new Set<string>();
  try {
    for (const { file } of await configFiles(cwd)) files.add(file);
    const run = await newRun({ ...flags, goal: "check the set-up" }, undefined);
    return {
      run,
      config: { name: "config", status: "ok", detail: [...files].join(", ") || "none, so the defaults apply" },
    };
  } catch (error) {
    return { config: { name: "config", status: "fail", ...fromProblem(messageOf(error), "correct the file") } };
  }
}

function linesOf({ name, status, detail, fix }: Check, palette: Palette): string[] {
  const mark = { ok: palette.green("✓"), info: palette.dim("·"), warn: palette.yellow("!"), fail: palette.red("✗") };
  const lines = [`${mark[status]} ${oneLine(detail)}`, ...(fix ? [`  Fix: ${oneLine(fix)}`] : [])];
  return field(`${oneLine(name)} `, lines, palette);
}
