// For twokey's own packages. Any release may change it.
export type { AgentCall } from "./host.ts";
export { Lane, type LaneEntry } from "./lane.ts";
