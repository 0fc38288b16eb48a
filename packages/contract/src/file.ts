import { type Contract, UsageError } from "@twokey/core";
import { Document, isScalar, visit } from "yaml";
import { compileContract } from "./compile.ts";
import { isRecord, parseSource, SourceFault } from "./faults.ts";
import { asList, ContractSource } from "./source.ts";
import { isVerificationSet, readVerificationSet } from "./verification-set.ts";
import { isEmpty, readYaml, valueIn } from "./yaml/read.ts";

const VERSION = 1;
const MOST_CHECKS = 5000;
const NUMBERS = ["min", "max", "quorum", "repeat", "version"];
const SWITCHES = ["inPlace", "adversarial", "requireEvidence", "append", "executable"];
const KEYWORDS = ["kind", "review", "inconclusive", "tripwire"];

/** Reads a contract as people save it, as YAML or JSON. Whatever is wrong with it is named with its file and line. */
export function readContractText(text: string, file: string): ContractSource {
  return readYaml(text, file, (document) => {
    if (isEmpty(document))
      throw new UsageError(`${file} is empty; a contract needs at least a line such as "checks: npm test"`);
    typeValues(document);
    const given = valueIn(document);
    // A newer contract may have keys that are unknown here, so its version is looked at first.
    if (isRecord(given) && typeof given.version === "number" && given.version > VERSION)
      throw new SourceFault(
        ["version"],
        `the contract is of version ${given.version}, and this twokey reads version ${VERSION}; upgrade twokey`,
      );
    const count = isRecord(given) ? asList(given.checks).length : 0;
    if (count > MOST_CHECKS)
      throw new SourceFault(
        ["checks"],
        `it has ${count} checks, and the limit is ${MOST_CHECKS}; join some in a script`,
      );
    const source = isVerificationSet(given)
      ? readVerificationSet(given)
      : parseSource(ContractSource, given, "contract");
    compileContract({ goal: "not given yet", ...source });
    return source;
  });
}

/** A contract as a file that reads back to the same hash. `heldOut` has the bytes of its held-out files, in order. */
export function contractText(contract: Contract, heldOut: readonly Buffer[] = []): string {
  const { version, goal, criteria, setup, build, ...rest } = sourceOf(contract, heldOut);
  return new Document({ version, goal, criteria, setup, build, ...rest }).toString({ lineWidth: 0 });
}

/** The shortest source that compiles to `contract`. */
export function sourceOf(contract: Contract, heldOut: readonly Buffer[] = []): ContractSource {
  const { checks, protect, unprotect, env, inPlace, gates, holdout, job: _job, ...rest } = contract;
  const unlessEmpty = (items: string[]) => (items.length > 0 ? items : undefined);
  return {
    checks: checks.map((check) => (check.kind === "command" ? { run: check.run, covers: check.covers } : check)),
    protect: unlessEmpty(protect),
    unprotect: unlessEmpty(unprotect),
    env: unlessEmpty(env),
    inPlace: inPlace || undefined,
    gates: gates.some(({ name, rubric }) => name !== "review" || rubric) ? gates : undefined,
    ...rest,
    holdout: holdout?.files.map(({ path, executable }, index) => ({
      path,
      executable,
      ...contentOf(heldOut[index] ?? Buffer.alloc(0)),
    })),
    holdoutRun: holdout?.run,
  };
}

/** Bytes as a contract holds them: as text if they survive that, and otherwise encoded. */
export function contentOf(bytes: Buffer): { content: string; encoding?: "base64" } {
  const text = bytes.toString();
  const isPlain = Buffer.from(text).equals(bytes) && !/[\r\0\uFEFF]/.test(text);
  return isPlain ? { content: text } : { content: bytes.toString("base64"), encoding: "base64" };
}

function typeValues(document: Document): void {
  visit(document, {
    Pair(_, pair) {
      const [key, { value }] = [String(pair.key), pair];
      const text = isScalar(value) ? String(value.value).trim().toLowerCase() : undefined;
      const isBlank = value === null || (isScalar(value) && value.type === "PLAIN" && /^(?:|~|null)$/.test(text ?? ""));
      // `after: null` is code, and an empty `after` deletes.
      if (isBlank && key !== "after" && key !== "before" && key !== "content") return visit.REMOVE;
      if (!isScalar(value) || text === undefined) return undefined;
      if (NUMBERS.includes(key) && /^[+-]?(?:\d[\d_]*(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/.test(text))
        value.value = Number(text.replaceAll("_", ""));
      if (SWITCHES.includes(key) && /^(?:true|yes|on|false|no|off)$/.test(text))
        value.value = /^(?:true|yes|on)$/.test(text);
      if (KEYWORDS.includes(key)) value.value = text;
      return undefined;
    },
  });
}
