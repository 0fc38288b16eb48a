import { findProgram } from "@twokey/harness-kit";
import { type Check, probe } from "./check.ts";

const BUBBLEWRAP = {
  program: "bwrap",
  args: "--ro-bind / / --dev /dev --proc /proc --unshare-user --unshare-net --unshare-pid --die-with-parent".split(" "),
  fix: "install bubblewrap, and allow unprivileged user namespaces",
};
const SEATBELT = {
  program: "sandbox-exec",
  args: ["-p", "(version 1)(allow default)(deny network*)"],
  fix: "put /usr/bin on PATH, and run twokey outside any other sandbox",
};

/** Found by running it: a sandbox that is installed may still be forbidden. A run does not need one. */
export async function checkSandbox(cwd: string): Promise<Check> {
  const { program, args, fix } = process.platform === "darwin" ? SEATBELT : BUBBLEWRAP;
  const name = "sandbox";
  if (!findProgram(program, { cwd, path: process.env.PATH }))
    return { name, status: "warn", detail: `${program} is not on PATH`, fix };
  const { code, output } = await probe(program, [...args, "/bin/sh", "-c", ":"]);
  if (code === 0) return { name, status: "ok", detail: `${program} works` };
  return { name, status: "warn", detail: `${program} does not work here: ${output.slice(0, 200) || "no answer"}`, fix };
}
