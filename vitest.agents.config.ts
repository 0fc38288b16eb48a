import { defineConfig } from "vitest/config";
import real from "./vitest.real.config.ts";

// Pinned versions of the real agents, against a mock model. A file has no tests when its agents were not asked for.
export default defineConfig({
  ...real,
  test: { ...real.test, include: ["test/agents/*.test.ts"], reporters: ["verbose"], passWithNoTests: true },
});
