import type { LaneConfig, ReadFile } from "../config.ts";
import type { SectionKind, WaveDocument } from "../document.ts";

/** All that a wave's plan depends on, beside its file. */
export interface Surroundings {
  /** The folder that the wave's paths start from. */
  cwd: string;
  /** The top of the project, from which lanes are named. */
  root: string;
  read: ReadFile;
  /** The run's own agent, and whether the user chose it. */
  harness: { name: string; isNamed: boolean };
  /** Whether an executor can run here. Undefined for a name that is no harness's. */
  isInstalled(harness: string): boolean | undefined;
  context7Command?: string;
  /** A dry run runs no command, and keeps the agents that are not installed. */
  isDryRun: boolean;
}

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
