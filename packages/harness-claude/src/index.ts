export { claudeHarness } from "./claude-harness.ts";
