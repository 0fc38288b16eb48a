export { codexHarness } from "./codex-harness.ts";
