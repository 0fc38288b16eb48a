export { droidHarness } from "./droid-harness.ts";
