import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { type ContractSource, readContractText } from "@twokey/contract";
import { UsageError } from "@twokey/core";
import type { SealAnswer, SealPreview } from "@twokey/engine";
import { readTextFile } from "../options/text-file.ts";
import { printLines } from "./print.ts";
import { plain } from "./text.ts";

/** Only a clear yes seals. The end of input is a no, and anything else is asked again. */
export class SealPrompt {
  /** One reader serves every question, so that what was typed ahead is not lost. */
  #reader?: { input: readline.Interface; lines: AsyncIterator<string> };

  async ask(
    { hasAuthor, contract }: SealPreview,
    signal: AbortSignal,
    asFile: () => Promise<string>,
  ): Promise<SealAnswer> {
    const choices = ["e edits it", contract.files && "v views its files", hasAuthor && "f sends feedback"].filter(
      Boolean,
    );
    let unfinished: string | undefined;
    for (;;) {
      const answer =
        (await this.#line(`Seal this contract and start (${choices.join(", ")})? [y/N] `, signal))?.toLowerCase() ?? "";
      if (/^(?:y|yes|a|approve|n|no|r|reject|q|quit|)$/.test(answer)) {
        this.close();
        process.stderr.write("\n");
        return /^[ya]/.test(answer);
      }
      if (/^(?:v|view)$/.test(answer))
        printLines(
          process.stderr,
          (contract.files ?? []).map((file) => plain(`\n--- ${file.path}\n${file.content}`)),
        );
      const feedback =
        hasAuthor && /^(?:f|feedback)$/.test(answer)
          ? await this.#line("What should the author change? ", signal)
          : undefined;
      if (feedback) return { feedback };
      if (!/^(?:e|edit)$/.test(answer)) continue;
      const edit = await inEditor(unfinished ?? (await asFile()));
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
      const input = readline.createInterface({ input: process.stdin, terminal: false, signal });
      this.#reader = { input, lines: input[Symbol.asyncIterator]() };
    }
    process.stderr.write(question);
    const { done, value } = await this.#reader.lines.next();
    return done ? undefined : value.trim();
  }
}

/** A text that does not read as a contract comes back without a source, so that the next edit goes on from it. */
async function inEditor(before: string): Promise<{ text: string; source?: ContractSource }> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-edit-"));
  const file = path.join(folder, "contract.yml");
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  let text = before;
  try {
    fs.writeFileSync(file, before);
    const { status } = spawnSync("/bin/sh", ["-c", `${editor} "$1"`, "sh", file], { stdio: [0, 2, 2] });
    text = await readTextFile(file);
    if (status !== 0) throw new UsageError(`the editor \`${editor}\` failed; set EDITOR to one that works`);
    return { text, source: readContractText(text, "contract.yml") };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    printLines(process.stderr, [`${error.message}. The contract is as it was; e goes on with your edit.`]);
    return { text };
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
