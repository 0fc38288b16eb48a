import { packageJson } from "../support/node-project.ts";
import { allow, Scenario, type Setting, swap } from "../support/scenario.ts";

export const PRELUDE = `const assert = require("node:assert");
const { describe, test } = require("node:test");
const shop = require("../src/shop.js");
`;

export const TEST_FILE = "test/shop.test.js";

/** A green project. Each run of its suite adds a line to `$DESK/runs`. */
export const SHOP = {
  ".gitignore": "node_modules/\n",
  "package.json": packageJson({ test: "node --test" }),
  "src/shop.js": "exports.tax = 10;\nexports.fee = 2;\nexports.total = (net) => net + exports.tax;\n",
  [TEST_FILE]: `${PRELUDE}test("charges tax", () => assert.equal(shop.tax, 10));
test("charges a fee", () => assert.equal(shop.fee, 2));
`,
  "test/count.test.js": `require("node:test")("is counted", () => require("node:fs").appendFileSync(process.env.DESK + "/runs", "x"));\n`,
};

export const GOAL = "raise the tax from 10 to 20";
export const RAISE = swap("src/shop.js", "tax = 10", "tax = 20");
export const RAISE_TEST = swap(TEST_FILE, "tax, 10", "tax, 20");
export const ALLOW_TAX = allow({ path: TEST_FILE, tests: ["charges tax"], how: "change", because: "from 10 to 20" });
export const allowAll = (because: string, how = "change") => allow({ path: "**", how, because });

export class Shop extends Scenario {
  constructor({ files = {}, ...setting }: Partial<Setting>) {
    super({ files: { ...SHOP, ...files }, ...setting });
  }

  get suiteRuns() {
    return this.read("../desk/runs").length;
  }
}

/** One iteration, unless the flags say otherwise. */
export async function work(scenario: Scenario, goal: string, flags: string[] = [], check = "npm test") {
  const args = [goal, "--verify-cmd", check, ...scenario.agentFlags, "-d", "--json", "--max-iterations", "1"];
  return (await scenario.twokey(...args, ...flags)).json;
}
