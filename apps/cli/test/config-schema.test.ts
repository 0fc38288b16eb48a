import fs from "node:fs";
import { expect, test } from "vitest";
import * as z from "zod";
import { parseConfig } from "../src/options/config.ts";
import { configSchema } from "../src/options/schema.ts";

test("the published schema is the one that the option table gives", () => {
  const file = new URL("../twokey.schema.json", import.meta.url);
  if (process.env.UPDATE_DOCS) fs.writeFileSync(file, `${JSON.stringify(configSchema(), null, 2)}\n`);
  expect(JSON.parse(fs.readFileSync(file, "utf8")), "run `npm run docs`").toEqual(configSchema());
});

test.each([
  [{ $schema: "./twokey.schema.json", version: 1, stream: true, model: null }, true],
  [{ "max-iterations": "2", candidates: 3, "budget-time": "1h30m", "budget-tokens": "500k", "budget-usd": 0.5 }, true],
  [{ "verify-cmd": ["a", "b"], protect: "x/**", role: { judge: "codex" }, mode: "batch" }, true],
  [{ "max-iteration": 2 }, false],
  [{ "max-iterations": 0 }, false],
  [{ "budget-time": 90 }, false],
  [{ mode: "parallel" }, false],
  [{ explain: "maybe" }, false],
  [{ json: true }, false],
  [{ version: 2 }, false],
])("the schema and twokey agree on %j", (config, isValid) => {
  expect(z.fromJSONSchema(configSchema()).safeParse(config).success).toBe(isValid);
  const read = expect(() => parseConfig(JSON.stringify(config), "twokey.yml"));
  (isValid ? read.not : read).toThrow();
});
