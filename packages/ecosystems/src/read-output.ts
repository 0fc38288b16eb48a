import { ECOSYSTEMS } from "./ecosystems.ts";
import { junitOutput } from "./junit/output.ts";
import { Ledger } from "./reports/ledger.ts";
import { NameStore } from "./reports/names.ts";
import { splitPrefixes } from "./reports/prefixes.ts";
import type { Format, Reader, Stream } from "./reports/reader.ts";
import type { Report } from "./reports/report.ts";
import { clip, withoutTerminalCodes } from "./reports/text.ts";

// Earlier formats get the first claim, and Node's are the least particular.
const ALL = [junitOutput, ...ECOSYSTEMS.toReversed().flatMap(({ formats = [] }) => formats)];
const DISTINCTIVE = ALL.filter(({ isLastResort }) => !isLastResort);
const FORMATS = [...DISTINCTIVE, ...ALL.filter(({ isLastResort }) => isLastResort)];
const DISTINCTIVE_CUE = new RegExp(DISTINCTIVE.map((format) => format.cue.source).join("|"));

export interface OutputReader {
  line(text: string, stream: Stream): void;
  /** One report for each kind of runner that was recognised. */
  end(): Report[];
}

/** Finds the test reports in a check's output. Paths under `root`, the project's absolute folder, become relative. */
export function readOutput(root: string): OutputReader {
  const names = new NameStore(root);
  const ledgers = new Map(FORMATS.map((format) => [format, new Ledger(format.runner, names)]));
  const splitPrefix = splitPrefixes();
  const unprefixed = new Lane(ledgers);
  const prefixed = new Map<string, Lane>();

  function laneOf(prefix: string): Lane {
    const known = prefixed.get(prefix);
    if (known) return known;
    const lane = new Lane(ledgers);
    prefixed.set(clip(prefix), lane);
    return lane;
  }

  return {
    line(raw, stream) {
      const text = withoutTerminalCodes(raw);
      const split = splitPrefix(text);
      if (split) laneOf(split.prefix).line(split.text, stream);
      else unprefixed.line(text, stream);
    },
    end() {
      for (const lane of [unprefixed, ...prefixed.values()]) lane.end();
      return [...ledgers.values()].flatMap((ledger) => ledger.report ?? []);
    },
  };
}

/** The output of one package. Those of a workspace interleave, so each has readers of its own. */
class Lane {
  readonly #readers: { cue: RegExp; reader: Reader }[];
  readonly #lastResort: { cue: RegExp; reader: Reader }[];
  readonly #claimant: Record<Stream, Reader | undefined> = { stdout: undefined, stderr: undefined };

  constructor(ledgers: ReadonlyMap<Format, Ledger>) {
    this.#readers = [...ledgers].map(([format, ledger]) => ({ cue: format.cue, reader: format.read(ledger) }));
    this.#lastResort = this.#readers.slice(DISTINCTIVE.length);
  }

  line(text: string, stream: Stream): void {
    const claimant = this.#claimant[stream];
    if (claimant?.line(text, stream)) return;
    this.#claimant[stream] = undefined;
    for (const { cue, reader } of DISTINCTIVE_CUE.test(text) ? this.#readers : this.#lastResort) {
      if (reader !== claimant && cue.test(text) && reader.line(text, stream)) {
        this.#claimant[stream] = reader;
        return;
      }
    }
  }

  end(): void {
    for (const { reader } of this.#readers) reader.end();
  }
}
