import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

function project(name: string, test: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration {
  return { ssr: { resolve: { conditions: ["twokey-source", "node"] } }, test: { name, ...test } };
}

const SLOW = { testTimeout: 300_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    // Most tests wait on child processes, so even a small machine keeps three busy.
    maxWorkers: 3,
    projects: [
      project("unit", {
        include: ["{packages,apps}/*/test/**/*.test.ts", "test/**/*.test.ts"],
        exclude: ["**/node_modules/**", "**/fixtures/**", "**/*.real.test.ts", "test/{agents,temporal}/*.test.ts"],
        // Loading the packages afresh for each file would take a fifth of the time.
        isolate: false,
        testTimeout: 60_000,
        hookTimeout: 60_000,
      }),
      // They take long, or need more than Node and git: another language's toolchain or a package registry.
      project("real", { include: ["{packages,apps}/*/test/**/*.real.test.ts", "test/**/*.real.test.ts"], ...SLOW }),
      // Pinned versions of the real agents, against a mock model.
      project("agents", { include: ["test/agents/*.test.ts"], ...SLOW }),
      // They need the `temporal` CLI on PATH, for a development server.
      project("temporal", { include: ["test/temporal/*.test.ts"], ...SLOW }),
    ],
  },
});
