import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished } from "vitest";
import { CLI, Scenario, type Setting } from "../../support/scenario.ts";
import { MockModel, type MockRequest, type MockScript } from "../mock/model.ts";
import { installed } from "./install.ts";
import type { Recipe, Setup } from "./recipe.ts";
import { runSealed, SYSTEM_PATH } from "./sealed.ts";

const ONE_TURN = path.join(import.meta.dirname, "one-turn.mjs");

/** A throwaway project with a real agent beside it, which has a scratch HOME and reaches only the mock. */
export class Stage extends Scenario {
  readonly home = path.join(this.top, "home");
  goal = "make double right";
  mock: MockModel;
  flags: string[];
  sealedEnv: Record<string, string>;

  static async of(recipe: Recipe, setting: Setting = { files: {} }) {
    const stage = new Stage(setting);
    stage.mock = await MockModel.start();
    onTestFinished(() => stage.mock.close());
    const bin = recipe.install ? installed(recipe.install) : [];
    stage.sealedEnv = {
      PATH: [...bin, path.dirname(process.execPath), SYSTEM_PATH].join(":"),
      HOME: stage.home,
      TMPDIR: path.join(stage.top, "tmp"),
      TWOKEY_HOME: stage.env.TWOKEY_HOME,
      LANG: "C.UTF-8",
      npm_config_offline: "true",
      npm_config_update_notifier: "false",
    };
    fs.mkdirSync(stage.sealedEnv.TMPDIR);
    const setup = recipe.setup({ url: stage.mock.url, home: stage.home });
    stage.flags = setup.flags;
    stage.configure(setup);
    return stage;
  }

  configure({ home = {}, env }: Omit<Setup, "flags">) {
    this.writeAll(home, this.home);
    Object.assign(this.sealedEnv, env);
  }

  writeAll(files: Record<string, string | object>, folder = this.root) {
    for (const [file, content] of Object.entries(files)) {
      this.write(path.join(folder, file), typeof content === "string" ? content : JSON.stringify(content));
    }
  }

  file(name: string) {
    return path.join(this.cwd, name);
  }

  /** The same file in the worker's checkout, whose path twokey has put in the goal in place of the project's. */
  inCheckout(name: string) {
    return path.join(/The project is in (\/.+?) \(here\)/.exec(this.mock.requests[0].body)[1], name);
  }

  /** Runs any program. It finds the agent and `node` on its PATH. */
  async sealed(argv: readonly string[], script: MockScript = []) {
    this.mock.play(script);
    const run = await runSealed({ argv, cwd: this.cwd, env: this.sealedEnv, mock: this.mock });
    return { ...run, requests: this.mock.requests };
  }

  /** A whole run of the built twokey, with the agent in every role. */
  async pursue(check: string, script: MockScript, ...flags: string[]) {
    const args = [
      `${this.goal}. The project is in ${this.cwd} (here)`,
      "--verify-cmd",
      check,
      "-d",
      "--json",
      ...this.flags,
      ...flags,
    ];
    const { stdout, stderr, requests } = await this.sealed([process.execPath, CLI, ...args], script);
    expect(stdout, stderr).toMatch(/^\{/);
    return { result: JSON.parse(stdout), requests, stderr };
  }

  /** One call to the built `packages/harness-<name>`, by default as a worker. */
  async turn(name: string, request: object, script: MockScript, options: object = {}) {
    const turn = { prompt: "Work.", role: "worker", access: "write", ...request };
    const argv = [process.execPath, ONE_TURN, name, JSON.stringify(turn), JSON.stringify(options)];
    const { code, stdout, stderr, requests } = await this.sealed(argv, script);
    expect(code, stderr).toBe(0);
    return { ...JSON.parse(stdout), requests };
  }

  /** Every file of this name in the project, HOME, the temporary folder and twokey's state. */
  find(pattern: string) {
    return this.sh(`find '${this.top}' -name '${pattern}' 2>/dev/null || :`).split("\n").filter(Boolean);
  }

  /** Where the reviewer that sent this request works: the copy of the project that it names, or else the newest. */
  reviewFolder({ body }: MockRequest, landmark: string) {
    const copies = this.find(landmark)
      .map((file) => path.dirname(file))
      .filter((folder) => folder !== this.root)
      .sort((a, b) => fs.statSync(b).birthtimeMs - fs.statSync(a).birthtimeMs);
    return copies.find((folder) => body.includes(folder)) ?? copies[0];
  }
}
