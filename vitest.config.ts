import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["twokey-source", "node"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/fixtures/**", "**/*.real.test.ts", "test/{agents,temporal}/*.test.ts"],
    // Loading the packages afresh for each file would take a fifth of the time.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Most tests wait on child processes, so even a small machine keeps three busy.
    maxWorkers: 3,
  },
});
