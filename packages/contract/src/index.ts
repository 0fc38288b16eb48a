export type { ContractSource } from "@twokey/core";
export { compileContract } from "./compile.ts";
export { hashContract } from "./hash.ts";
