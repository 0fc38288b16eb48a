import { addAbortListener } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { readContractText, readPlanText } from "@twokey/contract";
import { UsageError } from "@twokey/core";
import type { ApprovalPreview, CommandsPreview, PlanPreview, Posted, SealPreview } from "@twokey/core/internal";
import type { PlanAnswer, SealAnswer } from "@twokey/engine";
import { oneLine, plain } from "@twokey/runs/internal";
import { execaSync } from "execa";
import { readTextFile } from "../options/text-file.ts";
import { approvalLines, summaryLines } from "./amendment-lines.ts";
import { printLines } from "./print.ts";
import { paletteFor } from "./text.ts";

const VERDICT = /^(?:y|yes|a|approve|n|no|r|reject|q|quit|)$/;

type AsFile = () => Promise<string>;

/** What is to be sealed. */
interface Paper<Source> {
  kind: "contract" | "plan";
  question: string;
  /** The agent that feedback goes to, if there is one. */
  writer?: string;
  files?: readonly { path: string; content: string }[];
  /** Absent if it cannot be edited here. */
  asFile?: AsFile;
  read(text: string, file: string): Source;
}

/** Only a clear yes seals. The end of input is a no, and anything else is asked again. */
export class SealPrompt {
  /** One reader serves every question, so that what was typed ahead is not lost. */
  #reader?: { input: readline.Interface; lines: AsyncIterator<string> };

  askOfContract({ hasAuthor, contract, task }: SealPreview, signal: AbortSignal, asFile: AsFile): Promise<SealAnswer> {
    const question = task === undefined ? "Seal this contract and start" : `Seal this contract for ${task}`;
    const writer = hasAuthor ? "author" : undefined;
    return this.#ask(
      { kind: "contract", question, writer, files: contract.files, asFile, read: readContractText },
      signal,
    );
  }

  askOfPlan({ hasPlanner, plan }: PlanPreview, signal: AbortSignal, asFile: AsFile): Promise<PlanAnswer> {
    if (plan.wave) {
      const files = plan.tasks.flatMap(({ id, goal, context = [] }) => [
        { path: id, content: goal },
        ...context.map(({ name, text }) => ({ path: `${id}: ${name}`, content: text })),
      ]);
      return this.#ask({ kind: "plan", question: "Seal this wave", files, read: readPlanText }, signal);
    }
    if (plan.playbook) {
      const files = plan.playbook.templates.map(({ name, task }) => ({
        path: `templates/${name}/TASK.md`,
        content: task,
      }));
      return this.#ask({ kind: "plan", question: "Seal this playbook", files, read: readPlanText }, signal);
    }
    const writer = hasPlanner ? "planner" : undefined;
    return this.#ask({ kind: "plan", question: "Seal this plan", writer, asFile, read: readPlanText }, signal);
  }

  async askOfCommands({ commands, files, task }: CommandsPreview, signal: AbortSignal): Promise<boolean> {
    const lead = `To try its draft${task ? ` for ${task}` : ""}, the author wants to run this, with your rights:`;
    printLines(process.stderr, ["", lead, ...commands.map((command) => plain(command).replace(/^/gm, "  ")), ""]);
    const paper = { kind: "contract", question: "Run it", files: files.length > 0 ? files : undefined } as const;
    return (await this.#ask({ ...paper, read: readContractText }, signal)) === true;
  }

  async askOfAmendments(preview: ApprovalPreview, signal: AbortSignal): Promise<boolean> {
    const palette = paletteFor(process.stderr);
    printLines(process.stderr, [
      "",
      ...summaryLines(preview.summary, palette),
      ...approvalLines(preview, palette),
      "",
      palette.dim("A no stops the run and keeps its work; a resume with --note then sends it back."),
    ]);
    const question = `${preview.proposals.every(({ how }) => how === "set-aside") ? "Set these aside" : "Approve these changes"}${preview.task ? ` for ${preview.task}` : ""}? [y/N] `;
    for (;;) {
      const answer = (await this.#line(question, signal))?.toLowerCase() ?? "";
      if (VERDICT.test(answer)) return /^[ya]/.test(answer);
    }
  }

  /** An empty line is no answer. */
  askOfNote({ from, text }: Posted, signal: AbortSignal): Promise<string | undefined> {
    return this.#line(
      `\n${from} asks: ${oneLine(text)}\nYour answer (or Enter, to answer later with --resume): `,
      signal,
    );
  }

  async #ask<Source>(
    paper: Paper<Source>,
    signal: AbortSignal,
  ): Promise<boolean | { feedback: string } | { edited: Source }> {
    const { question, writer, files, asFile } = paper;
    const choices = [asFile && "e edits it", files && "v views its files", writer && "f sends feedback"].filter(
      Boolean,
    );
    let unfinished: string | undefined;
    for (;;) {
      const answer =
        (
          await this.#line(`${question}${choices.length > 0 ? ` (${choices.join(", ")})` : ""}? [y/N] `, signal)
        )?.toLowerCase() ?? "";
      if (VERDICT.test(answer)) {
        process.stderr.write("\n");
        return /^[ya]/.test(answer);
      }
      if (/^(?:v|view)$/.test(answer))
        printLines(
          process.stderr,
          (files ?? []).map((file) => plain(`\n--- ${file.path}\n${file.content}`)),
        );
      const feedback =
        writer && /^(?:f|feedback)$/.test(answer)
          ? await this.#line(`What should the ${writer} change? `, signal)
          : undefined;
      if (feedback) return { feedback };
      if (!asFile || !/^(?:e|edit)$/.test(answer)) continue;
      const edit = await inEditor(unfinished ?? (await asFile()), paper);
      if (edit.source) return { edited: edit.source };
      unfinished = edit.text;
    }
  }

  close(): void {
    this.#reader?.input.close();
    this.#reader = undefined;
  }

  async #line(question: string, signal: AbortSignal): Promise<string | undefined> {
    if (!this.#reader) {
      // The terminal's own line editing stays on, so Ctrl-C is still a signal.
      const input = readline.createInterface({ input: process.stdin, terminal: false });
      this.#reader = { input, lines: input[Symbol.asyncIterator]() };
    }
    process.stderr.write(question);
    const onAbort = addAbortListener(signal, () => this.close());
    const { done, value } = await this.#reader.lines.next();
    onAbort[Symbol.dispose]();
    return done ? undefined : value.trim();
  }
}

/** A text that does not read comes back without a source, so that the next edit goes on from it. */
async function inEditor<Source>(
  before: string,
  { kind, read }: Paper<Source>,
): Promise<{ text: string; source?: Source }> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-edit-"));
  const file = path.join(folder, `${kind}.yml`);
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  let text = before;
  try {
    fs.writeFileSync(file, before);
    const { failed } = execaSync("/bin/sh", ["-c", `${editor} "$1"`, "sh", file], { stdio: [0, 2, 2], reject: false });
    text = await readTextFile(file);
    if (failed) throw new UsageError(`the editor \`${editor}\` failed; set EDITOR to one that works`);
    return { text, source: read(text, `${kind}.yml`) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    printLines(process.stderr, [`${error.message}. The ${kind} is as it was; e goes on with your edit.`]);
    return { text };
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
