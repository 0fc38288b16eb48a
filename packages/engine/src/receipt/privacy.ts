import os from "node:os";
import path from "node:path";
import { withoutSecrets } from "@twokey/workspace";

export const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----[^-]*/,
  /\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza)[\w-]{12,}/,
  /\beyJ[\w-]{10,2000}\.eyJ[\w.-]{10,}/,
  /(?<=:\/\/)[^/\s:@]{0,200}:[^/\s@]{1,200}(?=@)/,
  /(?<=(?:secret|token|passw(?:or)?d|api_?key)\w{0,20}["']? ?[:=] ?["'])[^\s"']{8,}/,
];
const SECRET_FILE =
  /(?:^|\/)(?:\.env(?!\.(?:example|sample))(?:\..+)?|\.netrc|id_(?:rsa|ed25519))$|\.(?:pem|key|p12|pfx)$/;
const MACHINE_PATH = /(?<![\w.~>-])\/(?:home|Users|root|tmp|private|var|opt|usr|mnt|srv|nix|Volumes)\/[^\s"'`:,)]+/g;
/** A shorter value, such as "true", is in ordinary text by chance. */
const SHORTEST_SECRET = 8;

/** Knows what must not leave this machine: its secrets, and where things are on it. */
export class Privacy {
  readonly #secrets: RegExp;
  readonly #values: string[];
  readonly #places: [string, string][];

  constructor(places: { project: string; state: string }) {
    this.#secrets = new RegExp(SECRET_SHAPES.map(({ source }) => source).join("|"), "gi");
    this.#values = withoutSecrets(process.env, [])
      .withheld.map((name) => process.env[name] ?? "")
      .filter(({ length }) => length >= SHORTEST_SECRET);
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
    const words = [...this.#values, ...this.#places.map(([folder]) => folder)];
    if (SECRET_FILE.test(file) || words.some((word) => bytes.includes(word))) return false;
    return bytes.toString("latin1").search(this.#secrets) === -1;
  }

  /** A copy of JSON data, with every string masked. */
  mask<Data>(data: Data): Data {
    return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? this.#maskText(value) : value));
  }

  #maskText(text: string): string {
    const withoutValues = this.#values.reduce((rest, value) => rest.replaceAll(value, "<secret>"), text);
    return this.#places
      .reduce((rest, [folder, name]) => rest.replaceAll(folder, name), withoutValues)
      .replace(this.#secrets, "<secret>")
      .replace(MACHINE_PATH, "<path>");
  }
}
