import fs from "node:fs";
import path from "node:path";
import type { Report } from "@twokey/ecosystems";
import { readTestLists, TEST_LIST } from "@twokey/ecosystems/internal";
import { digest } from "../digest.ts";
import { entriesOf } from "./entries.ts";

const LARGEST_LIST = 64 * 1024 * 1024;

/** Where runners leave their reports. It is emptied around each command, so none can read or forge another's. */
export class ReportFolder {
  readonly path: string;
  readonly #root: string;
  helpers: Readonly<Record<string, string>> = {};

  /** The path is the same for each step in one venue, because runners print it. */
  constructor(logFolder: string, root: string) {
    this.path = path.join(logFolder, "..", "reports", digest(root).slice(0, 8));
    this.#root = root;
  }

  prepare(): void {
    this.clear();
    fs.mkdirSync(this.path, { recursive: true });
    for (const [name, text] of Object.entries(this.helpers)) fs.writeFileSync(path.join(this.path, name), text);
  }

  lists(): Report[] {
    const files = entriesOf(this.path).flatMap((entry) =>
      entry.isFile() && entry.name.endsWith(TEST_LIST) ? path.join(this.path, entry.name) : [],
    );
    const texts = files
      .filter((file) => fs.statSync(file).size <= LARGEST_LIST)
      .map((file) => fs.readFileSync(file, "utf8"));
    return readTestLists(texts, this.#root);
  }

  clear(): void {
    fs.rmSync(this.path, { recursive: true, force: true });
  }
}
