import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { excerptText } from "./output/excerpt.ts";
import { runProcess } from "./run-process.ts";
import { WRAPPERS } from "./sandbox/enclose.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";

const TRIAL_MS = 60_000;
const TRIAL =
  "echo > written; echo > ../../shown/written; echo > ../../layered/written && echo overlay; cat ../secret; :";
const SECRET = "a-hidden-text";

export type SandboxDiagnosis = { problem: string } | { problem?: undefined; hasOverlays: boolean };

/** Tries a sandbox on files of its own. `problem` says why it cannot be relied on, as one line with the remedy. */
export async function diagnoseSandbox(sandbox: Omit<Sandbox, "paths">): Promise<SandboxDiagnosis> {
  const top = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-trial-"));
  const at = (name: string) => path.join(top, name);
  try {
    for (const folder of ["hidden/tree", "shown", "layered"]) fs.mkdirSync(at(folder), { recursive: true });
    fs.writeFileSync(at("hidden/secret"), SECRET);
    const { end, stdout, stderr } = await runProcess({
      command: "/bin/sh",
      args: ["-c", TRIAL],
      cwd: at("hidden/tree"),
      env: process.env,
      timeoutMs: TRIAL_MS,
      sandbox: {
        ...sandbox,
        paths: [
          { path: top, access: "read" },
          { path: at("hidden"), access: "hide" },
          { path: at("hidden/tree"), access: "write" },
          { path: at("layered"), access: "read", overlay: {} },
        ],
      },
    });
    const said = excerptText(stdout);
    const has = (file: string) => fs.existsSync(at(file));
    const fault = [
      end.kind === "not-started" && end.message,
      end.kind !== "exited" && `its trial was ${end.kind}`,
      !has("hidden/tree/written") && `it let nothing be written (${excerptText(stderr).trim().split("\n")[0]})`,
      (has("shown/written") || has("layered/written")) && "it let a read-only folder be written to",
      said.includes(SECRET) && "it let a hidden file be read",
    ].find(Boolean);
    if (!fault) return { hasOverlays: said.includes("overlay") };
    return { problem: `the ${sandbox.kind} sandbox does not work: ${fault}; ${WRAPPERS[sandbox.kind].remedy}` };
  } finally {
    fs.rmSync(top, { recursive: true, force: true });
  }
}
