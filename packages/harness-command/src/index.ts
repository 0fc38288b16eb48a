export { commandHarness } from "./command-harness.ts";
