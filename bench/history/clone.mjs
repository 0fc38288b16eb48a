import fs from "node:fs";
import path from "node:path";
import { escapeGlob } from "./escape-glob.mjs";
import { entriesOf, failureOf, git } from "./processes.mjs";

const MANIFEST =
  /[\t/](package\.json|pyproject\.toml|setup\.(py|cfg)|Pipfile|Gemfile|composer\.json|Cargo\.toml|go\.(mod|sum)|pom\.xml|npm-shrinkwrap\.json|[^/]*(\.lockb?|-lock\.(json|yaml))|[^/]*requirements[^/]*(\/[^/]*)?\.txt)$/;

/** The user's folder in a replay: a clone that moves from commit to commit and keeps its dependencies. */
export class Clone {
  /** @type {string | undefined} The manifests and lockfiles of the last install that worked. */
  #installed;
  /** @type {string[]} What setup wrote that the project does not ignore. */
  #leftovers = [];
  #setup;

  /**
   * @param {string} repository
   * @param {string} folder
   * @param {string | undefined} setup
   */
  constructor(repository, folder, setup) {
    this.folder = folder;
    this.#setup = setup;
    git(folder, ["clone", "--quiet", "--no-checkout", "--no-hardlinks", "--origin=origin", "--", repository, "."]);
    // With no remote, nothing that runs here can push to the repository.
    git(folder, ["remote", "remove", "origin"]);
  }

  /**
   * Leaves a clean folder at a commit, with its dependencies. Gives the failure of setup, or null.
   * @param {string} id
   * @param {readonly string[]} [reserved] Paths that are about to be added, and so must not be ignored.
   */
  checkOut(id, reserved = []) {
    git(this.folder, ["checkout", "--quiet", "--force", "-B", "twokey-replay", id]);
    git(this.folder, ["clean", "--quiet", "--force", "-d"]);
    const failure = this.#install();
    this.#ignoreLeftovers(reserved);
    return failure;
  }

  /**
   * The paths at which the folder differs from a commit, ignored files aside.
   * @param {string} id
   */
  differencesFrom(id) {
    const index = { GIT_INDEX_FILE: path.join(this.folder, ".git", "replay-index") };
    git(this.folder, ["read-tree", id], index);
    git(this.folder, ["update-index", "-q", "--refresh"], index);
    return entriesOf(git(this.folder, ["ls-files", "-z", "--modified", "--others", "--exclude-standard"], index));
  }

  #install() {
    if (this.#setup === undefined) return null;
    const manifests = entriesOf(git(this.folder, ["ls-tree", "-r", "-z", "HEAD"]))
      .filter((entry) => MANIFEST.test(entry))
      .join("\n");
    if (manifests === this.#installed) return null;
    const failure = failureOf(this.folder, this.#setup);
    this.#installed = failure === null ? manifests : undefined;
    // An installer may rewrite its lockfile.
    git(this.folder, ["reset", "--quiet", "--hard"]);
    return failure;
  }

  /** @param {readonly string[]} reserved */
  #ignoreLeftovers(reserved) {
    const untracked = ["ls-files", "-z", "--others", "--exclude-standard", "--directory", "--no-empty-directory"];
    const all = [...this.#leftovers, ...entriesOf(git(this.folder, untracked))];
    this.#leftovers = all.filter((file) => !reserved.includes(file));
    const exclude = path.join(this.folder, ".git", "info", "exclude");
    fs.mkdirSync(path.dirname(exclude), { recursive: true });
    fs.writeFileSync(exclude, this.#leftovers.map((file) => `/${escapeGlob(file)}\n`).join(""));
    git(this.folder, ["clean", "--quiet", "--force"]);
  }
}
