import type { CheckSetting, Ecosystem, RoomAccess, Variables } from "./ecosystem.ts";
import { ECOSYSTEMS } from "./ecosystems.ts";

export function namingEnv(check: CheckSetting & { reportFolder: string }): Promise<Variables> {
  return gathered((ecosystem) => ecosystem.namingEnv?.(check));
}

export function uncachedEnv(env: Variables): Promise<Variables> {
  return gathered((ecosystem) => ecosystem.uncachedEnv?.(env));
}

export function roomEnv(check: CheckSetting & RoomAccess): Promise<Variables> {
  return gathered((ecosystem) => ecosystem.roomEnv?.(check));
}

async function gathered(ask: (ecosystem: Ecosystem) => Promise<Variables> | Variables | undefined): Promise<Variables> {
  return Object.assign({}, ...(await Promise.all(ECOSYSTEMS.map(ask))));
}
