import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

// Tests against a real Temporal development server. They need the `temporal` CLI on PATH.
export default defineConfig({
  ...base,
  test: { include: ["test/temporal/*.test.ts"], testTimeout: 240_000, hookTimeout: 120_000, maxWorkers: 2 },
});
