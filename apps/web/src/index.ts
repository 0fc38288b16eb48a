export type { Host } from "./server/host.ts";
export { type ControlCenter, serveControlCenter } from "./server/serve.ts";
