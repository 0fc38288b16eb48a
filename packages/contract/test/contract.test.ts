import { describe, expect, test } from "vitest";
import { Contract, UsageError } from "../../core/src/index.ts";
import { compileContract, hashContract } from "../src/index.ts";

const SOURCE = {
  goal: "make the parser handle empty input\nand say so in the docs",
  checks: ["npm test", "npm run lint"],
  setup: "npm ci",
  protect: ["fixtures", "golden/**"],
  env: ["API_TOKEN", "DB_PASSWORD"],
};

const hashOf = (changes = {}) => hashContract(compileContract({ ...SOURCE, ...changes }));

describe("the hash", () => {
  test("is the SHA-256 of the canonical JSON, and is pinned because logs hold it", () => {
    const contract = compileContract({ goal: "make the parser handle empty input", checks: ["npm test"] });
    expect(hashContract(contract)).toBe("2660990586e9c7161f79bb2e6803e2d7d8f29a64c595dec9c10bf227858c1cab");
  });

  test.each([
    ["a byte order mark and Windows line ends", { goal: `\uFEFF${SOURCE.goal.replace("\n", "\r\n")}\r\n` }],
    ["spaces around a command", { checks: [" npm test\n", "npm run lint"], setup: "npm ci " }],
    ["a repeated check", { checks: ["npm test", "npm run lint", "npm test"] }],
    ["the order of globs and variables", { protect: ["golden/**", "fixtures"], env: ["DB_PASSWORD", "API_TOKEN"] }],
    ["other spellings of a path", { protect: ["./fixtures/", ".//fixtures//", "././golden/**"] }],
    ["defaults that are spelt out", { unprotect: [], inPlace: false, build: undefined }],
  ])("is not changed by %s", (_spelling, changes) => {
    expect(hashOf(changes)).toBe(hashOf());
  });

  test("survives a trip through JSON, with the keys in any order", () => {
    const stored = Contract.parse(JSON.parse(JSON.stringify(compileContract(SOURCE))));
    expect(hashContract(Object.fromEntries(Object.entries(stored).reverse()))).toBe(hashOf());
  });

  test("is changed by every field of a contract", () => {
    const contract = compileContract(SOURCE);
    const others = {
      version: 2,
      goal: "another goal",
      checks: contract.checks.toReversed(),
      setup: undefined,
      build: "npm run build",
      protect: [],
      unprotect: ["fixtures"],
      env: [],
      vars: { STAGE: "test" },
      inPlace: true,
      gates: [{ name: "security" }],
      files: [{ path: "a", content: "" }],
      holdout: { files: [] },
      rubric: "general",
      criteria: [],
      waive: [],
      probePolicy: { append: false },
      review: "rigorous",
      quorum: 3,
      adversarial: true,
      repeat: 5,
      knownFailures: ["needs the printer"],
      requireEvidence: true,
      job: { mode: "leaf" },
    };
    const hashes = Object.entries(others).map(([key, value]) => hashContract({ ...contract, [key]: value }));
    expect(Object.keys(others)).toEqual(Object.keys(Contract.shape));
    expect(new Set([hashContract(contract), ...hashes]).size).toBe(hashes.length + 1);
  });

  test("exists for a goal that was cut in the middle of an emoji", () => {
    expect(hashOf({ goal: "ship it 🚀".slice(0, -1) })).toBe(hashOf({ goal: "ship it \uFFFD" }));
  });
});

test("every part of the source reaches the contract, with checks in their order and one gate", () => {
  expect(compileContract({ ...SOURCE, build: "make", unprotect: ["test/old/**"], inPlace: true })).toEqual({
    ...SOURCE,
    version: 1,
    checks: SOURCE.checks.map((run) => ({ kind: "command", run })),
    build: "make",
    unprotect: ["test/old/**"],
    inPlace: true,
    gates: [{ name: "review" }],
  });
});

test.each([
  [{ goal: " \r\n" }, "the goal is empty"],
  [{ goal: undefined }, "the goal is empty"],
  [{ checks: [] }, "a contract needs a check"],
  [{ checks: 7 }, "checks cannot be 7"],
  [{ checks: ["npm test", " "] }, "a check is an empty command"],
  [{ checks: ["npm\0test"] }, "a check holds a NUL character"],
  [{ setup: "" }, "the setup is an empty command"],
  [{ build: "\n" }, "the build is an empty command"],
  [{ protect: [""] }, "a glob is empty"],
  [{ unprotect: ["/etc/**"] }, 'the glob "/etc/**" is absolute'],
  [{ protects: ["fixtures"] }, 'did you mean "protect"?'],
  [{ env: ["API_TOKEN=hunter2"] }, '"API_TOKEN=..." is not a variable\'s name'],
])("%o is a usage error: %s", (changes, message) => {
  const compile = () => compileContract({ ...SOURCE, ...changes });
  expect(compile).toThrow(UsageError);
  expect(compile).toThrow(message);
});
