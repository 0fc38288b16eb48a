import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parentsOf } from "../../git/path-list.ts";
import { namesIn } from "../surroundings.ts";

/** Files in the home folder that can change what a test command runs. */
const STEERING_FILES = [
  ".npmrc",
  ".yarnrc",
  ".yarnrc.yml",
  ".bunfig.toml",
  ".bashrc",
  ".bash_profile",
  ".profile",
  ".zshenv",
  ".gitconfig",
  ".rspec",
  ".mavenrc",
  ".m2/settings.xml",
  ".gradle/gradle.properties",
  ".gradle/init.gradle",
  ".cargo/config",
  ".cargo/config.toml",
  ".config/go/env",
  ".config/pnpm/rc",
  ".config/git/config",
  "Library/Preferences/pnpm/rc",
  "Library/Application Support/go/env",
];
const STEERING_FOLDERS = new Set(STEERING_FILES.flatMap(parentsOf));
/** Python runs code from the user's site-packages at start-up, so what appears there later must stay unseen. */
const PYTHON_USER_SITE = /^\.local(?:\/lib(?:\/python[\d.]+(?:\/site-packages)?)?)?$/;

/** Makes a room's home folder: a mirror of the user's as it is now, or as it was when `frozen` was first asked for. */
export function setOutHome(home: string, frozen?: string): void {
  if (frozen && !fs.existsSync(frozen)) {
    const draft = fs.mkdtempSync(`${frozen}-`);
    mirrorHome(os.homedir(), draft);
    fs.renameSync(draft, frozen);
  }
  if (frozen) fs.cpSync(frozen, home, { recursive: true, verbatimSymlinks: true });
  else mirrorHome(os.homedir(), home);
}

/**
 * Makes a home folder that links to everything in the real one, so that toolchains and caches work as usual,
 * except for the files that steer a runner. Those are copies, frozen as they are now.
 */
function mirrorHome(home: string, mirror: string, folder = ""): void {
  fs.mkdirSync(path.join(mirror, folder), { recursive: true, mode: 0o700 });
  for (const name of namesIn(path.join(home, folder))) {
    const entry = path.posix.join(folder, name);
    const [from, to] = [path.join(home, entry), path.join(mirror, entry)];
    if (STEERING_FOLDERS.has(entry) || PYTHON_USER_SITE.test(entry)) mirrorHome(home, mirror, entry);
    else if (!STEERING_FILES.includes(entry)) fs.symlinkSync(from, to);
    else if (fs.statSync(from, { throwIfNoEntry: false })?.isFile()) fs.copyFileSync(from, to);
  }
}
