import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const AN_HOUR_AGO = new Date(Date.now() - 3_600_000);

/** A temporary home with one project in it. What runs there sees none of the user's variables or configuration. */
export class Scratch {
  home = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-bench-"));
  project = path.join(this.home, "project");

  constructor() {
    fs.mkdirSync(this.project);
  }

  /**
   * Runs a program in the project and returns its output. Throws unless it exits 0.
   * @param {string} program
   * @param {readonly string[]} args
   * @param {Record<string, string>} [variables]
   */
  run(program, args, variables = {}) {
    const env = { PATH: process.env.PATH, HOME: this.home, GIT_CONFIG_NOSYSTEM: "1", ...variables };
    const { status, error, stdout, stderr } = spawnSync(program, args, { cwd: this.project, env, encoding: "utf8" });
    if (status === 0) return stdout;
    throw error ?? new Error(`${program} ${args.join(" ")} failed:\n${stderr.slice(-2000)}${stdout.slice(0, 2000)}`);
  }

  /**
   * The file is backdated, because git rereads any file that is as new as its index.
   * @param {string} file
   * @param {string} text
   */
  write(file, text) {
    const target = path.join(this.project, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, text);
    fs.utimesSync(target, AN_HOUR_AGO, AN_HOUR_AGO);
  }

  /** Makes the project a packed repository with everything in one commit. */
  commit() {
    const settings = ["user.name=twokey", "user.email=twokey@localhost", "gc.auto=0", "maintenance.auto=false"];
    const git = settings.flatMap((setting) => ["-c", setting]);
    this.run("git", [...git, "init", "--quiet"]);
    this.run("git", [...git, "add", "--all"]);
    this.run("git", [...git, "commit", "--quiet", "--message", "Start"]);
    this.run("git", [...git, "gc", "--quiet"]);
  }

  remove() {
    fs.rmSync(this.home, { recursive: true, force: true });
  }
}
