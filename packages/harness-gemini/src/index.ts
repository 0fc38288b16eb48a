export { geminiHarness } from "./gemini-harness.ts";
