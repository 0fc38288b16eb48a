import { type ContractSource, readContractText } from "@twokey/contract";
import { layOver, readHoldout, requireUnseen } from "@twokey/contract/internal";
import type { Options } from "../../options/parse.ts";
import { readTextFile } from "../../options/text-file.ts";

/**
 * The contract that these layers of options ask for, the later over the earlier. A contract file is the whole bar
 * as far as the layers below it go. `root` is the top of what the worker can see.
 */
export async function contractFrom(
  allLayers: readonly Options[],
  root: string,
  read = readContractFile,
): Promise<ContractSource> {
  const layers = allLayers.slice(
    Math.max(
      0,
      allLayers.findLastIndex((layer) => layer.contract !== undefined),
    ),
  );
  const options: Options = Object.assign({}, ...layers);
  const file = options.contract === undefined ? undefined : await read(options.contract);
  if (options.contract !== undefined && file?.holdout) requireUnseen(options.contract, root, "has held-out files and");
  const added = (name: "protect" | "unprotect" | "pass-env" | "known-failure") =>
    layers.flatMap((layer) => layer[name] ?? []);
  const smoke = (options.smoke ?? []).map((run) => ({ kind: "smoke" as const, run }));
  const given = {
    setup: options["setup-cmd"],
    build: options["build-cmd"],
    inPlace: options["verify-in-place"],
    repeat: options.repeat,
    requireEvidence: options["require-evidence"],
    rubric: options.rubric,
    holdout: options.holdout === undefined ? undefined : readHoldout(options.holdout, root),
    holdoutRun: options["holdout-cmd"],
    review: options.review,
    adversarial: options.adversarial,
    quorum: options["approver-quorum"],
    checks: [...(options["verify-cmd"] ?? []), ...smoke],
    protect: added("protect"),
    unprotect: added("unprotect"),
    knownFailures: added("known-failure"),
    env: added("pass-env"),
  };
  return layOver(file, given, allLayers.findLast((layer) => layer["approver-models"])?.["approver-models"]?.length);
}

export async function readContractFile(file: string): Promise<ContractSource> {
  return readContractText(await readTextFile(file), file);
}
