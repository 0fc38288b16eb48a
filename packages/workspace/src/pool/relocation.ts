import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** The files in which installers write down where the project is. */
const HOLDS_PATHS =
  /\/(?:\.?bin\/[^/]+|[^/]+\.(?:pth|egg-link)|__editable__[^/]*\.py|pyvenv\.cfg|direct_url\.json|\.modules\.yaml|\.pnpm-workspace-state[^/]*)$/;
const LARGEST_FILE = 1024 * 1024;

/** Rewrites the project's path into a checkout's, so that nothing there resolves back into the user's folder. */
export class Relocation {
  readonly #from: string;
  readonly #to: string;
  readonly #spellings: RegExp;

  constructor(from: string, to: string) {
    this.#from = from;
    this.#to = to;
    const spellings = spellingsOf(from).map((text) => text.replace(/[^\w/]/g, "\\$&"));
    this.#spellings = new RegExp(`(?<![\\w.~-])(?:${spellings.join("|")})(?![\\w-]|\\.\\w)`, "g");
  }

  text(text: string): string {
    return text.replace(this.#spellings, () => this.#to);
  }

  /** The reverse, for output that people and agents read: the room's files are not theirs to edit. */
  back(text: string, root = this.#from): string {
    return text.replaceAll(this.#to, () => root).replaceAll(encodeURI(this.#to), () => encodeURI(root));
  }

  /** As `text`, for what a person has written. Below a project at /app, only a path that exists is taken for one. */
  prose(text: string): string {
    if (path.dirname(this.#from) !== "/") return this.text(text);
    return text.replace(this.#spellings, (found: string, at: number) => {
      const [rest = ""] = /^\/[\w./-]*\w/.exec(text.slice(at + found.length, at + 500)) ?? [];
      return rest !== "" && fs.existsSync(this.#from + rest) ? this.#to : found;
    });
  }

  /** Rewrites one link or small text file, given relative to the room. */
  file(file: string): void {
    const stat = fs.lstatSync(path.join(this.#to, file), { throwIfNoEntry: false });
    if (stat?.isSymbolicLink()) this.#link(file);
    // A project at /app or /src has a path that ordinary text holds by chance, as a route for one.
    else if (stat?.isFile() && path.dirname(this.#from) !== "/") this.#content(file);
  }

  /** Rewrites the links, launchers and path files throughout a cloned file or folder, or a part of one. */
  tree(entry: string, isWhole = true): void {
    const stat = fs.lstatSync(path.join(this.#to, entry), { throwIfNoEntry: false });
    if (!stat?.isDirectory()) {
      if (isWhole || stat?.isSymbolicLink()) this.file(entry);
      else if (stat?.isFile() && HOLDS_PATHS.test(entry)) this.#content(entry);
      return;
    }
    for (const child of fs.readdirSync(path.join(this.#to, entry), { withFileTypes: true })) {
      const file = `${entry}/${child.name}`;
      if (child.isDirectory()) this.tree(file);
      else if (child.isSymbolicLink()) this.#link(file);
      else if (child.isFile() && HOLDS_PATHS.test(file)) this.#content(file);
    }
  }

  /** Whether a link in the room leads out of it. */
  escapes(link: string): boolean {
    const file = path.join(this.#to, link);
    return !isWithin(this.#to, path.resolve(path.dirname(file), fs.readlinkSync(file)));
  }

  #link(link: string): void {
    if (!this.escapes(link)) return;
    const file = path.join(this.#to, link);
    const target = fs.readlinkSync(file);
    // A relative link that leaves the project must keep meaning what it meant there.
    const meant = path.resolve(this.#from, path.dirname(link), target);
    const real = path.join(realPathOr(path.dirname(meant)), path.basename(meant));
    const moved = isWithin(this.#from, real) ? path.join(this.#to, path.relative(this.#from, real)) : meant;
    if (moved === target) return;
    fs.rmSync(file);
    fs.symlinkSync(moved, file);
  }

  #content(name: string): void {
    const file = path.join(this.#to, name);
    const stat = fs.statSync(file, { throwIfNoEntry: false });
    if (!stat || stat.size > LARGEST_FILE) return;
    const bytes = fs.readFileSync(file);
    if (bytes.includes(0)) return;
    const [text, moved] = [bytes.toString(), this.text(bytes.toString())];
    if (moved === text) return;
    fs.rmSync(file);
    fs.writeFileSync(file, moved, { mode: stat.mode });
  }
}

export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

/** The real path, the one that the user's shell shows, and the ways of writing it from the home folder. */
function spellingsOf(root: string): string[] {
  const spellings = new Set([root]);
  for (let shown = process.env.PWD ?? "/"; shown !== path.dirname(shown); shown = path.dirname(shown)) {
    if (realPathOr(shown) === root) spellings.add(shown);
  }
  const home = realPathOr(os.homedir());
  if (root !== home && isWithin(home, root)) {
    for (const prefix of ["~", "$HOME", `\${HOME}`]) spellings.add(`${prefix}/${path.relative(home, root)}`);
  }
  return [...spellings];
}

function realPathOr(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : file;
}
