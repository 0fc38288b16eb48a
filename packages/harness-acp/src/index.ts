export { acpHarness } from "./acp-harness.ts";
