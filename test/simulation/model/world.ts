import { Dice } from "../dice.ts";
import { drawScript } from "./script.ts";
import { type Files, Trees } from "./trees.ts";

/** All that lies outside twokey, and so outlives a crash. Files are only ever added to, a word at a time. */
export class World {
  readonly dice: Dice;
  readonly script: ReturnType<typeof drawScript>;
  readonly trees = new Trees();
  /** The user's folder is `folder`. The others are checkouts. */
  readonly places = new Map<string, Files>([["folder", { "mine.txt": "start" }]]);
  readonly outboxes = new Map<string, string>();
  readonly spawnFolders = new Map<string, { children: Map<string, object>; isBroken?: boolean }>();
  /** What really happened, whatever the log says. */
  readonly truth = {
    tokens: 0,
    greens: new Set<string>(),
    votes: new Set<string>(),
    prompts: new Map<string, string[]>(),
  };
  /** The steps that are under way. */
  waiting: (() => void)[] = [];
  /** What an apply that has begun has still to write into the folder. */
  unwritten = [];
  notesLeft: number;
  childrenLeft = 7;
  harshSteps: number;
  audit;
  run;
  #words = 0;

  constructor(seed: number) {
    this.dice = new Dice(seed);
    this.script = drawScript(this.dice);
    this.notesLeft = this.script.temper === "quiet" ? 0 : this.dice.int(1, 6);
    this.harshSteps = this.script.temper === "harsh" ? this.dice.int(20, 300) : 0;
  }

  get folder() {
    return this.places.get("folder");
  }

  /** Lets any other step, a timer or a crash come first. `signal` withdraws it, as it does a question at a terminal. */
  pause(signal?: AbortSignal) {
    return new Promise<void>((goOn) => {
      this.waiting.push(goOn);
      signal?.addEventListener("abort", () => (this.waiting = this.waiting.filter((other) => other !== goOn)));
    });
  }

  mishap(odds: number) {
    return this.harshSteps > 0 && this.dice.chance(odds);
  }

  word(kind: string) {
    this.#words += 1;
    return `<${kind}-${this.#words}>`;
  }

  append(place: string, file: string, kind: string) {
    const [files, word] = [this.places.get(place), this.word(kind)];
    files[file] = `${files[file] ?? ""}${word}`;
    return word;
  }

  snapshot(place: string) {
    return this.trees.put(this.places.get(place));
  }
}
