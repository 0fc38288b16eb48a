import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { type TurnRequest, withoutFlags } from "@twokey/harness-kit";
import { isTrusted, trustSetting } from "./trust.ts";

const HEADLESS = ["exec", "--json", "--skip-git-repo-check"];

/** Codex refuses a second choice of sandbox, so the user's replaces ours for a worker. A reviewer never gets it. */
const SANDBOX_FLAGS = {
  "-s": 1,
  "--sandbox": 1,
  "--approve-for-me": 0,
  "--dangerously-bypass-approvals-and-sandbox": 0,
  "--full-auto": 0,
  "--yolo": 0,
} as const;

// `--output-schema` is not used: the API holds it to strict mode, which allows no optional field.
export function codexArgs(
  { access, cwd, model, session, writable = [], sandbox, project }: TurnRequest,
  extra: readonly string[],
): string[] {
  // Codex's own sandbox cannot start inside another, which then does its work.
  const lifted = sandbox && "danger-full-access";
  const root = repositoryOf(cwd) ?? cwd;
  const inheritsTrust = access === "write" && project !== undefined && project !== root && isTrusted(project);
  return [
    ...HEADLESS,
    ...(inheritsTrust ? settings(trustSetting([root], "trusted")) : []),
    ...(model ? ["--model", model] : []),
    ...(access === "write" ? workerFlags(cwd, writable, extra, lifted) : reviewerFlags(cwd, extra, lifted)),
    // `resume` takes none of the sandbox's flags, so they come before it.
    ...(session ? ["resume", session.id] : []),
    "-",
  ];
}

function workerFlags(
  cwd: string,
  writable: readonly string[],
  extra: readonly string[],
  mode = "workspace-write",
): readonly string[] {
  if (withoutFlags(extra, SANDBOX_FLAGS).length < extra.length) return extra;
  return [
    ...["--sandbox", mode],
    // Without the network, a test cannot even listen on loopback.
    ...settings('approval_policy="never"', "sandbox_workspace_write.network_access=true"),
    // Test runners write to the top of the repository and to the user's caches. A missing folder breaks the sandbox.
    ...[repositoryOf(cwd) ?? cwd, cacheFolder(), ...writable].flatMap((folder) =>
      fs.existsSync(folder) ? ["--add-dir", folder] : [],
    ),
    ...extra,
  ];
}

function reviewerFlags(cwd: string, extra: readonly string[], mode = "read-only"): string[] {
  return [
    ...withoutFlags(extra, { ...SANDBOX_FLAGS, "--trust": 0 }),
    ...["--sandbox", mode, "--ignore-rules"],
    ...settings('approval_policy="never"', trustSetting([cwd, repositoryOf(cwd) ?? cwd], "untrusted")),
    ...settings("project_doc_max_bytes=0", "skills.include_instructions=false"),
    // These act outside the sandbox. Unlike `--disable`, a setting is no error in a version that lacks the feature.
    ...settings("features.hooks=false", "features.plugins=false", "features.apps=false"),
  ];
}

function settings(...assignments: string[]): string[] {
  return assignments.flatMap((assignment) => ["-c", assignment]);
}

function repositoryOf(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, ".git"))) return folder;
  return path.dirname(folder) === folder ? undefined : repositoryOf(path.dirname(folder));
}

function cacheFolder(): string {
  const usual = path.join(os.homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return process.env.XDG_CACHE_HOME || usual;
}

/** What Codex exports to its children. CODEX_HOME and CODEX_API_KEY share the prefix, and are the user's. */
export const NESTING_VARIABLES = [
  "CODEX_CI",
  "CODEX_SESSION_ID",
  "CODEX_THREAD_ID",
  "CODEX_TOOL_CALL_ID",
  "CODEX_VERSION",
];
