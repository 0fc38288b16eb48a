import path from "node:path";
import type { CheckSetting, Naming, Variables } from "../ecosystem.ts";
import { TEST_LIST } from "../reports/test-list.ts";

// The helpers are text because the CLI ships as one bundle.

const LIST = `
const fs = require("fs"), path = require("path");
module.exports = (runner) => {
  const file = path.join(__dirname, require("crypto").randomUUID() + "${TEST_LIST}");
  const write = (entry) => fs.appendFileSync(file, JSON.stringify(entry) + "\\n");
  write({ runner });
  // A runner that a test starts is that test's own business.
  process.env.NODE_OPTIONS = (process.env.NODE_OPTIONS || "").replace(/ ?--require "[^"]*twokey-preload.cjs"/, "");
  delete process.env.PW_TEST_REPORTER;
  return write;
};`;

/** Node loads this before every program. It does something only in the main process of a runner. */
const PRELOAD = `
const fs = require("fs"), path = require("path"), open = require("./twokey-list.cjs");
const { argv } = process;
const has = (flag) => argv.some((word) => flag.test(word));
const add = (...words) => argv.splice(argv.includes("--") ? argv.indexOf("--") : argv.length, 0, ...words);
const runners = {
  vitest() {
    if (has(/^(?:bench|list|init|--version|--help)$/)) return;
    globalThis.twokeyKeepsReporters = !has(/^--reporter\\b/);
    add("--reporter=" + path.join(__dirname, "twokey-vitest.mjs"));
  },
  jest() {
    if (has(/^--(?:json|outputFile|listTests|showConfig|version|help|clearCache|init)\\b/)) return;
    const [write, file] = [open("jest"), path.join(__dirname, process.pid + ".jest")];
    add("--json", "--outputFile=" + file);
    process.on("exit", () => {
      if (!fs.existsSync(file)) return;
      for (const { name, status, assertionResults: tests } of JSON.parse(fs.readFileSync(file, "utf8")).testResults) {
        if (tests.length === 0 && status === "failed") write({ unloaded: name });
        for (const test of tests) {
          const status = /^(?:passed|failed)$/.test(test.status) ? test.status : "skipped";
          write({ status, path: [...test.ancestorTitles, test.title], file: name });
        }
      }
      write({ end: true });
    });
  },
  mocha() {
    const main = fs.realpathSync(argv[1]);
    const Mocha = require(path.join(main.slice(0, main.lastIndexOf("/mocha/")), "mocha"));
    const { run } = Mocha.prototype;
    Mocha.prototype.run = function (...args) {
      Mocha.prototype.run = run;
      const [write, runner] = [open("mocha"), run.apply(this, args)];
      const statuses = { pass: "passed", fail: "failed", pending: "skipped" };
      for (const [event, status] of Object.entries(statuses))
        runner.on(event, (test) => test.type === "hook" || write({ status, path: test.titlePath(), file: test.file }));
      return runner.on("end", () => write({ end: true }));
    };
  },
};
const [, program, cli] = /\\/(?:_?(vitest|jest|mocha)(?:\\.[cm]?js)?|(mocha)\\/lib\\/cli\\/cli(?:\\.js)?)$/.exec(argv[1] || "") || [];
try {
  if (require("worker_threads").isMainThread) runners[program || cli]?.();
} catch {
  // A version that this does not know is read from its console.
}`;

/** A reporter on vitest's command line replaces those of its config, so this one starts them itself. */
const VITEST = `
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import open from "./twokey-list.cjs";
export default class {
  async onInit(vitest) {
    this.write = open("vitest");
    if (!globalThis.twokeyKeepsReporters) return;
    const from = createRequire(path.join(vitest.config.root, "_"));
    const home = (await import("node:fs")).realpathSync(process.argv[1]);
    const { ReportersMap } = await import(pathToFileURL(createRequire(home).resolve("vitest/reporters")));
    const given = [(vitest.vite ?? vitest.server).config.test?.reporters ?? []].flat();
    for (const one of given.length > 0 ? given : ["default"]) {
      const [name, options] = [one].flat();
      const load = async () => (await import(pathToFileURL(from.resolve(name)))).default;
      const reporter = typeof name === "string" ? new (ReportersMap[name] ?? (await load()))(options) : name;
      vitest.reporters.push(reporter);
      await reporter.onInit?.(vitest);
    }
  }
  onTestRunEnd(modules) {
    this.onFinished(modules.map(({ task }) => task));
  }
  onFinished(files = []) {
    if (this.isOver) return;
    this.isOver = true;
    const visit = (task, titles, file) => {
      const status = { pass: "passed", fail: "failed" }[task.result?.state] ?? "skipped";
      if (task.tasks) for (const inner of task.tasks) visit(inner, [...titles, inner.name], file);
      else this.write({ status, path: titles, file });
    };
    for (const file of files) {
      if (file.tasks.length === 0 && file.result?.state === "fail") this.write({ unloaded: file.filepath });
      visit(file, [], file.filepath);
    }
    this.write({ end: true });
  }
}`;

const PLAYWRIGHT = `
module.exports = class {
  write = require("./twokey-list.cjs")("playwright");
  printsToStdio() { return false; }
  onBegin(_, suite) { this.suite = suite; }
  onError(error) { if (!this.suite && error.location) this.write({ unloaded: error.location.file }); }
  onEnd() {
    for (const test of this.suite?.allTests() ?? []) {
      const [, project, , ...titles] = test.titlePath();
      const status = { skipped: "skipped", unexpected: "failed" }[test.outcome()] ?? "passed";
      this.write({ status, path: [project, ...titles].filter(Boolean), file: test.location.file });
    }
    this.write({ end: true });
  }
};`;

export const WITHOUT_TASK_CACHES = { TURBO_FORCE: "true", NX_SKIP_NX_CACHE: "true" };

const HELPERS = {
  "twokey-list.cjs": LIST,
  "twokey-preload.cjs": PRELOAD,
  "twokey-vitest.mjs": VITEST,
  "twokey-playwright.cjs": PLAYWRIGHT,
};

export async function nodeNaming({
  env,
  runs,
  mentions,
  reportFolder,
}: CheckSetting & { reportFolder: string }): Promise<Naming> {
  const byNx = runs("nx", "lerna");
  // Left to itself, nx prints only the tasks that fail.
  const output: Variables = byNx ? { NX_DEFAULT_OUTPUT_STYLE: "static" } : {};
  const isListed = runs("vitest", "jest", "mocha", "_mocha", "playwright");
  // A wrapper, such as ts-scripts, hides which runner it starts. Under another runner, the tests may start one of these.
  const mayBeWrapped =
    byNx || (runs("npm", "pnpm", "yarn", "npx") && !runs("node", "tsx", "ava", "tap", "bun", "deno"));
  if (!isListed && !(mayBeWrapped && (await mentions(["vitest", "jest", "mocha"], ["*package.json"]))))
    return { env: output };
  return {
    helpers: HELPERS,
    env: {
      ...output,
      // A cache replays what a task printed, and not its list.
      ...WITHOUT_TASK_CACHES,
      NODE_OPTIONS:
        `${env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(path.join(reportFolder, "twokey-preload.cjs"))}`.trim(),
      PW_TEST_REPORTER: env.PW_TEST_REPORTER ?? path.join(reportFolder, "twokey-playwright.cjs"),
    },
  };
}
