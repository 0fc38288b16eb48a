import type { Command, Role, RunState, TaskId } from "@twokey/core";
import { chainOf, clip, counted, formatDuration, listOf, MAIN_TASK, spendOf } from "@twokey/core/internal";
import type { Progress } from "@twokey/engine";
import { oneLine } from "@twokey/runs/internal";
import { createLogUpdate } from "log-update";
import { describeAgent } from "./agents.ts";
import { DOING } from "./doing.ts";
import { eventLines } from "./event-lines.ts";
import { Explainer } from "./explain.ts";
import { LiveRows } from "./live-rows.ts";
import { planLines, sealLines } from "./outline.ts";
import { printLines } from "./print.ts";
import { AgentStream } from "./stream.ts";
import { field, isTerminal, paletteFor } from "./text.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const REMINDER_MS = 60_000;
const SLOW_MS = 3000;
const MOST_UNREAD_BYTES = 256 * 1024;

/** What is shown beyond the usual progress. */
export interface Shown {
  stream?: boolean;
  explain?: boolean;
}

const PLAYED_BY = {
  work: "worker",
  draft: "author",
  solve: "reference",
  plan: "planner",
  arbitrate: "arbiter",
} as const;

/** Prints a run's progress on stderr: lines that stay and, on a terminal, a live status below them. */
export class ProgressView {
  readonly #palette = paletteFor(process.stderr);
  readonly #live = isTerminal(process.stderr) ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  readonly #timer = this.#live && setInterval(() => this.#draw(), FRAME_MS).unref();
  readonly #installed: readonly string[];
  /** The place in its chain of the agent that last played each role. */
  readonly #playing = new Map<string, number>();
  readonly #rows = new LiveRows();
  readonly #stream?: AgentStream;
  readonly #explainer?: Explainer;
  /** The lines that wait while a person is being asked something. */
  #held?: string[];
  #reminder?: NodeJS.Timeout;
  #slow?: NodeJS.Timeout;
  #state?: RunState;
  #step?: { doing: string; began: number; notBefore: number; detail: string };

  constructor(installed: readonly string[] = [], { stream, explain }: Shown = {}) {
    this.#installed = installed;
    if (stream) this.#stream = new AgentStream(this.#palette, (lines) => this.#offer(lines));
    if (explain) this.#explainer = new Explainer();
  }

  update(progress: Progress): void {
    if ("state" in progress) this.#state = progress.state;
    clearTimeout(this.#slow);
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
      case "plan":
        this.print([...planLines(progress.preview, this.#palette), ...(this.#state?.settings.autonomous ? [] : [""])]);
        break;
      case "command":
        this.#sayWhoPlays(progress.command, progress.state);
        this.#begin(progress.command);
        break;
      case "status":
        this.#sayIfSlow(progress.doing);
        break;
      case "no-workers":
        this.say("Waiting", "for a worker: there is none on the queue. Start one with `twokey worker`.");
        break;
      case "unmetered":
        this.say("Beware", `${listOf(progress.harnesses)} may report no usage, which the budget then cannot count.`);
        break;
      case "rung":
        this.#detail(progress.rung.command, progress.task);
        break;
      case "agent":
        if (progress.event.type === "tool")
          this.#detail(`${progress.event.name} ${progress.event.detail}`, progress.task, progress);
        if (progress.event.type === "message") this.#detail(progress.event.text, progress.task, progress);
    }
    this.#stream?.update(progress);
    const meaning = this.#explainer?.sentenceFor(progress);
    if (meaning) this.say("In short", meaning);
  }

  say(label: string, text: string): void {
    this.print(field(label, [oneLine(text)], this.#palette));
  }

  print(lines: readonly string[]): void {
    if (this.#held) this.#held.push(...lines);
    if (this.#held || lines.length === 0) return;
    this.#live?.clear();
    printLines(process.stderr, lines);
  }

  /** Other tasks go on while a person is asked about one. Their lines must not run through the question. */
  async quietly<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const held: string[] = [];
    this.#live?.clear();
    this.#held = held;
    try {
      return await ask();
    } finally {
      this.#held = undefined;
      this.print(held);
    }
  }

  close(): void {
    clearInterval(this.#timer);
    clearTimeout(this.#reminder);
    clearTimeout(this.#slow);
    this.#live?.clear();
  }

  /** Prints lines unless they would pile up, behind a question or a slow reader. */
  #offer(lines: readonly string[]): boolean {
    if (this.#held || process.stderr.writableLength > MOST_UNREAD_BYTES) return false;
    this.print(lines);
    return true;
  }

  /** It gets a line of its own only if nothing else has happened by the time that a person would wonder. */
  #sayIfSlow(doing: string): void {
    if (this.#step) this.#step.detail = oneLine(doing);
    this.#slow = setTimeout(() => this.say("Busy", `${doing}…`), SLOW_MS).unref();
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
    const part = role === "worker" && command.task !== MAIN_TASK ? `worker of ${command.task}` : role;
    if (spec && agent !== (this.#playing.get(part) ?? 0))
      this.say("Fallback", `${describeAgent(spec)} takes over as the ${part}`);
    this.#playing.set(part, agent);
  }

  #begin(command: Command): void {
    const [doing, notBefore] = [DOING[command.type], "notBefore" in command ? command.notBefore : 0];
    this.#step =
      doing === undefined ? undefined : { doing, began: Math.max(Date.now(), notBefore), notBefore, detail: "" };
    if (!this.#step) this.#live?.clear();
    this.#countDown(notBefore);
  }

  /** Off a terminal there is no live status, so the time left is said again now and then. */
  #countDown(until: number): void {
    clearTimeout(this.#reminder);
    const left = Math.ceil((until - Date.now()) / 1000) * 1000;
    if (left <= 0) return;
    this.say(
      "Waiting",
      `${formatDuration(left)}, until ${new Date(until).toLocaleString()}, to ask the provider again`,
    );
    if (!this.#live)
      this.#reminder = setTimeout(
        () => this.#countDown(until),
        left > REMINDER_MS * 10 ? REMINDER_MS * 10 : REMINDER_MS,
      ).unref();
  }

  #detail(text: string, task: TaskId, call?: { role: Role; seat?: number }): void {
    if (!this.#live) return;
    this.#rows.note(task, call?.role === "worker" ? call.seat : undefined, text);
    if (this.#step) this.#step.detail = oneLine(text.slice(0, 300));
  }

  #draw(): void {
    if (!this.#state || this.#held) return;
    const now = Date.now();
    const { tokens } = spendOf(this.#state);
    const spent = tokens > 0 ? [counted(tokens, "token")] : [];
    const width = (process.stderr.columns || 80) - 3;
    const frame = this.#palette.cyan(SPINNER[Math.floor(now / FRAME_MS) % SPINNER.length]);
    const rows = this.#rows.lines(
      this.#state,
      { frame, width, height: (process.stderr.rows || 24) - 3 },
      this.#palette,
    );
    if (rows.length > 0) {
      const planned = this.#state.tasks.filter(({ child }) => child);
      const landed =
        planned.length > 0
          ? [`${planned.filter(({ phase }) => phase === "done").length} of ${planned.length} landed`]
          : [];
      this.#live?.([...rows, `  ${this.#palette.dim(clip([...landed, ...spent].join(" · "), width))}`].join("\n"));
      return;
    }
    if (!this.#step) return;
    const { doing, began, notBefore, detail } = this.#step;
    const seconds = (ms: number) => formatDuration(Math.floor(ms / 1000) * 1000);
    const status =
      now < notBefore
        ? ["Waiting for the provider", `${seconds(notBefore - now)} to go`]
        : [doing, seconds(now - began)];
    const headline = clip([...status, ...spent].join(" · "), width);
    this.#live?.(`${frame} ${headline}\n  ${this.#palette.dim(clip(detail, width))}`);
  }
}
