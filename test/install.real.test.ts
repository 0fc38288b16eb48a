import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterEach, beforeEach, expect, test } from "vitest";

// What `npm run` adds would let an install lean on this checkout's tools.
const SET_BY_NPM_RUN = /^npm_(?:package_|lifecycle_|config_(?:local_prefix|global_prefix|user_agent)$)/;
const USER_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !SET_BY_NPM_RUN.test(name))),
  PATH: process.env.PATH?.split(":")
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(":"),
};

let scratch: string;
let clone: string;
let prefix: string;

beforeEach(async () => {
  scratch = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-install-"));
  clone = path.join(scratch, "clone");
  prefix = path.join(scratch, "prefix");
  await run(scratch, "git", "clone", "--quiet", path.dirname(import.meta.dirname), clone);
});

afterEach(() => fs.rmSync(scratch, { recursive: true, force: true }));

test("twokey installs from a git URL, and again over itself", async () => {
  const url = `git+${pathToFileURL(clone)}`;
  await install(url);
  await install(url);
  await expectToWorkAlone();
});

test("twokey installs offline from a tarball of the repository, packed in a fresh clone", async () => {
  await install(await pack("."), "--offline");
  await expectToWorkAlone();
});

test("twokey installs offline from a tarball of apps/cli, packed after the demo ran in a fresh clone", async () => {
  expect(await run(clone, "npm", "run", "demo")).toContain("DONE");
  await install(await pack("./apps/cli"), "--offline");
  await expectToWorkAlone();
});

async function expectToWorkAlone() {
  const { version } = JSON.parse(fs.readFileSync(path.join(clone, "apps/cli/package.json"), "utf8"));
  fs.rmSync(clone, { recursive: true });

  const twokey = path.join(prefix, "bin", "twokey");
  expect(await run(scratch, twokey, "--version")).toBe(`${version}\n`);
  expect(JSON.parse(await run(scratch, twokey, "demo", "--json"))).toMatchObject({ status: "DONE" });
  await expect(run(scratch, twokey, "worker")).rejects.toThrow(`npm install -g @twokey/temporal@${version}`);

  const notices = path.join(path.dirname(fs.realpathSync(twokey)), "THIRD-PARTY-LICENSES");
  expect(fs.readFileSync(notices, "utf8")).toMatch(/^zod [\d.]+\n\nMIT License/m);
}

async function pack(folder: string) {
  const tarball = await run(clone, "npm", "pack", folder, "--silent", "--pack-destination", scratch);
  return path.join(scratch, tarball.trim());
}

function install(...args: string[]) {
  return run(scratch, "npm", "install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", ...args);
}

async function run(cwd: string, program: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env: USER_ENV });
  return stdout;
}
