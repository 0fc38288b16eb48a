import fs from "node:fs";
import path from "node:path";
import { parseConfig } from "../../apps/cli/src/options/config.ts";
import { parseCostTable } from "../../apps/cli/src/options/cost-table.ts";
import { readDraft } from "../../packages/contract/src/author/reply.ts";
import { readContractText, readPlanText } from "../../packages/contract/src/index.ts";
import { readPlanReply } from "../../packages/contract/src/planner/reply.ts";
import { UsageError } from "../../packages/core/src/index.ts";
import { mainOf } from "../../packages/core/src/reducer/reducer.ts";
import { repeatsOf } from "../../packages/core/src/schema/goal.ts";
import { maskVolatile } from "../../packages/core/src/text/mask-volatile.ts";
import { readJUnit, readOutput } from "../../packages/ecosystems/src/index.ts";
import { RECORDINGS, recording } from "../../packages/ecosystems/test/reports/recordings.ts";
import { blockedReason, probesIn } from "../../packages/engine/src/prompts/worker-reply.ts";
import { claudeDecoder } from "../../packages/harness-claude/src/decoder.ts";
import { codexDecoder } from "../../packages/harness-codex/src/decoder.ts";
import { droidDecoder } from "../../packages/harness-droid/src/decoder.ts";
import { geminiDecoder } from "../../packages/harness-gemini/src/decoder.ts";
import { failureOf } from "../../packages/harness-kit/src/index.ts";
import { opencodeDecoder } from "../../packages/harness-opencode/src/decoder.ts";
import { piDecoder } from "../../packages/harness-pi/src/decoder.ts";
import { readLog } from "../../packages/runs/src/log/read-log.ts";
import { loadCatalogue } from "../../packages/spawn/src/index.ts";
import { readInvocation } from "../../packages/spawn/src/invocation.ts";
import { expand } from "../../packages/spawn/src/template/expand.ts";
import { readAllowances } from "../../packages/verify/src/index.ts";
import { parseReceipt } from "../../packages/verify/src/receipt/format.ts";
import { readReply } from "../../packages/verify/src/review/reply.ts";
import { withoutPasses } from "../../packages/verify/src/run/failures.ts";
import { keepsAssertions } from "../../packages/verify/src/test-source/edited-file.ts";
import { withFailingTests } from "../../packages/verify/src/test-source/sabotage.ts";
import { TestSource } from "../../packages/verify/src/test-source/test-source.ts";
import { parseShell } from "../../packages/verify/src/trace/shell.ts";
import { readCatalog } from "../../packages/wave/src/file/compile/catalog.ts";
import { readDelegation, readOutbox, readWave } from "../../packages/wave/src/index.ts";
import * as samples from "./samples.ts";

export interface Parser {
  parse(text: string): unknown;
  /** Good input, for the fuzzer to spoil. */
  samples: readonly string[];
  /** Whether it may refuse with a `UsageError`. No parser may throw anything else. */
  refuses?: true;
}

const ROOT = path.resolve(import.meta.dirname, "../..");
const read = (file: string) => fs.readFileSync(path.join(ROOT, file), "utf8");
const { state } = readLog(path.join(ROOT, "packages/engine/test/fixtures/format-1-unfinished.jsonl"));
const CATALOGUE = loadCatalogue([{ name: "page", task: samples.TEMPLATE, params: samples.PARAMS }]);

const DECODERS = {
  claude: claudeDecoder,
  codex: codexDecoder,
  droid: droidDecoder,
  gemini: geminiDecoder,
  opencode: opencodeDecoder,
  pi: piDecoder,
};

export const PARSERS: Record<string, Parser> = {
  contract: { parse: (text) => readContractText(text, "c.yml"), samples: samples.CONTRACTS, refuses: true },
  plan: { parse: (text) => readPlanText(text, "p.yml"), samples: [samples.PLAN], refuses: true },
  config: { parse: (text) => parseConfig(text, "twokey.yml"), samples: [samples.CONFIG], refuses: true },
  "cost table": { parse: (text) => parseCostTable(text, "costs.yml"), samples: [samples.COSTS], refuses: true },
  receipt: {
    parse: (text) => parseReceipt(text, "receipt.json"),
    samples: [read("test/fixtures/compatibility/plan-1-receipt.json")],
    refuses: true,
  },
  "wave file": { parse: (text) => readWave(text, "wave-1.md"), samples: [samples.WAVE], refuses: true },
  "wave spec": { parse: (text) => readWave(text, "wave-1.json"), samples: [samples.WAVE_SPEC], refuses: true },
  catalog: { parse: (text) => readCatalog(text, "catalog.json"), samples: [samples.CATALOG], refuses: true },
  template: { parse: (task) => child(samples.SPAWN, task, samples.PARAMS), samples: [samples.TEMPLATE] },
  "PARAMS.yml": { parse: (params) => child(samples.SPAWN, samples.TEMPLATE, params), samples: [samples.PARAMS] },
  "spawn.yml": { parse: (text) => child(text), samples: [samples.SPAWN] },
  "shell quoting": {
    parse: (text) => child(samples.SPAWN, samples.script(text), samples.PARAMS),
    samples: [samples.SHELL],
  },
  "shell tracing": { parse: parseShell, samples: [samples.SHELL] },
  outbox: { parse: (text) => readOutbox(text, state, mainOf(state)), samples: samples.OUTBOXES },
  delegation: { parse: readDelegation, samples: samples.GOALS, refuses: true },
  "reviewer's reply": { parse: (text) => readReply(text, ["npm test"]), samples: [samples.REVIEW] },
  "author's reply": {
    parse: (text) => readDraft(text, mainOf(state).contract),
    samples: [samples.DRAFT],
    refuses: true,
  },
  "arbiter's reply": {
    parse: (text) => readAllowances(text, { goals: ["to 200"], contract: { checks: [] }, folder: "", proposals: [] }),
    samples: [samples.ALLOWED],
  },
  goal: {
    parse: (goal) => repeatsOf({ goal }),
    samples: ["the test of the cache sometimes fails: fix the flaky test"],
  },
  "failing output": { parse: withoutPasses, samples: [samples.OUTPUT] },
  ...Object.fromEntries(Object.entries(samples.TESTS).map(([file, text]) => [file, testSource(file, text)])),
  "planner's reply": { parse: readPlanReply, samples: [samples.PLANNED], refuses: true },
  "worker's reply": { parse: (text) => [blockedReason(text), probesIn(text, ["npm test"])], samples: [samples.WORKED] },
  "agent's error": { parse: (message) => failureOf({ message }, "sign in"), samples: [samples.RATE_LIMIT] },
  "test output": {
    parse: testOutput,
    samples: RECORDINGS.map((name) =>
      recording(name)
        .map(({ text }) => text)
        .join("\n"),
    ),
  },
  "masked output": { parse: maskVolatile, samples: [samples.OUTPUT] },
  "JUnit XML": { parse: (text) => readJUnit(text, "/project"), samples: [samples.JUNIT] },
  ...Object.fromEntries(Object.entries(DECODERS).map(([name, decoder]) => [`${name} stream`, stream(name, decoder)])),
};

/** Runs a parser as its callers do. */
export function attempt({ parse, refuses }: Parser, text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (refuses && error instanceof UsageError) return error;
    throw error;
  }
}

function child(spawn: string, task?: string, params?: string) {
  const faults = [];
  const catalogue = task === undefined ? CATALOGUE : loadCatalogue([{ name: "page", task, params }]);
  const invocation = readInvocation(spawn, undefined, faults);
  return { task: invocation && expand("a", invocation, catalogue, {}, faults), faults };
}

function testSource(file: string, sample: string): Parser {
  const parse = (text: string) => {
    const source = new TestSource(file, text);
    const version = { source, declarations: source.declarations.slice(0, 1) };
    return [keepsAssertions({ before: version, after: version }), withFailingTests(file, source)];
  };
  return { parse, samples: [sample] };
}

function testOutput(text: string) {
  const reader = readOutput("/project");
  for (const line of text.split("\n")) reader.line(line, "stdout");
  return reader.end();
}

function stream(name: string, decoderFor): Parser {
  const folder = `packages/harness-${name}/test/fixtures`;
  const parse = (text: string) => {
    const decoder = decoderFor({ prompt: "", cwd: "/project", role: "worker" });
    const readings = (text.match(/^\{.*/gm) ?? []).flatMap((line) => {
      try {
        return [...decoder.read(JSON.parse(line))];
      } catch (error) {
        // The kit passes over a line that is not JSON, or that a decoder's schema rejects.
        if (error instanceof SyntaxError || error.name === "ZodError") return [];
        throw error;
      }
    });
    return [...readings, ...(decoder.end?.({ code: 1, stderr: text }) ?? [])];
  };
  return { parse, samples: fs.readdirSync(path.join(ROOT, folder)).map((file) => read(`${folder}/${file}`)) };
}
