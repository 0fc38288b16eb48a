export { type ApiOptions, apiHarness } from "./api-harness.ts";
