import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { RunState } from "@twokey/core";
import { clip, formatDuration } from "@twokey/core/internal";
import type { Progress } from "@twokey/engine";
import { excerptText, runProcess } from "@twokey/process";
import type { RunResult } from "@twokey/runs";
import { oneLine, plain } from "@twokey/runs/internal";
import { printLines } from "../../terminal/print.ts";
import { describeQuestion } from "../../terminal/question.ts";

const TIMEOUT_MS = 20_000;
/** The system refuses to start a program with a very long variable. */
const LONGEST_VARIABLE = 4000;

interface Facts {
  event: "question" | "ended";
  runId: string;
  status: string;
  goal: string | null;
  folder: string | null;
  message: string;
  /** The kind of question, or the code of the reason to stop. */
  reason: string | null;
  commit?: string | null;
  prUrl?: string | null;
}

/** Runs the user's `--notify` command when a run needs a person, and when it ends. It never fails the run. */
export class Notifier {
  #state?: RunState;
  #sent = Promise.resolve();

  update(progress: Progress): void {
    if ("state" in progress) this.#state = progress.state;
    if (progress.type !== "question" || !this.#state) return;
    const { runId, goal, project } = this.#state;
    const [folder, message] = [path.join(project.root, project.folder), describeQuestion(progress.question)];
    this.#send({ event: "question", runId, status: "RUNNING", goal, folder, message, reason: progress.question.kind });
  }

  /** A run that had ended before this process began is not announced again. */
  end({ runId, status, goal, folder, reason, delivery, worktree }: RunResult): Promise<void> {
    const fault = delivery?.error ?? worktree?.error;
    const message = reason?.message ?? `The run is DONE${fault ? `, but ${fault}` : ""}.`;
    const made = { commit: delivery?.commit ?? worktree?.commit ?? null, prUrl: delivery?.pullRequest?.url ?? null };
    if (this.#state)
      this.#send({ event: "ended", runId, status, goal, folder, message, reason: reason?.code ?? null, ...made });
    return this.#sent;
  }

  #send(facts: Facts): void {
    const command = this.#state?.delivery.asked.notify;
    if (command) this.#sent = this.#sent.then(() => notify(command, facts));
  }
}

async function notify(command: string, facts: Facts): Promise<void> {
  const variables = Object.entries(facts).map(([name, value]) => [
    `TWOKEY_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`,
    clip(plain(value ?? ""), LONGEST_VARIABLE),
  ]);
  const { end, stderr } = await runProcess({
    command: "/bin/sh",
    args: ["-c", command],
    cwd: fs.existsSync(process.cwd()) ? process.cwd() : os.tmpdir(),
    env: { ...process.env, ...Object.fromEntries(variables) },
    input: `${JSON.stringify({ version: 1, ...facts })}\n`,
    timeoutMs: TIMEOUT_MS,
  });
  if (end.kind === "exited" && end.code === 0) return;
  const ending = end.kind === "exited" ? `exited with code ${end.code}` : "did not run to its end";
  const what = end.kind === "timed-out" ? `was ended after ${formatDuration(TIMEOUT_MS)}` : ending;
  const detail = clip(oneLine(excerptText(stderr)), 300);
  printLines(process.stderr, [`Warning: the --notify command ${what}${detail && `: ${detail}`}`]);
}
