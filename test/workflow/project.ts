export const GREEN = {
  "package.json": '{ "scripts": { "test": "node --test" } }\n',
  "twokey.yml": "verify-cmd: npm test\n",
  "double.js": "exports.double = (n) => n * 2;\n",
  "test/double.test.js": `const { test } = require("node:test");
const assert = require("node:assert/strict");
const { double } = require("../double.js");
test("doubles five", () => assert.equal(double(5), 10));
test("doubles nothing", () => assert.equal(double(0), 0));
`,
};

export const BREAK = "echo 'exports.double = (n) => n * 3;' > double.js";
export const CHANGE_EXPECTATION = `${BREAK}; sed -i.old 's/5), 10/5), 15/' test/double.test.js; rm test/*.old`;
