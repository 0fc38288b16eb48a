import { type Command, chainOf, type Role, type RunState, spendOf } from "@twokey/core";
import type { Progress } from "@twokey/engine";
import { listOf } from "@twokey/verify";
import { createLogUpdate } from "log-update";
import { describeAgent } from "./agents.ts";
import { eventLines } from "./event-lines.ts";
import { printLines } from "./print.ts";
import { sealLines } from "./seal.ts";
import { clip, counted, field, formatDuration, isTerminal, oneLine, paletteFor } from "./text.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const REMINDER_MS = 60_000;

const PLAYED_BY = { work: "worker", draft: "author", solve: "reference" } as const;

const DOING: Partial<Record<Command["type"], string>> = {
  draft: "The author is writing the contract",
  "try-draft": "Trying the draft",
  solve: "A throwaway solution is being written",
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
  readonly #installed: readonly string[];
  /** The place in its chain of the agent that last played each role. */
  readonly #playing = new Map<Role, number>();
  #reminder?: NodeJS.Timeout;
  #state?: RunState;
  #step?: { doing: string; began: number; notBefore: number; detail: string };

  constructor(installed: readonly string[] = []) {
    this.#installed = installed;
  }

  update(progress: Progress): void {
    if ("state" in progress) this.#state = progress.state;
    switch (progress.type) {
      case "event":
        this.print(eventLines(progress.event, progress.state, this.#palette));
        if (progress.event.type === "run.created") this.#sayWhichAgent();
        break;
      case "seal":
        if (this.#state)
          this.print([
            ...sealLines(progress.preview, this.#state.settings, this.#palette),
            ...(this.#state.settings.autonomous ? [] : [""]),
          ]);
        break;
      case "command":
        this.#sayWhoPlays(progress.command, progress.state);
        this.#begin(progress.command);
        break;
      case "unmetered":
        this.say("Beware", `${listOf(progress.harnesses)} may report no usage, which the budget then cannot count.`);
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
    if (lines.length === 0) return;
    this.#live?.clear();
    printLines(process.stderr, lines);
  }

  close(): void {
    clearInterval(this.#timer);
    clearTimeout(this.#reminder);
    this.#live?.clear();
  }

  #sayWhichAgent(): void {
    const [chosen, ...others] = this.#installed;
    const choice =
      others.length > 0 ? `; so ${others.length > 1 ? "are" : "is"} ${others.join(", ")}, for --harness` : "";
    if (chosen) this.say("Using", `${chosen}, which is installed${choice}`);
  }

  #sayWhoPlays(command: Command, { settings }: RunState): void {
    if (!("notBefore" in command) || (command.type === "review" && command.role === "approver" && settings.panel))
      return;
    const { role, agent } =
      command.type === "review"
        ? { role: command.role, agent: command.seats[0]?.agent ?? 0 }
        : { role: PLAYED_BY[command.type], agent: command.agent };
    const spec = chainOf(settings, role)[agent];
    if (spec && agent !== (this.#playing.get(role) ?? 0))
      this.say("Fallback", `${describeAgent(spec)} takes over as the ${role}`);
    this.#playing.set(role, agent);
  }

  #begin(command: Command): void {
    const [doing, notBefore] = [DOING[command.type], "notBefore" in command ? command.notBefore : 0];
    this.#live?.clear();
    this.#step =
      doing === undefined ? undefined : { doing, began: Math.max(Date.now(), notBefore), notBefore, detail: "" };
    this.#countDown(notBefore);
  }

  /** Off a terminal there is no live status, so the time left is said again now and then. */
  #countDown(until: number): void {
    clearTimeout(this.#reminder);
    const left = Math.ceil((until - Date.now()) / 1000) * 1000;
    if (left <= 0) return;
    this.say("Waiting", `${formatDuration(left)}, until ${new Date(until).toLocaleString()}, for the limit to lift`);
    if (!this.#live)
      this.#reminder = setTimeout(
        () => this.#countDown(until),
        left > REMINDER_MS * 10 ? REMINDER_MS * 10 : REMINDER_MS,
      ).unref();
  }

  #detail(text: string): void {
    if (this.#step && this.#live) this.#step.detail = oneLine(text.slice(0, 300));
  }

  #draw(): void {
    if (!this.#step || !this.#state) return;
    const { doing, began, notBefore, detail } = this.#step;
    const now = Date.now();
    const seconds = (ms: number) => formatDuration(Math.floor(ms / 1000) * 1000);
    const { tokens } = spendOf(this.#state);
    const status =
      now < notBefore ? [`Waiting out a limit`, `${seconds(notBefore - now)} to go`] : [doing, seconds(now - began)];
    const width = (process.stderr.columns || 80) - 3;
    const frame = this.#palette.cyan(SPINNER[Math.floor(now / FRAME_MS) % SPINNER.length]);
    const headline = clip([...status, ...(tokens > 0 ? [counted(tokens, "token")] : [])].join(" · "), width);
    this.#live?.(`${frame} ${headline}\n  ${this.#palette.dim(clip(detail, width))}`);
  }
}
