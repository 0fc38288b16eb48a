import { createHash } from "node:crypto";
import { type Check, Contract } from "@twokey/core";
import { DEFAULT_PROBE_POLICY, STAGE_NAMES } from "@twokey/core/internal";
import { compileChecks } from "./checks.ts";
import { parseSource, SourceFault } from "./faults.ts";
import { asList, ContractSource } from "./source.ts";
import { command, filled, glob, innerPath, plainText, variableName, withPlainLines } from "./values.ts";

const DEFAULT_GATE = "review";

/**
 * Brings a contract to its one canonical form, so that its hash follows its meaning and not its spelling. A `seed`
 * is what an author starts from, and needs no check.
 */
export function compileContract(given: ContractSource, { isSeed = false } = {}): Contract {
  const source = parseSource(ContractSource, given, "contract");
  const goal = plainText(source.goal ?? "");
  if (goal === "") throw new SourceFault(["goal"], "the goal is empty; say what should be true when the work is done");
  const criteria = compileCriteria(source);
  const checks = compileChecks(
    source,
    criteria.map(({ id }) => id),
  );
  if (checks.length === 0 && !isSeed)
    throw new SourceFault(["checks"], "a contract needs a check; give a command that must exit 0");
  const each = <Result>(
    key: "protect" | "unprotect" | "env" | "knownFailures",
    read: (text: string, keys: PropertyKey[]) => Result,
  ) => [...new Set(asList(source[key]).map((text, index) => read(text, [key, index])))].sort();
  const vars = Object.entries(source.vars ?? {}).map(([name, value]) => [variableName(name, ["vars", name]), value]);
  const policy = { ...DEFAULT_PROBE_POLICY, ...source.probePolicy };
  const isUsualPolicy =
    policy.append === DEFAULT_PROBE_POLICY.append && policy.inconclusive === DEFAULT_PROBE_POLICY.inconclusive;
  const files = asList(source.files).map(({ path, content }, index) => ({
    path: innerPath(path, ["files", index, "path"]),
    content: withPlainLines(content),
  }));

  return Contract.parse({
    version: 1,
    goal,
    checks,
    setup: source.setup === undefined ? undefined : command(source.setup, ["setup"], "the setup"),
    build: source.build === undefined ? undefined : command(source.build, ["build"], "the build"),
    protect: each("protect", glob),
    unprotect: each("unprotect", glob),
    env: each("env", variableName),
    vars: vars.length > 0 ? Object.fromEntries(vars) : undefined,
    inPlace: source.inPlace ?? false,
    gates: compileGates(source),
    files: unlessEmpty(byPath(files, "files")),
    holdout: compileHoldout(source, isSeed ? undefined : checks),
    rubric: source.rubric === undefined ? undefined : filled(source.rubric, ["rubric"], "the rubric"),
    criteria: unlessEmpty(criteria),
    waive: unlessEmpty(compileWaivers(source)),
    probePolicy: isUsualPolicy ? undefined : policy,
    review: source.review === "normal" ? undefined : source.review,
    quorum: source.quorum === 1 ? undefined : source.quorum,
    adversarial: source.adversarial || undefined,
    repeat: source.repeat,
    knownFailures: unlessEmpty(each("knownFailures", (text, keys) => filled(text, keys, "a known failure"))),
    requireEvidence: source.requireEvidence || undefined,
  });
}

/** The bytes of each held-out file. A contract holds only their ids, so that its text can be shown and logged. */
export function heldOutBytes({ holdout }: ContractSource): Buffer[] {
  return asList(holdout).map(({ content, encoding }) =>
    encoding ? Buffer.from(content, encoding) : Buffer.from(withPlainLines(content)),
  );
}

function compileHoldout(source: ContractSource, checks: readonly Check[] | undefined): Contract["holdout"] {
  const bytes = heldOutBytes(source);
  const files = asList(source.holdout).map(({ path, executable }, index) => ({
    path: innerPath(path, ["holdout", index, "path"]),
    id: blobId(bytes[index] ?? Buffer.alloc(0)),
    executable: executable || undefined,
  }));
  const run = source.holdoutRun === undefined ? undefined : command(source.holdoutRun, ["holdoutRun"], "holdoutRun");
  if (files.length === 0) {
    if (run === undefined) return undefined;
    throw new SourceFault(
      ["holdoutRun"],
      "there are no held-out files for holdoutRun to run; add them, or leave it out",
    );
  }
  if (source.inPlace)
    throw new SourceFault(
      ["holdout"],
      "held-out files would be seen in the worker's own folder; drop them, or do not verify in place",
    );
  if (run === undefined && checks?.every(({ kind }) => kind !== "command")) {
    throw new SourceFault(["holdout"], "no command would run the held-out files; add a command check, or holdoutRun");
  }
  return { files: byPath(files, "holdout"), run };
}

function compileCriteria({ criteria }: ContractSource): { id: string; text: string }[] {
  const compiled = asList(criteria).map((given, index) => {
    const { id = `C${index + 1}`, text } = typeof given === "string" ? { id: undefined, text: given } : given;
    return {
      id: filled(id, ["criteria", index, "id"], "a criterion's id"),
      text: filled(text, ["criteria", index], "a criterion"),
    };
  });
  return distinct(compiled, "criteria", ({ id }) => id);
}

function compileGates({ gates }: ContractSource): Contract["gates"] {
  const compiled = asList(gates).map((given, index) => {
    const gate = typeof given === "string" ? { name: given, rubric: undefined } : given;
    const name = filled(gate.name, ["gates", index], "a gate's name");
    if (STAGE_NAMES.includes(name))
      throw new SourceFault(
        ["gates", index],
        `"${name}" is the name of one of twokey's own reviews; give the gate another`,
      );
    return {
      name,
      rubric:
        gate.rubric === undefined ? undefined : filled(gate.rubric, ["gates", index, "rubric"], "a gate's rubric"),
    };
  });
  return compiled.length > 0 ? distinct(compiled, "gates", ({ name }) => name) : [{ name: DEFAULT_GATE }];
}

function compileWaivers({ waive }: ContractSource): NonNullable<Contract["waive"]> {
  const waivers = asList(waive).map((given, index) => {
    const { tripwire, path } = typeof given === "string" ? { tripwire: given, path: undefined } : given;
    return { tripwire, path: path === undefined ? undefined : glob(path, ["waive", index, "path"]) };
  });
  const byText = new Map(waivers.map((waiver) => [`${waiver.tripwire} ${waiver.path ?? ""}`, waiver]));
  return [...byText.keys()].sort().flatMap((text) => byText.get(text) ?? []);
}

function byPath<File extends { path: string }>(files: readonly File[], key: string): File[] {
  // In this order, what lies inside a path comes straight after it.
  const folders = files.map(({ path }) => `${path}/`).sort();
  const inner = folders.find((folder, index) => {
    const above = folders[index - 1];
    return above !== undefined && above !== folder && folder.startsWith(above);
  });
  const nested = files.findIndex(({ path }) => `${path}/` === inner);
  if (nested !== -1)
    throw new SourceFault([key, nested, "path"], `${files[nested]?.path} lies inside another of the files; rename one`);
  return distinct(files, key, ({ path }) => path).toSorted((a, b) => (a.path < b.path ? -1 : 1));
}

function distinct<Item>(items: readonly Item[], key: string, nameOf: (item: Item) => string): Item[] {
  const names = items.map(nameOf);
  const seen = new Set<string>();
  const repeat = names.findIndex((name) => seen.size === seen.add(name).size);
  if (repeat !== -1) throw new SourceFault([key, repeat], `${key} has "${names[repeat]}" twice; rename or remove one`);
  return [...items];
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** The id that git gives these bytes. */
function blobId(bytes: Buffer): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}
