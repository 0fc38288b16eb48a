import { compileContract, hashContract } from "@twokey/contract";
import { UsageError } from "@twokey/core";
import { coverageOf } from "@twokey/core/internal";
import type { Options } from "../../options/parse.ts";
import { contractLines } from "../../terminal/outline.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { field, paletteFor } from "../../terminal/text.ts";
import { readContractFile } from "../run/bar.ts";

export async function showContract({ json }: Options, file: string | undefined): Promise<number> {
  if (file === undefined) throw new UsageError("there is no contract to show; write `twokey contract show FILE`");
  const source = await readContractFile(file);
  const compiled = compileContract({ goal: "not given", ...source });
  const contract = source.goal === undefined ? { ...compiled, goal: "" } : compiled;
  const contractHash = hashContract(contract);
  if (json) printJson({ contractHash, contract, criteria: coverageOf(contract) });
  else {
    const palette = paletteFor(process.stdout);
    const note =
      source.goal === undefined ? [palette.dim("(it has no goal; a run adds its own, and so has another hash)")] : [];
    const globs = field("Protected", contract.protect.length > 0 ? [contract.protect.join(", ")] : [], palette);
    printLines(process.stdout, [
      ...contractLines(contract, palette),
      ...globs,
      ...field("Hash", [contractHash, ...note], palette),
    ]);
  }
  return 0;
}
