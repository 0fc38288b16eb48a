export type SandboxKind = "bwrap" | "seatbelt" | "firejail" | "container";

/** What a process may do at a path and below it. The deepest rule decides, and of two for one path, the later. */
export interface PathRule {
  path: string;
  access: "read" | "write" | "hide";
  /** Where an overlay can be mounted on this folder, writes succeed and never reach it. Elsewhere `access` holds. */
  overlay?: Overlay;
  /** What a hidden file appears to hold. The default is nothing. */
  standIn?: string;
}

export interface Overlay {
  /** A folder in which earlier processes' writes were kept. This process sees them. */
  layer?: string;
  /** Keeps this process's writes in `layer` too. Only one process at a time may do so. */
  keeps?: boolean;
}

/** `none` leaves a process its own loopback. A list has hosts such as `example.com`, `*.example.com` or `localhost:5432`. */
export type Network = "none" | "allow" | readonly string[];

/** The bounds of one process. Whatever no rule names is read-only, and `$TMPDIR` is a new folder of its own. */
export interface Sandbox {
  kind: SandboxKind;
  /** For the kind `container`. */
  image?: string;
  /** A rule for a path that does not exist is left out. */
  paths: readonly PathRule[];
  network: Network;
  /** Variables that are set inside, over the command's own. */
  env?: Readonly<Record<string, string>>;
}

/** A command to confine. Its rules have real paths, and come outermost first. */
export interface Confined extends Pick<Sandbox, "image"> {
  argv: readonly string[];
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  rules: readonly SettledRule[];
  hasNetwork: boolean;
  /** Which of the wrapper's programs was found. */
  program?: string;
  /** Differs from one process to the next. */
  id: string;
}

export interface SettledRule extends PathRule {
  isFolder: boolean;
  /** The file to show in place of a hidden one. */
  cover?: string;
}

/** One way to confine a process. */
export interface Wrapper {
  /** The programs that can do it, first choice first. */
  programs: readonly string[];
  /** What to do when there is none, or it does not work. */
  remedy: string;
  args(confined: Confined): string[];
  /** The arguments that end what killing the program would leave running. */
  endArgs?(id: string): string[];
}
