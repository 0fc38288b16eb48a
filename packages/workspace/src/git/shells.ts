// To start a program Node copies itself, which takes longer than most git commands do. A shell is small, so a few are
// kept to start git in its place.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { Socket } from "node:net";
import type { Readable, Writable } from "node:stream";
import { ownedEnv } from "@twokey/process";
import { type Ended, MOST_OUTPUT, TOO_MUCH } from "./ended.ts";

const MOST_IDLE = 4;
/** What a shell says when it could not start the program. */
const NOT_STARTED = [126, 127];

const idle = new Set<Shell>();

/** Runs git with no input. Undefined if it was not started, so that the caller can try by itself and learn why. */
export async function runInShell(
  args: readonly string[],
  { cwd, env }: { cwd: string; env: Readonly<Record<string, string>> },
): Promise<Ended | undefined> {
  const variables = Object.entries({ ...env, ...ownedEnv() }).filter(([name]) => /^[A-Za-z_]\w*$/.test(name));
  // Only builtins see the variables, so none shows among a process's arguments.
  const exports = variables.map(([name, value]) => `command export ${name}=${quoted(value)} 2>&-;`).join(" ");
  const script = `cd -P ${quoted(cwd)} || exit 127; ${exports} exec git ${args.map(quoted).join(" ")}`;
  if (script.includes("\0") || !cwd.startsWith("/") || env.PATH === undefined) return undefined;
  const [shell = new Shell()] = idle;
  idle.delete(shell);
  const ended = await shell.run(script);
  if (idle.size < MOST_IDLE && shell.isAlive) idle.add(shell);
  else shell.close();
  return NOT_STARTED.includes(ended?.code ?? 0) ? undefined : ended;
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** Runs one script at a time. It ends with its input, and so with this process. */
class Shell {
  isAlive = true;
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  #onData?: (chunk: Buffer) => void;
  #onEnd?: () => void;

  constructor() {
    this.#child = spawn("/bin/sh", [], {
      cwd: "/",
      env: ownedEnv(),
      stdio: ["pipe", "pipe", "ignore"],
      detached: true,
    });
    const end = () => {
      this.isAlive = false;
      idle.delete(this);
      this.#onEnd?.();
    };
    this.#child.on("error", end).on("close", end);
    // A spawn that ran out of file descriptors has no pipes.
    this.#child.stdin?.on("error", () => {});
    this.#child.stdout?.on("data", (chunk: Buffer) => this.#onData?.(chunk));
  }

  /** The answer is a dot, what the script printed, a mark, its exit code and errors, and another mark. */
  run(script: string): Promise<Ended | undefined> {
    const [middle, last] = [randomUUID(), randomUUID()];
    const chunks: Buffer[] = [];
    let [size, tail] = [0, ""];
    this.#hold("ref");
    return new Promise<Ended | undefined>((resolve) => {
      this.#onEnd = () =>
        resolve(size === 0 ? undefined : { code: null, stdout: Buffer.alloc(0), stderr: "it was killed" });
      this.#onData = (chunk) => {
        chunks.push(chunk);
        size += chunk.length;
        tail = (tail + chunk.subarray(-last.length).toString("latin1")).slice(-last.length);
        if (size > MOST_OUTPUT) {
          this.#kill();
          resolve(TOO_MUCH);
        } else if (tail === last) {
          const answer = Buffer.concat(chunks);
          const at = answer.lastIndexOf(middle);
          const [code, ...words] = answer.toString("utf8", at + middle.length, size - last.length).split(" ");
          resolve({ code: Number(code), stdout: answer.subarray(1, at), stderr: words.join(" ") });
        }
      };
      this.#child.stdin?.write(
        `printf .; { said=$(exec 2>&1 >&3 3>&- </dev/null; ${script}); } 3>&1; printf '${middle}%s %s${last}' $? "$said"\n`,
      );
    }).finally(() => {
      this.#onData = this.#onEnd = undefined;
      this.#hold("unref");
    });
  }

  close(): void {
    this.#child.stdin?.end();
  }

  #kill(): void {
    this.isAlive = false;
    // Git's next write then fails.
    this.#child.stdout.destroy();
  }

  /** An idle shell must not keep the process alive. */
  #hold(how: "ref" | "unref"): void {
    this.#child[how]();
    for (const pipe of [this.#child.stdin, this.#child.stdout]) if (pipe instanceof Socket) pipe[how]();
  }
}
