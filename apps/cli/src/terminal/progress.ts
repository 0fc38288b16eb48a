import type { Command, RunState } from "@twokey/core";
import type { Progress } from "@twokey/engine";
import { createLogUpdate } from "log-update";
import { eventLines } from "./event-lines.ts";
import { printLines } from "./print.ts";
import { sealLines } from "./seal.ts";
import { clip, counted, field, formatDuration, isTerminal, oneLine, paletteFor } from "./text.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

const DOING: Partial<Record<Command["type"], string>> = {
  prepare: "Preparing the clean room",
  work: "The worker is at work",
  verify: "Checking",
  review: "The reviewer is reading",
  "try-in-place": "Trying the checks in your own folder",
};

/** Prints a run's progress on stderr: lines that stay and, on a terminal, a live status below them. */
export class ProgressView {
  readonly #palette = paletteFor(process.stderr);
  readonly #live = isTerminal(process.stderr) ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  readonly #timer = this.#live && setInterval(() => this.#draw(), FRAME_MS).unref();
  #state?: RunState;
  #step?: { doing: string; began: number; notBefore: number; detail: string };

  update(progress: Progress): void {
    if ("state" in progress) this.#state = progress.state;
    switch (progress.type) {
      case "event":
        this.print(eventLines(progress.event, progress.state, this.#palette));
        break;
      case "seal":
        if (this.#state)
          this.print([
            ...sealLines(progress.preview, this.#state.settings, this.#palette),
            ...(this.#state.settings.autonomous ? [] : [""]),
          ]);
        break;
      case "command":
        this.#begin(progress.command);
        break;
      case "rung":
        this.#detail(progress.rung.command);
        break;
      case "agent":
        if (progress.event.type === "tool") this.#detail(`${progress.event.name} ${progress.event.detail}`);
        if (progress.event.type === "message") this.#detail(progress.event.text);
    }
  }

  say(label: string, text: string): void {
    this.print(field(label, [oneLine(text)], this.#palette));
  }

  print(lines: readonly string[]): void {
    this.#live?.clear();
    printLines(process.stderr, lines);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#live?.clear();
  }

  #begin(command: Command): void {
    const [doing, notBefore] = [DOING[command.type], "notBefore" in command ? command.notBefore : 0];
    this.#live?.clear();
    this.#step =
      doing === undefined ? undefined : { doing, began: Math.max(Date.now(), notBefore), notBefore, detail: "" };
    if (notBefore > Date.now()) this.say("Waiting", `${formatDuration(notBefore - Date.now())}, for the limit to lift`);
  }

  #detail(text: string): void {
    if (this.#step && this.#live) this.#step.detail = oneLine(text.slice(0, 300));
  }

  #draw(): void {
    if (!this.#step || !this.#state) return;
    const { doing, began, notBefore, detail } = this.#step;
    const now = Date.now();
    const seconds = (ms: number) => formatDuration(Math.floor(ms / 1000) * 1000);
    const { tokens } = this.#state.spend;
    const status =
      now < notBefore ? [`Waiting out a limit`, `${seconds(notBefore - now)} to go`] : [doing, seconds(now - began)];
    const width = (process.stderr.columns || 80) - 3;
    const frame = this.#palette.cyan(SPINNER[Math.floor(now / FRAME_MS) % SPINNER.length]);
    const headline = clip([...status, ...(tokens > 0 ? [counted(tokens, "token")] : [])].join(" · "), width);
    this.#live?.(`${frame} ${headline}\n  ${this.#palette.dim(clip(detail, width))}`);
  }
}
