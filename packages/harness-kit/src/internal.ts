// For twokey's own packages. Any release may change it.
export { type Agent, type HarnessSource, Roster, unconfinable } from "./roster.ts";
