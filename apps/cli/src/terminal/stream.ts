import type { RunState } from "@twokey/core";
import { clip, counted, MAIN_TASK } from "@twokey/core/internal";
import type { Progress } from "@twokey/engine";
import { oneLine, plain } from "@twokey/runs/internal";
import { Secrets } from "@twokey/workspace/internal";
import wrapAnsi from "wrap-ansi";
import type { Palette } from "./text.ts";

const LONGEST_TOOL_LINE = 300;
const LONGEST_MESSAGE = 8000;
const NARROWEST_BESIDE = 30;
const WRAPPING = { hard: true, trim: false };

type Heard = Extract<Progress, { type: "agent" }>;

/** Shows what agents say and do, as it happens. It keeps nothing: what the screen cannot take is counted and dropped. */
export class AgentStream {
  readonly #palette: Palette;
  readonly #offer: (lines: readonly string[]) => boolean;
  readonly #redact = Secrets.ofEnv().redact;
  /** The calls under way that have met held-out tests. Progress may be going to a file that the worker can read. */
  readonly #withheld = new Set<string>();
  #state?: RunState;
  #dropped = 0;

  /** `offer` prints lines, or returns false if it cannot now. */
  constructor(palette: Palette, offer: (lines: readonly string[]) => boolean) {
    this.#palette = palette;
    this.#offer = offer;
  }

  update(progress: Progress): void {
    if ("state" in progress) this.#state = progress.state;
    if (progress.type === "agent") this.#show(this.#linesOf(progress));
    if (progress.type !== "call-ended") return;
    this.#withheld.delete(speakerOf(progress.call));
    this.#show([]);
  }

  #show(lines: readonly string[]): void {
    const gap = this.#dropped > 0 ? [this.#palette.dim(`[${counted(this.#dropped, "line")} not shown]`)] : [];
    this.#dropped = this.#offer([...gap, ...lines]) ? 0 : this.#dropped + lines.length;
  }

  #linesOf(heard: Heard): string[] {
    const { event } = heard;
    const speaker = speakerOf(heard);
    if ((event.type !== "message" && event.type !== "tool") || this.#withheld.has(speaker)) return [];
    // Escape sequences go first, since one could sit in the middle of a secret.
    const said = this.#redact(plain(event.type === "message" ? event.text : `${event.name} ${event.detail}`));
    let text =
      event.type === "message"
        ? clip(said, LONGEST_MESSAGE)
        : `> ${event.isDenied ? "denied: " : ""}${clip(oneLine(said), LONGEST_TOOL_LINE)}`;
    if (this.#meetsHeldOut(heard, said)) {
      this.#withheld.add(speaker);
      text = "[not shown, as it may hold held-out tests]";
    }
    return this.#laidOut(
      speaker,
      text.split("\n").filter((line) => line.trim() !== ""),
    );
  }

  /** Where the name leaves too little room, it goes above the text. */
  #laidOut(speaker: string, lines: readonly string[]): string[] {
    const { dim, columns } = this.#palette;
    if (!columns) return lines.map((line) => dim(`${speaker} │ `) + line);
    const isBeside = columns - speaker.length >= NARROWEST_BESIDE;
    const prefix = `${isBeside ? speaker : " "} │ `;
    const rows = lines.flatMap((line) => wrapAnsi(line, Math.max(1, columns - prefix.length), WRAPPING).split("\n"));
    return [...(isBeside || rows.length === 0 ? [] : [dim(speaker)]), ...rows.map((row) => dim(prefix) + row)];
  }

  #meetsHeldOut({ task, role }: Heard, said: string): boolean {
    if (role !== "author" && role !== "critic") return false;
    return (
      said.includes('"holdout"') || this.#state?.tasks.find(({ id }) => id === task)?.contract.holdout !== undefined
    );
  }
}

/** A worker's seat counts from 1, and a reviewer's from 0. */
function speakerOf({ task, role, seat }: Pick<Heard, "task" | "role" | "seat">): string {
  const place = seat ? [`#${role === "worker" ? seat : seat + 1}`] : [];
  return [...(task === MAIN_TASK ? [] : [oneLine(task)]), role, ...place].join(" ");
}
