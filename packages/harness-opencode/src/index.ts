export { opencodeHarness } from "./opencode-harness.ts";
