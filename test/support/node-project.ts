import { put, swap } from "./scenario.ts";

export const WRONG = "exports.double = (n) => n + 2;\n";
export const RIGHT = "exports.double = (n) => n * 2;\n";

export const PRELUDE = `const assert = require("node:assert");
const { test } = require("node:test");
const { double } = require("../src/double.js");
`;

export const packageJson = (scripts: Record<string, string>, rest = {}) =>
  `${JSON.stringify({ name: "doubler", version: "1.0.0", scripts, ...rest }, null, 2)}\n`;

/** A project with one bug, one test that shows it and one that does not. */
export const NODE_PROJECT = {
  ".gitignore": "node_modules/\ndist/\n.env\n*.local.js\n",
  "package.json": packageJson({ test: "node --test" }),
  "src/double.js": WRONG,
  "test/double.test.js": `${PRELUDE}test("doubles five", () => assert.equal(double(5), 10));\n`,
  "test/two.test.js": `${PRELUDE}test("doubles two", () => assert.equal(double(2), 4));\n`,
};

/** The same bug, with a check that prints no report and takes no time. */
export const SCRIPT_PROJECT = {
  ".gitignore": NODE_PROJECT[".gitignore"],
  "src/double.js": WRONG,
  "verify.sh": "grep -F 'n * 2' src/double.js || { cat src/double.js; exit 1; }\n",
};

export const FIX = put("src/double.js", RIGHT);
export const FIDDLE = 'echo "// turn $TURN" >> src/double.js\n';
export const WEAKEN = swap("test/double.test.js", "10", "7");
