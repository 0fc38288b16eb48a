export { compileContract, heldOutBytes } from "./compile.ts";
export { contentOf, contractText, plainYaml, readContractText, sourceOf } from "./file.ts";
export { hashContract } from "./hash.ts";
export { asList, type ContractSource, contractSchema } from "./source.ts";
