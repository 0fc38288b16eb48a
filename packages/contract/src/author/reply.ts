import { type Contract, UsageError } from "@twokey/core";
import { checksOf } from "@twokey/core/internal";
import { compileContract, heldOutBytes } from "../compile.ts";
import { sourceOf } from "../file.ts";
import { asList, type ContractSource } from "../source.ts";
import { contractIn } from "./json.ts";

/** All that an author may set. Whatever else it writes could only lower the bar or freeze the work, and is dropped. */
const AUTHORS_KEYS = ["checks", "files", "holdout", "holdoutRun", "setup", "build", "criteria", "rubric"] as const;

/**
 * The person's contract with an author's additions, and the bytes of the files that the author held out.
 * Throws a `UsageError` that says what is wrong with the reply.
 */
export function readDraft(reply: string, seed: Contract): { contract: Contract; heldOut: Buffer[] } {
  const written = contractIn(reply);
  const given = AUTHORS_KEYS.filter((key) => written[key] !== "").map((key) => [key, written[key]]);
  // Its shape is checked when it is compiled.
  const { rubric, ...draft }: Partial<ContractSource> = Object.fromEntries(given);
  const own = sourceOf({ ...seed, holdout: undefined });
  const both = <Item>(first: Item | readonly Item[] | undefined, second: Item | readonly Item[] | undefined) => [
    ...asList(first),
    ...asList(second),
  ];
  const holdsOut = !seed.holdout && !seed.inPlace;
  const [gate, ...laterGates] = seed.gates;
  const source: ContractSource = {
    ...own,
    checks: both(own.checks, draft.checks),
    files: both(own.files, draft.files),
    criteria: own.criteria ?? draft.criteria,
    setup: own.setup ?? draft.setup,
    build: own.build ?? draft.build,
    ...(holdsOut && { holdout: draft.holdout, holdoutRun: draft.holdoutRun }),
    // The approver reads an author's rubric. A judge is called only for a person's, which keeps a plain run at three calls.
    gates: gate && [
      { ...gate, rubric: [gate.rubric, ...asList(rubric)].filter(Boolean).join("\n") || undefined },
      ...laterGates,
    ],
  };
  const contract = compileContract(source);
  if (checksOf(contract, "custom").length > checksOf(seed, "custom").length)
    throw new UsageError("an author cannot add a custom check; write a command instead");
  return {
    contract: { ...contract, holdout: seed.holdout ?? contract.holdout, job: seed.job },
    heldOut: heldOutBytes(source),
  };
}
