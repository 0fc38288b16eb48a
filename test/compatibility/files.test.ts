import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parseConfig } from "../../apps/cli/src/options/config.ts";
import { parseCostTable } from "../../apps/cli/src/options/cost-table.ts";
import * as formats from "../../packages/contract/src/index.ts";
import { UsageError } from "../../packages/core/src/index.ts";
import { scratchFolder } from "../../packages/engine/test/project.ts";
import { chained, eventsIn, plantLog, textOf } from "../../packages/engine/test/stored-logs.ts";
import { sessionsOf, showRun } from "../../packages/runs/src/index.ts";
import { readLog } from "../../packages/runs/src/log/read-log.ts";
import { Expectations } from "../../packages/verify/src/expectations.ts";
import { parseReceipt } from "../../packages/verify/src/receipt/format.ts";
import { Store } from "../../packages/workspace/src/index.ts";
import { FIXTURES } from "./stored-run.ts";

const read = (name: string) => fs.readFileSync(path.join(FIXTURES, name), "utf8");
const named = (ending: string) => fs.readdirSync(FIXTURES).filter((name) => name.endsWith(ending));
const EVENTS = eventsIn(path.join(FIXTURES, "plan-1-finished.jsonl"));
const QUERY = { id: "aaaa", cwd: "/" };

// A hash is what Seal froze. If one of these changes, every stored run and receipt of that file stops matching it.
test("a contract of version 1 has the hash that it always had", () => {
  const contract = formats.compileContract(formats.readContractText(read("contract-1.yml"), "contract-1.yml"));
  expect(formats.hashContract(contract)).toBe("3d36e36b6096886f6d6b0cb771d0ab3701bede701b6f43e317e3888ab16c8dd1");
});

test("a plan of version 1 has the hash that it always had", () => {
  const plan = formats.compilePlan(formats.readPlanText(read("plan-1.yml"), "plan-1.yml"));
  expect(formats.hashPlan(plan)).toBe("092d51da493c126c6f0bce5721b308df9202bfb1c6569bb321b571cb3bea17f5");
});

test.each(named("-receipt.json"))("%s opens, and its contract matches its hash", (name) => {
  const { contract, contractHash } = parseReceipt(read(name), name).predicate;
  expect(formats.hashContract(contract)).toBe(contractHash);
});

test.each(named(".jsonl"))("%s opens", (name) => {
  expect(readLog(path.join(FIXTURES, name)).state.status === "done").toBe(!name.includes("unfinished"));
});

const LATER = "version: 2\nsomething: [new]\n";

test.each([
  ["contract", formats.readContractText, LATER],
  ["plan", formats.readPlanText, LATER],
  ["config", parseConfig, LATER],
  ["cost table", parseCostTable, LATER],
  ["verification set", formats.readContractText, '{ "format": "orchestrator-workflow-verification-set/v2" }'],
  ["receipt", parseReceipt, '{ "predicateType": "urn:twokey:receipt:v2" }'],
])("a %s of a later version is refused by name", (_format, parse, text) => {
  expect(() => parse(text, "the-file")).toThrow(UsageError);
  expect(() => parse(text, "the-file")).toThrow(/^the-file.*2.*upgrade twokey$/);
});

const later = (format: string) =>
  JSON.parse(JSON.stringify(EVENTS, (key, value) => (key === format ? { version: 2 } : value)));

test.each([
  ["an event of a new type", [EVENTS[0], { type: "run.praised", at: 0 }], 'the event "run.praised"'],
  ["a later contract", later("contract"), "a contract of version 2"],
  ["a later plan", later("plan"), "a plan of version 2"],
])("a log with %s asks for an upgrade, and is not called damaged", async (_news, events, what) => {
  const home = scratchFolder();
  const logPath = plantLog(home, "aaaaaaaaaa", textOf(chained(events)));
  const error = await showRun(QUERY, { home }).catch((error) => error);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain(`${logPath} has ${what}, which this twokey does not know; upgrade twokey`);
});

test("a record in the store, of a later version, is refused by name", async () => {
  const store = await Store.create(path.join(scratchFolder(), "store.git"));
  const id = await store.putRecord({ version: 2 });
  await expect(store.getRecord(id, Expectations)).rejects.toThrow(new RegExp(`${id}.*version 2.*upgrade twokey`));
});

test("a transcript of a later version is refused by name, and its call is still listed", () => {
  const home = scratchFolder();
  const output = path.join(plantLog(home, "aaaaaaaaaa", textOf(chained(EVENTS))), "../output");
  fs.mkdirSync(output);
  fs.writeFileSync(path.join(output, "001-worker.events.jsonl"), '{"v":2}\n');
  const { calls, read } = sessionsOf(QUERY, { home });
  expect(() => read(calls[0].id)).toThrow(/001-worker.events.jsonl is of version 2.*upgrade twokey/);
});
