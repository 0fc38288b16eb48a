import { expect, test } from "vitest";
import manifest from "../../../plugin/hooks/hooks.json" with { type: "json" };
import { HOOK_HOSTS, hooksFor } from "../src/commands/hook/hosts.ts";
import { SKILL } from "../src/commands/init/texts.ts";

test("the plugin has the skill that init installs; if not, `npm run docs` rewrites it", async () => {
  await expect(SKILL).toMatchFileSnapshot("../../../plugin/skills/twokey/SKILL.md");
});

test("the plugin has the hooks that init installs, so that Claude Code runs only one of the two", () => {
  const entries = Object.entries(hooksFor("claude", HOOK_HOSTS.claude)).map(([event, entry]) => [event, [entry]]);
  expect(manifest).toEqual({ hooks: Object.fromEntries(entries) });
});
