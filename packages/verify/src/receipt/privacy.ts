import os from "node:os";
import path from "node:path";
import type { Secrets } from "@twokey/workspace/internal";

const SECRET_FILE =
  /(?:^|\/)(?:\.env(?!\.(?:example|sample))(?:\..+)?|\.netrc|id_(?:rsa|ed25519))$|\.(?:pem|key|p12|pfx)$/;
const MACHINE_PATH = /(?<![\w.~>-])\/(?:home|Users|root|tmp|private|var|opt|usr|mnt|srv|nix|Volumes)\/[^\s"'`:,)]+/g;

/** Knows what must not leave this machine: its secrets, and where things are on it. */
export class Privacy {
  readonly #secrets: Secrets;
  readonly #places: [string, string][];

  constructor(places: { project: string; state: string }, secrets: Secrets) {
    this.#secrets = secrets;
    const named: [string, string][] = [
      [places.state, "<state>"],
      [places.project, "<project>"],
      [os.homedir(), "<home>"],
    ];
    // A folder at the top, such as /app, says nothing of the machine, and may as well be a route.
    this.#places = named.filter(([folder]) => path.dirname(folder) !== "/");
  }

  /** Whether a file can be shared as it is. A file cannot be masked: its id would change. */
  allows(file: string, bytes: Buffer): boolean {
    if (SECRET_FILE.test(file) || this.#places.some(([folder]) => bytes.includes(folder))) return false;
    return this.#secrets.redact(bytes.toString()) === bytes.toString();
  }

  /** A copy of JSON data, with every string masked. */
  mask<Data>(data: Data): Data {
    return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? this.#maskText(value) : value));
  }

  #maskText(text: string): string {
    return this.#places
      .reduce((rest, [folder, name]) => rest.replaceAll(folder, name), this.#secrets.redact(text))
      .replace(MACHINE_PATH, "<path>");
  }
}
