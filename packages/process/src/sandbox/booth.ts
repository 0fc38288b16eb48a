import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { PathRule } from "./sandbox.ts";
import { succeeds } from "./succeeds.ts";

/** The files that one sandboxed process has to itself. The booths of all others are hidden from it. */
export class Booth {
  readonly #all = allBooths();
  readonly #folder = fs.mkdtempSync(`${this.#all}/`);
  readonly id: string = `${process.pid}-${path.basename(this.#folder)}`;
  readonly temp: string = path.join(this.#folder, "tmp");
  readonly socket: string = path.join(this.#folder, "proxy");
  readonly #arrival = path.join(this.#folder, "arrived");
  #covers = 0;

  constructor() {
    fs.mkdirSync(this.temp);
    fs.writeFileSync(this.#arrival, "");
  }

  get rules(): PathRule[] {
    return [
      { path: this.#all, access: "hide" },
      { path: this.#folder, access: "read" },
      { path: this.temp, access: "write" },
      { path: this.#arrival, access: "write" },
    ];
  }

  /** `argv`, made to leave a sign that it started. A sandbox that failed to set up exits like a command that failed. */
  announced(argv: readonly string[]): string[] {
    return ["/bin/sh", "-c", 'echo > "$0" && exec "$@"', this.#arrival, ...argv];
  }

  get hasArrived(): boolean {
    return (fs.statSync(this.#arrival, { throwIfNoEntry: false })?.size ?? 0) > 0;
  }

  /** A new file with this text. */
  cover(text: string): string {
    const file = path.join(this.#folder, `cover-${++this.#covers}`);
    fs.writeFileSync(file, text, { mode: 0o600 });
    return file;
  }

  /** Never throws. */
  async remove(): Promise<void> {
    const remove = () => fs.promises.rm(this.#folder, { recursive: true, force: true });
    await remove()
      .catch(() => succeeds("chmod", ["-R", "u+rwX", this.#folder]).then(remove))
      .catch(() => {});
  }
}

function allBooths(): string {
  const user = process.getuid?.();
  const folder = path.join(fs.realpathSync(os.tmpdir()), `twokey-${user}`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stat = fs.lstatSync(folder);
  if (stat.isDirectory() && stat.uid === user) return folder;
  throw new Error(`${folder} is not a folder of yours; set TMPDIR to another place`);
}
