export { piHarness } from "./pi-harness.ts";
