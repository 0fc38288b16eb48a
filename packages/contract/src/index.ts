export { compileContract } from "./compile.ts";
export { contractText, readContractText } from "./file.ts";
export { hashContract, hashPlan } from "./hash.ts";
export { compilePlan } from "./plan/compile.ts";
export { planText, readPlanText } from "./plan/file.ts";
export { type PlanSource, planSchema } from "./plan/source.ts";
export { ContractSource, contractSchema } from "./source.ts";
export { parseYaml } from "./yaml/parse.ts";
