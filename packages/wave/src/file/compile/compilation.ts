import type { LaneConfig } from "../config.ts";
import type { SectionKind, WaveDocument } from "../document.ts";
import type { Surroundings } from "../surroundings.ts";

/** One wave on its way to being a plan, and what there is to tell about that. */
export class Compilation {
  readonly warnings: Set<string>;
  readonly document: WaveDocument;
  readonly config: LaneConfig;
  readonly around: Surroundings;
  readonly #details = new Map<string, string[]>();

  constructor(document: WaveDocument, config: LaneConfig, around: Surroundings) {
    this.warnings = new Set(document.warnings);
    this.document = document;
    this.config = config;
    this.around = around;
  }

  /** Adds to the account of how a section was treated. */
  tell(kind: SectionKind, agent: string | undefined, detail: string): void {
    this.#details.set(`${kind}/${agent ?? ""}`, [...this.told(kind, agent), detail]);
  }

  told(kind: SectionKind, agent: string | undefined): string[] {
    return this.#details.get(`${kind}/${agent ?? ""}`) ?? [];
  }
}
