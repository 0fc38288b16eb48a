export interface Installer {
  lockfile: string;
  run: string;
  /** Where it installs. Absent when that is outside the project, so that nothing shows whether it has run. */
  into?: string;
  /** For a file that is no real lockfile: whether there is anything to install from the one in `home`. */
  applies?(home: string, view: InstallView): Promise<boolean> | boolean;
  /** What to add to `run` for the project in `home`. */
  operands?(home: string, view: InstallView): Promise<string[]> | string[];
}

/** The project as setup sees it. Paths are from its root. */
export interface InstallView {
  /** Whether the snapshot has this file. */
  has(file: string): boolean;
  read(file: string): Promise<string | undefined>;
  /** Whether this ignored file or folder is there. */
  isInstalled(entry: string): boolean;
}
