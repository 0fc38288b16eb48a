// A module of its own, so that the bundle loads the reducer only when a log has to be read.
export { listRuns } from "@twokey/engine";
