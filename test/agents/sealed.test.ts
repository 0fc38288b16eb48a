import { expect, test } from "vitest";
import type { Recipe } from "./rig/recipe.ts";
import { loopbackOnly } from "./rig/sealed.ts";
import { Stage } from "./rig/stage.ts";

const NO_AGENT = { setup: () => ({ flags: [] }) } as unknown as Recipe;

test.runIf(loopbackOnly().length > 0)("an agent under test has no network but loopback", async () => {
  const stage = await Stage.of(NO_AGENT);
  const { stdout } = await stage.sealed(["node", "-p", "Object.keys(os.networkInterfaces()).join()"]);
  expect(stdout).toBe("lo\n");
});

test("an agent under test inherits none of our variables", async () => {
  const stage = await Stage.of(NO_AGENT);
  const { stdout } = await stage.sealed(["env"]);
  expect(process.env.VITEST).toBeDefined();
  expect(stdout).not.toContain("VITEST");
  expect(stdout).toContain(`HOME=${stage.home}\n`);
});
