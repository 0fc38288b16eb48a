export { SandboxPolicy } from "./policy.ts";
export { requireSandbox } from "./require.ts";
