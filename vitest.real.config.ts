import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

// Tests that take long, or need more than Node and git: another language's toolchain or a package registry.
export default defineConfig({
  ...base,
  test: {
    include: ["{packages,apps}/*/test/**/*.real.test.ts", "test/**/*.real.test.ts"],
    testTimeout: 300_000,
    hookTimeout: 600_000,
    maxWorkers: 3,
  },
});
