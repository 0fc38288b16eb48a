import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../src/index.ts";
import { contractOutline, sealOutline } from "../src/views/contract-outline.ts";
import { taskSpec } from "./facts.ts";

const holdout = { files: [{ path: "test/secret.test.js", id: "0".repeat(40) }], run: "node test/hidden.js" };
const contract = { ...taskSpec("main").contract, holdout };

test("Seal says what confines the worker, to every front end", () => {
  const guarded = { chosen: [], script: [], test: [], runner: [], manifest: [], "inline-tests": [] };
  const preview = { contract, protected: guarded, objections: [], awaited: [], unprotectedInline: [], idleGlobs: [] };
  const { facts } = sealOutline(preview, { ...DEFAULT_SETTINGS, sandbox: { kind: "bwrap" } });
  expect(facts.find(({ label }) => label === "Sandbox").lines[0].text).toBe("bwrap; checks have no network");
});

test.for([
  [undefined, false, false],
  ["command", true, false],
  ["command-and-names", true, true],
])("with heldOut %s, the command is shown: %s, and the names: %s", ([heldOut, hasCommand, hasNames]) => {
  const text = JSON.stringify(contractOutline(contract, "", { heldOut }));
  expect([text.includes("hidden.js"), text.includes("secret.test.js")]).toEqual([hasCommand, hasNames]);
});
