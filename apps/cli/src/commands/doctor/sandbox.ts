import type { SandboxSettings } from "@twokey/core/internal";
import { diagnoseSandbox } from "@twokey/process";
import { USUAL_SANDBOX } from "../run/sandbox.ts";
import { type Check, fromProblem } from "./check.ts";

/** Found by running it: a sandbox that is installed may still be forbidden. Only a run that asks for one needs it. */
export async function checkSandbox(asked: SandboxSettings | undefined): Promise<Check> {
  const { kind = USUAL_SANDBOX, image, net = "none" }: Partial<SandboxSettings> = asked ?? {};
  const name = "sandbox";
  const found = await diagnoseSandbox({ kind, image, network: net });
  if (found.problem !== undefined)
    return { name, status: asked ? "fail" : "warn", ...fromProblem(found.problem, "drop --sandbox") };
  return { name, status: "ok", detail: `${kind} works, ${found.hasOverlays ? "with" : "without"} overlays` };
}
