import type { CheckSetting, Ecosystem, Naming, RoomAccess, Variables } from "./ecosystem.ts";
import { ECOSYSTEMS } from "./ecosystems.ts";

export async function namingFor(check: CheckSetting & { reportFolder: string }): Promise<Required<Naming>> {
  const all = await Promise.all(ECOSYSTEMS.map((ecosystem) => ecosystem.naming?.(check)));
  return {
    env: Object.assign({}, ...all.map((one) => one?.env)),
    helpers: Object.assign({}, ...all.map((one) => one?.helpers)),
  };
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
