import { type CompiledWave, compileWave, hasOwnCheck, readWave, withBar } from "@twokey/wave";
import type { Options } from "../../options/parse.ts";
import { readTextFile } from "../../options/text-file.ts";
import { loadConfig } from "../../trust/load-config.ts";
import { type NewRun, newRun } from "../run/request.ts";
import { agentsOf, type WaveProject } from "./project.ts";

export interface WaveRun extends NewRun {
  wave: CompiledWave;
}

/** The run of one wave file, as the config files and the flags describe it. */
export async function prepareWave(file: string, flags: Options, project: WaveProject): Promise<WaveRun> {
  const document = readWave(await readTextFile(file), file);
  const made = await newRun(flags, undefined, { goal: document.title, defaults: { mode: "batch" } });
  const layers = [...(await loadConfig(project.cwd)), flags];
  const wave = await compileWave(document, {
    ...project,
    ...agentsOf(made),
    context7Command: layers.findLast((layer) => layer["context7-cmd"] !== undefined)?.["context7-cmd"],
    isDryRun: flags["dry-run"] === true,
  });
  const { contract, generate } = made.request;
  const request = {
    ...made.request,
    contract: withBar(contract, wave.bar),
    generate: generate || !hasOwnCheck(contract),
    compiledPlan: wave.plan,
  };
  return { ...made, request, wave };
}
