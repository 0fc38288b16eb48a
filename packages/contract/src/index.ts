export { compileContract, heldOutBytes } from "./compile.ts";
export { contentOf, contractText, readContractText, sourceOf } from "./file.ts";
export { hashContract, hashPlan } from "./hash.ts";
export { compilePlan } from "./plan/compile.ts";
export { planText, readPlanText } from "./plan/file.ts";
export { type PlanSource, planSchema } from "./plan/source.ts";
export { asList, type ContractSource, contractSchema } from "./source.ts";
export { plainYaml } from "./yaml.ts";
