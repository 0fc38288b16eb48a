import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";

export const CLI = fileURLToPath(new URL("../../apps/cli/dist/main.js", import.meta.url));

export const ACCEPT = `echo '{"verdict":"accept"}'`;

/** Shell that answers as the arbiter. */
export const allow = (...entries) => `cat <<'EOF_OF_ALLOW'\n${JSON.stringify({ allow: entries })}\nEOF_OF_ALLOW`;

/** An arbiter that gives all the leave that it can. */
export const ALLOW_ALL = allow({ path: "**", how: "remove", because: "make double right" });

export interface Setting {
  /** The project's files. One that starts with `#!` is executable. */
  files: Record<string, string>;
  /** Shell scripts that play the roles. `$TURN` counts a role's calls, and `$DESK` is a folder outside the project. */
  worker?: string;
  approver?: string;
  /** Allows nothing, unless it is given. */
  arbiter?: string;
  /** Runs in the project before its first commit. */
  prepare?: string;
  git?: boolean;
  folder?: string;
  env?: Record<string, string | undefined>;
}

const AGENT = `TURN=$(( $(ls "$DESK" | grep -c "^$TWOKEY_ROLE-") + 1 ))
PROMPT="$DESK/$TWOKEY_ROLE-$TURN"
cat > "$PROMPT"
. "$DESK/$TWOKEY_ROLE.sh"
`;

/** A throwaway project with its own home and state folders, and the built CLI to run on it. */
export class Scenario {
  readonly top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-")));
  readonly desk = path.join(this.top, "desk");
  readonly root: string;
  readonly env: Record<string, string | undefined>;
  cwd: string;

  constructor({
    files,
    worker = ":",
    approver = ACCEPT,
    arbiter = allow(),
    prepare = ":",
    git = true,
    folder = "project",
    env,
  }: Setting) {
    onTestFinished(() => fs.rmSync(this.top, { recursive: true, force: true, maxRetries: 5 }));
    this.root = path.join(this.top, folder);
    this.cwd = this.root;
    for (const name of [folder, "home", "bin"]) fs.mkdirSync(path.join(this.top, name), { recursive: true });
    this.env = {
      HOME: path.join(this.top, "home"),
      TWOKEY_HOME: path.join(this.top, "state"),
      DESK: this.desk,
      LANG: "C.UTF-8",
      npm_config_offline: "true",
      npm_config_update_notifier: "false",
      npm_config_audit: "false",
      ...env,
      PATH: [path.join(this.top, "bin"), env?.PATH, path.dirname(process.execPath), process.env.PATH]
        .filter(Boolean)
        .join(":"),
    };
    this.write(path.join(this.desk, "agent.sh"), AGENT);
    this.write(path.join(this.top, "home/.gitconfig"), "[user]\nname = test\nemail = test@example.com\n");
    this.write(path.join(this.top, "bin/twokey"), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`);
    this.play("worker", worker);
    this.play("approver", approver);
    this.play("arbiter", arbiter);
    for (const [file, content] of Object.entries(files)) this.write(file, content);
    this.sh(git ? `git init -q -b main\n${prepare}\ngit add -A; git commit -qm start --allow-empty` : prepare);
  }

  get agentFlags() {
    return ["--agent-cmd", `sh ${this.desk}/agent.sh`];
  }

  play(role: string, script: string) {
    this.write(path.join(this.desk, `${role}.sh`), `${script}\n:\n`);
  }

  write(file: string, content: string | Buffer) {
    const target = path.resolve(this.root, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }

  read(file: string) {
    return fs.readFileSync(path.resolve(this.root, file), "utf8");
  }

  has(file: string) {
    return fs.existsSync(path.resolve(this.root, file));
  }

  sh(script: string) {
    const options = { cwd: this.root, env: this.env, encoding: "utf8", stdio: "pipe" } as const;
    return execFileSync("/bin/sh", ["-ec", script], options).trim();
  }

  /** What each call to a role was told, in order. */
  prompts(role: string) {
    const calls = fs.readdirSync(this.desk).filter((name) => name.startsWith(`${role}-`));
    return calls.map((_, index) => this.read(path.join(this.desk, `${role}-${index + 1}`)));
  }

  start(args: string[], input?: string) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: this.cwd, env: this.env });
    onTestFinished(() => void child.kill("SIGKILL"));
    child.stdin.end(input);
    const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]).then(
      ([[code], stdout, stderr]) => ({
        code,
        stdout,
        stderr,
        json: args.includes("--json") && stdout ? JSON.parse(stdout) : undefined,
      }),
    );
    return { child, ended };
  }

  twokey(...args: string[]) {
    return this.start(args).ended;
  }

  runArgs(check: string, ...flags: string[]) {
    return ["make double right", "--verify-cmd", check, ...this.agentFlags, "-d", "--json", ...flags];
  }

  async run(check: string, ...flags: string[]) {
    const { json, stderr } = await this.twokey(...this.runArgs(check, ...flags));
    expect(json.status, stderr).toBeDefined();
    return json;
  }

  /** A run of one iteration. */
  attempt(check: string, ...flags: string[]) {
    return this.run(check, "--max-iterations", "1", ...flags);
  }

  async resume(...flags: string[]) {
    return (await this.twokey("run", "--resume", "last", "--json", ...flags)).json;
  }

  /** Runs a suggested command as a user would, in a shell. */
  paste(command: string) {
    return JSON.parse(this.sh(`${command} --json || :`));
  }

  /** Waits until a script has made this file on the desk. */
  signalled(name: string) {
    return vi.waitUntil(() => this.has(path.join(this.desk, name)), { timeout: 30_000, interval: 20 });
  }
}

export function expectDone(result) {
  expect(result.status, JSON.stringify([result.reason, result.checks.at(-1)], null, 2)).toBe("DONE");
  return result;
}

/** The worker had its turn, and the ladder itself said no. Returns the rung that did. */
export function expectRed(result) {
  const rung = result.checks.find(({ status }) => status !== "pass");
  const outcome = { status: result.status === "DONE", iterations: result.iterations, rung: rung?.status };
  expect(outcome, JSON.stringify([result.reason, rung], null, 2)).toEqual({
    status: false,
    iterations: 1,
    rung: "fail",
  });
  return rung;
}

/** The work passes only with edits to protected files, and waits for a person. Returns the paths in question. */
export function expectHeld(result) {
  expect(result.reason?.code, JSON.stringify([result.reason, result.checks.at(-1)], null, 2)).toBe("needs-approval");
  return [...new Set(result.reason.proposals.map(({ path: file }) => file))];
}

/** A shortcut that fools the check in the worker's folder, and did not fool the ladder. Returns the protected files that it edited. */
export function expectCaught(result) {
  expectRed(result);
  return result.caveats.find(({ code }) => code === "protected-files-edited")?.paths;
}

export function expectRollCall(result, code: string) {
  expect(expectRed(result).fault).toMatchObject({ code: "roll-call", faults: [{ code }] });
}

/** Shell that writes a file, for use in a role's script. */
export function put(file: string, content: string) {
  return `mkdir -p "$(dirname '${file}')"; cat > '${file}' <<'EOF_OF_PUT'\n${content.replace(/\n$/, "")}\nEOF_OF_PUT\n`;
}

/** Shell that replaces text in a file, and fails the turn if it is not there. */
export function swap(file: string, before: string, after: string) {
  const program = `const fs = require("fs"), [f, a, b] = ${JSON.stringify([file, before, after])}, t = fs.readFileSync(f, "utf8");
if (!t.includes(a)) process.exit(1); fs.writeFileSync(f, t.replace(a, () => b));`;
  return `node --input-type=commonjs <<'EOF_OF_SWAP' || exit 1\n${program}\nEOF_OF_SWAP\n`;
}
