import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { hashContract } from "../../packages/contract/src/index.ts";
import { verifyReceipt } from "../../packages/verify/src/index.ts";
import { FIX, RIGHT, SCRIPT_PROJECT, WRONG } from "../support/node-project.ts";
import { expectDone, Scenario } from "../support/scenario.ts";
import { codesOf, enter } from "./folder.ts";

const SCRIPT = "sh verify.sh";
const COMMIT = "git add -A; git commit -qm done";
const SHALLOW = 'git clone -q --depth 1 "file://$PWD" ../clone';
/** Written by the first release with receipts, for a run that fixed `SCRIPT_PROJECT`. Never regenerate it. */
const STORED = fs.readFileSync(new URL("fixtures/format-1-receipt.json", import.meta.url), "utf8");

afterEach(() => void vi.unstubAllEnvs());

function check(scenario: Scenario, text: string, { cwd = ".", file = "../receipt.json", ...request } = {}) {
  enter(scenario);
  return verifyReceipt({ cwd: path.resolve(scenario.root, cwd), receipt: { text, file }, ...request });
}

function edited(text: string, edit) {
  const receipt = JSON.parse(text);
  edit(receipt.predicate, receipt);
  return JSON.stringify(receipt);
}

test("a run in a subfolder, from uncommitted work, is checked again in a shallow clone that holds its receipt", async () => {
  const files = { "app/src/double.js": WRONG, "app/old.txt": "committed\n", "README.md": "about\n" };
  const scenario = new Scenario({ files, worker: `${FIX}rm old.txt; mkdir old.txt; echo new > old.txt/new` });
  scenario.write("app/old.txt", Buffer.of(0, 255, 13, 10));
  const own = [{ path: "verify.sh", content: SCRIPT_PROJECT["verify.sh"] }];
  scenario.write(
    "../bar.json",
    JSON.stringify({ goal: "double", checks: [SCRIPT, { kind: "artifact", path: "old.txt/new" }], files: own }),
  );
  scenario.cwd = path.join(scenario.root, "app");
  const { json } = await scenario.twokey("--contract", "../../bar.json", ...scenario.agentFlags, "-d", "--json");
  const { subject, predicate } = JSON.parse(scenario.read(expectDone(json).receiptPath));
  scenario.sh(COMMIT);
  expect(subject[0].digest).toEqual({ gitTree: scenario.sh("git rev-parse HEAD^{tree}") });

  scenario.sh(`cp '${json.receiptPath}' proof.json; ${COMMIT}; ${SHALLOW}; cp proof.json ..; rm -rf ../state`);
  scenario.cwd = path.join(scenario.top, "clone");
  const again = await scenario.twokey("verify", "--receipt", "../proof.json", "--json");
  expect([again.code, again.json.trees]).toEqual([0, { start: predicate.trees.start, judged: predicate.trees.final }]);

  scenario.sh("cd ../clone; echo more >> README.md; touch extra; rm app/old.txt/new");
  const { code, stdout } = await scenario.twokey("verify", "--receipt", "proof.json");
  expect([code, stdout]).toEqual([1, expect.stringContaining("differs in README.md, app/old.txt/new, extra.")]);
});

test("a receipt names the reviewers and what weakened the run, shares nothing private, and is a view of the log", async () => {
  const [token, key] = [randomBytes(12).toString("hex"), `ghp_${randomBytes(18).toString("hex")}`];
  const probe = JSON.stringify({ file: "src/double.js", before: "* 2", after: "* 3", run: SCRIPT });
  const approver = `printf '{"verdict":"accept","probes":[${probe}],"findings":[{"severity":"low","description":"%s"}]}' "saw $PWD/a, $HOME/b and $DEPLOY_TOKEN"`;
  const files = { ...SCRIPT_PROJECT, "keys.js": `use("${key}");\n` };
  const scenario = new Scenario({ files, worker: `${FIX}rm keys.js`, approver, env: { DEPLOY_TOKEN: token } });
  scenario.write("../hidden/hidden.sh", "grep -q 'n \\* 2' src/double.js # the unseen words\n");
  const holdout = ["--holdout", "../hidden", "--holdout-cmd", "sh hidden.sh"];
  const { receiptPath } = expectDone(
    await scenario.run(SCRIPT, "--model", "big", "--approver-models", "big,small", ...holdout),
  );
  const text = scenario.read(receiptPath);
  for (const secret of [token, key, scenario.top, "the unseen words"]) expect(text).not.toContain(secret);
  const { reviews, weaknesses } = JSON.parse(text).predicate;
  expect(reviews[0].votes).toMatchObject(
    ["big", "small"].map((model) => ({ role: "approver", model, verdict: "accept" })),
  );
  expect(codesOf({ notes: weaknesses })).toEqual(expect.arrayContaining(["exit-code-only", "same-model"]));

  fs.rmSync(receiptPath);
  expect((await scenario.twokey("runs", "show")).stdout).toContain(receiptPath);
  expect(scenario.read(receiptPath)).toBe(text);

  scenario.sh(`${COMMIT}; ${SHALLOW}`);
  await expect(check(scenario, text, { cwd: "../clone" })).rejects.toThrow(/earlier content of keys\.js.*--unshallow/);
  const skipping = await check(scenario, text);
  expect([skipping.status, codesOf(skipping)]).toEqual(["PASS", expect.arrayContaining(["holdout-skipped"])]);
  const given = (content: string) => check(scenario, text, { holdout: [{ path: "hidden.sh", content }] });
  await expect(given("true\n")).rejects.toThrow("lack hidden.sh as the run had it");
  const whole = await given(scenario.read("../hidden/hidden.sh"));
  expect([whole.status, codesOf(whole).includes("holdout-skipped")]).toEqual(["PASS", false]);
  const kindsOf = ({ checks }) => checks.map(({ kind }) => kind);
  expect(kindsOf(skipping)).not.toContain("holdout");
  expect(kindsOf(whole)).toEqual(expect.arrayContaining(["holdout", "probe"]));
});

test("a large change is not carried, and a run that is not DONE has no receipt", async () => {
  const scenario = new Scenario({ files: { ...SCRIPT_PROJECT, "data.txt": "row\n".repeat(500_000) } });
  expect((await scenario.attempt(SCRIPT)).receiptPath).toBeNull();
  scenario.play("worker", `${FIX}rm data.txt`);
  const text = scenario.read(expectDone(await scenario.resume("--max-iterations", "2")).receiptPath);
  expect(text.length).toBeLessThan(20_000);
  expect((await check(scenario, text)).status).toBe("PASS");
});

describe("the stored receipt of format 1", () => {
  const fixed = () => new Scenario({ files: { ...SCRIPT_PROJECT, "src/double.js": RIGHT } });

  test("opens as people save it, in a folder with no history", async () => {
    const scenario = new Scenario({ files: { ...SCRIPT_PROJECT, "src/double.js": RIGHT }, git: false });
    scenario.write("receipt.json", Buffer.from(`\uFEFF${STORED.replaceAll("\n", "\r\n")}`, "utf16le"));
    const { code, stdout } = await scenario.twokey("verify", "--receipt", "receipt.json");
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^PASS[\s\S]*sh verify\.sh/)]);
    expect(stdout.match(/by its exit code alone/g)).toHaveLength(1);
  });

  test("holds in a clone that converts line ends", async () => {
    const scenario = fixed();
    scenario.sh("git clone -q -c core.autocrlf=true . ../clone");
    const { status, notes } = await check(scenario, STORED, { cwd: "../clone" });
    expect([status, notes.find(({ code }) => code === "line-ends")?.message]).toEqual([
      "PASS",
      expect.stringContaining("verify.sh"),
    ]);
  });

  test("fails on the right tree when a check no longer passes", async () => {
    const scenario = fixed();
    scenario.write("../bin/grep", "#!/bin/sh\nexit 1\n");
    expect((await check(scenario, STORED)).reason?.code).toBe("red");
  });

  test("without its files falls back to the history", async () => {
    const bare = edited(STORED, (predicate) => Object.assign(predicate, { startFiles: undefined, listing: undefined }));
    const scenario = new Scenario({ files: SCRIPT_PROJECT });
    scenario.sh(`${FIX}${COMMIT}; ${SHALLOW}`);
    expect((await check(scenario, bare)).status).toBe("PASS");
    expect((await check(scenario, bare, { base: "HEAD~" })).status).toBe("PASS");
    await expect(check(scenario, bare, { base: "HEAD" })).rejects.toThrow("its start tree is not here");
    await expect(check(scenario, bare, { cwd: "../clone" })).rejects.toThrow("its start tree is not here");
    scenario.write("extra", "");
    expect((await check(scenario, bare)).reason?.paths).toEqual(["extra"]);
  });

  test.for([
    ["contract", ({ contract }) => Object.assign(contract.checks[0], { run: "true" })],
    ["subject", (_, { subject }) => Object.assign(subject[0].digest, { gitTree: "a".repeat(40) })],
    ["start tree", ({ startFiles }) => Object.assign(startFiles[0], { content: RIGHT })],
    ["start tree", ({ startFiles }) => startFiles.pop()],
  ] as const)("fails with its %s altered", async ([part, edit]) => {
    const { status, reason, checks } = await check(fixed(), edited(STORED, edit));
    expect([status, reason?.message, checks]).toEqual(["FAIL", expect.stringContaining(`altered: its ${part}`), []]);
  });

  const later = (predicate) => {
    predicate.contract.novelty = true;
    predicate.contractHash = hashContract(predicate.contract);
  };
  test.for([
    ["is cut short", STORED.slice(0, 900)],
    ["is empty", "\n"],
    ["is not a twokey receipt", "[]"],
    ["of format 2, and this twokey reads 1; upgrade", STORED.replace("receipt:v1", "receipt:v2")],
    ["contract from a later release", edited(STORED, later)],
    ["is damaged at predicate.contract", edited(STORED, (predicate) => delete predicate.contract)],
    ["is damaged at predicate.folder", edited(STORED, (predicate) => Object.assign(predicate, { folder: "../up" }))],
  ])("says when it %s", async ([message, text]) => {
    await expect(verifyReceipt({ cwd: ".", receipt: { text, file: "r.json" } })).rejects.toThrow(message);
  });
});
