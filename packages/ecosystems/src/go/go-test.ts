import * as z from "zod";
import type { Ledger } from "../reports/ledger.ts";
import type { Format, Reader } from "../reports/reader.ts";
import type { Tally } from "../reports/tally.ts";
import { clip } from "../reports/text.ts";
import { GoPackage } from "./go-package.ts";

/** go test names its tests with `-v` or `-json`. Without them it names only failures, and nothing is counted. */
export const goTest: Format = {
  runner: "go",
  cue: /^(?:=== RUN {3}|--- FAIL: |ok {2}\t|FAIL\t|\{"(?:Time|Action)":)/,
  read: (ledger) => new GoReader(ledger),
};

const MAX_OPEN_PACKAGES = 256;
const OutputEvent = z.object({ Action: z.literal("output"), Package: z.string(), Output: z.string() });

const VERDICT = /^(?:ok {2}|FAIL)\t(\S+)(?:\t(?:\d+\.\d+s|\(cached\))| \[(?:build|setup) failed\])/;

class GoReader implements Reader {
  readonly #ledger: Ledger;
  /** Text shows one package at a time, under the key "". JSON interleaves them. */
  readonly #packages = new Map<string, GoPackage>();
  /** Packages that passed without a word. Only once `-v` has shown itself does that mean they ran nothing. */
  readonly #mute: Tally;
  #verbose = false;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#mute = ledger.tally();
  }

  line(text: string): boolean {
    const event = text.startsWith('{"') && text.includes('"Action":"output"') ? parseEvent(text) : undefined;
    if (!event) return this.#output("", text);
    this.#output(clip(event.Package), event.Output.trimEnd());
    return false;
  }

  end(): void {
    for (const open of this.#packages.values()) open.close({ byGoTest: false });
    if (this.#mute.silentFiles.length === 0) return;
    this.#ledger.enter(this.#verbose ? this.#mute : this.#ledger.tally().withoutCounts(), { finished: true });
  }

  #output(key: string, text: string): boolean {
    const name = VERDICT.exec(text)?.[1];
    const open = this.#packages.get(key) ?? this.#start(key, text);
    if (name === undefined) return open?.line(text) ?? false;

    this.#packages.delete(key);
    this.#verbose ||= open?.verbose ?? false;
    if (open) open.close({ byGoTest: true });
    // It did not build, or it died before its first test.
    else if (text.startsWith("FAIL")) this.#ledger.enterSilentFile("unloaded", name);
    else if (text.endsWith("[no tests to run]")) this.#ledger.enterSilentFile("empty", name);
    else this.#mute.silentFile("empty", name);
    return false;
  }

  #start(key: string, text: string): GoPackage | undefined {
    if (this.#packages.size === MAX_OPEN_PACKAGES || !GoPackage.startsWith(text)) return undefined;
    const started = new GoPackage(this.#ledger);
    this.#packages.set(key, started);
    return started;
  }
}

function parseEvent(text: string): z.infer<typeof OutputEvent> | undefined {
  try {
    return OutputEvent.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
