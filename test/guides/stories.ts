// The small project in the manual's examples, and what its scripted agent does on each page.
import { allow, put, Scenario, swap } from "../support/scenario.ts";

const DATE = "2026-01-01T00:00:00Z";
const PRELUDE = `const assert = require("node:assert/strict");
const { test } = require("node:test");
const cart = require("../src/cart.js");
`;
const CART = `exports.total = (prices) => prices.reduce((sum, price) => sum + price);
exports.shipping = (total) => (total >= 50 ? 0 : 5);
`;
const SHOP = {
  "package.json": '{ "name": "shop", "scripts": { "test": "node --test" } }\n',
  "src/cart.js": CART,
  "test/cart.test.js": `${PRELUDE}test("adds up prices", () => assert.equal(cart.total([2, 3]), 5));
test("charges for shipping", () => assert.equal(cart.shipping(10), 5));
`,
};

const testOf = (name, title, check) => put(`test/${name}.test.js`, `${PRELUDE}test("${title}", () => ${check});`);
const MEND = `${swap("src/cart.js", "sum + price)", "sum + price, 0)")}${testOf("empty", "an empty cart costs 0", "assert.equal(cart.total([]), 0)")}
echo "The sum now starts from 0, and a test covers the empty cart."`;
const RAISE = `sed -i.old 's/0 : 5/0 : 7/; s/(10), 5/(10), 7/' src/cart.js test/cart.test.js; rm */*.old
echo "Shipping now costs 7, and its test expects that."`;
const ADD_DISCOUNT = `echo 'exports.discount = (total, percent) => total * (1 - percent / 100);' > src/discount.js`;
const DISCOUNT_TEST = `const assert = require("node:assert/strict");
const { test } = require("node:test");
test("takes 10 percent off", () => assert.equal(require("../src/discount.js").discount(200, 10), 180));
`;
const LEAVE = allow({
  path: "test/cart.test.js",
  tests: ["charges for shipping"],
  how: "change",
  because: "from 5 to 7",
});

const STORIES = {
  "README.md": { worker: RAISE, arbiter: LEAVE },
  "docs/getting-started.md": { worker: MEND },
  "docs/guides/bug.md": {
    files: {
      "test/empty.test.js": `${PRELUDE}test("an empty cart costs 0", () => assert.equal(cart.total([]), 0));\n`,
    },
    worker: `[ $TURN = 1 ] && { ${swap("test/empty.test.js", "test(", "test.skip(")} exit; }\n${MEND}`,
  },
  "docs/guides/feature.md": {
    worker: `${ADD_DISCOUNT}; echo "Added src/discount.js."`,
    author: `cat <<'EOF'\n${JSON.stringify({ checks: [{ run: "npm test" }], files: [{ path: "test/discount.test.js", content: DISCOUNT_TEST }] })}\nEOF`,
  },
  "docs/guides/behaviour.md": {
    worker: `if grep -q "from 5 to 7" "$PROMPT"; then ${RAISE}; else sed -i.old 's/>= 50/>= 10/; s/(10), 7/(10), 0/' src/cart.js test/cart.test.js; rm */*.old; echo "Shipping is now free from 10."; fi`,
    arbiter: `if grep -q "from 5 to 7" "$PROMPT"; then ${LEAVE}\nelse ${allow()}\nfi`,
  },
  "docs/guides/migration.md": {
    files: {
      "src/old-log.js": "exports.log = console.log;\n",
      "src/order.js": 'require("./old-log.js").log("order");\n',
    },
    worker: `case $TWOKEY_TASK in
  add) echo 'exports.info = console.info;' > src/log.js;;
  move) echo 'require("./log.js").info("order");' > src/order.js;;
  drop) rm src/old-log.js;;
esac`,
  },
  "docs/guides/flaky-test.md": {
    files: {
      // It fails on every third run of the suite.
      "src/stock.js": `const fs = require("node:fs");
const count = \`\${process.env.DESK}/runs\`;
exports.isReady = () => (fs.appendFileSync(count, "x"), fs.statSync(count).size % 3 !== 1);
`,
      "test/stock.test.js": `${PRELUDE}test("stock is ready", () => assert.ok(require("../src/stock.js").isReady()));\n`,
    },
    worker: `${put("src/stock.js", "const stock = new Map();\nexports.isReady = () => stock instanceof Map;")}echo "The stock is now loaded before it is read."`,
  },
  "docs/guides/queue.md": {
    worker: `case $(grep -o -m1 'empty cart\\|discount\\|Shipping' "$PROMPT" | head -1) in
  empty*) ${MEND};;
  discount) ${ADD_DISCOUNT}\n${put("test/discount.test.js", DISCOUNT_TEST)};;
  Shipping) ${RAISE};;
esac`,
  },
  "docs/guides/ci-gate.md": { after: `git switch -qc dearer; ${RAISE}\ngit commit -qam "Raise the price of shipping"` },
  "docs/guides/session.md": {},
};

export const PAGES = Object.keys(STORIES);

/** A file that the page shows, as its name and a colon and then a block, is written into the project. */
export function shopFor(name: string, page: string) {
  const { files, author, after = ":", ...roles } = STORIES[name];
  const shown = [...page.matchAll(/^`([\w./-]+)`:\n\n```\w*\n([\s\S]*?)```/gm)].map(([, file, text]) => [file, text]);
  const scenario = new Scenario({
    files: { ...SHOP, ...files, ...Object.fromEntries(shown) },
    folder: "home/shop",
    env: { TWOKEY_HOME: undefined, GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE },
    ...roles,
  });
  if (author) scenario.play("author", author);
  scenario.write("../../bin/agent", `#!/bin/sh\nexec sh "$DESK/agent.sh"\n`);
  scenario.write("../.config/twokey/twokey.yml", "agent-cmd: agent\n");
  scenario.sh(after);
  return scenario;
}
