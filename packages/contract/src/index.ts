export { type ContractSource, compileContract } from "./compile.ts";
export { hashContract } from "./hash.ts";
