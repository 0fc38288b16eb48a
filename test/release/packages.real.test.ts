import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, beforeAll, expect, test } from "vitest";

const ROOT = path.resolve(import.meta.dirname, "../..");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-release-"));
const [copy, tarballs, project] = ["copy", "tarballs", "project"].map((name) => path.join(scratch, name));
const manifestIn = (...folder: string[]) => JSON.parse(fs.readFileSync(path.join(...folder, "package.json"), "utf8"));
const tool = (name: string) => path.join(ROOT, "node_modules/.bin", name);

const published = fs
  .readdirSync(path.join(ROOT, "packages"))
  .map((name) => `packages/${name}`)
  .concat(fs.readdirSync(path.join(ROOT, "apps")).map((name) => `apps/${name}`))
  .filter((folder) => fs.existsSync(path.join(ROOT, folder, "package.json")))
  .map((folder) => manifestIn(ROOT, folder))
  .filter((manifest) => !manifest.private);
const libraries = published.filter(({ exports }) => exports).map(({ name }) => name);
const installed = (name: string) => path.join(project, "node_modules", name);

async function run(cwd: string, program: string, ...args: string[]) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_config_\w*prefix$/.test(name)));
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

// The steps of a release, on a copy of the built checkout, up to but for publishing.
beforeAll(async () => {
  const skipped = /^\/(?:\.git|\.turbo|node_modules|test|packages\/[^/]+\/test)$/;
  const filter = (file: string) => !skipped.test(file.slice(ROOT.length));
  fs.cpSync(ROOT, copy, { recursive: true, verbatimSymlinks: true, filter });
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(copy, "node_modules"));
  // Straight after a release there is no other changeset.
  fs.writeFileSync(path.join(copy, ".changeset/test.md"), '---\n"@twokey/core": patch\n---\n\nA change.\n');
  await run(copy, tool("changeset"), "version");
  await run(path.join(copy, "apps/cli"), process.execPath, "build.mjs");
  await run(copy, tool("pnpm"), "--recursive", "pack", "--pack-destination", tarballs);

  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, "package.json"), '{ "type": "module" }');
  const files = published.map(({ name }) =>
    path.join(tarballs, `${name.replace("@", "").replace("/", "-")}-${version()}.tgz`),
  );
  await run(project, "npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", ...files);
});

afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

const version = () => manifestIn(copy, "apps/cli").version;

test("every package gets one new version, and depends on the others at that version", () => {
  expect(version()).not.toBe(manifestIn(ROOT, "apps/cli").version);
  for (const { name } of published) {
    const manifest = manifestIn(installed(name));
    const own = Object.entries(manifest.dependencies ?? {}).filter(([other]) => other.startsWith("@twokey/"));
    expect([manifest.version, ...own.map(([, range]) => range)], name).toEqual(Array(own.length + 1).fill(version()));
    expect(JSON.stringify(manifest), name).not.toContain("workspace:");
    const files = [".", "dist"].flatMap((folder) => fs.readdirSync(path.join(installed(name), folder)));
    expect(files, name).toEqual(expect.arrayContaining(["LICENSE", "README.md"]));
  }
});

test("publint finds nothing in any package", async () => {
  const found = [];
  for (const { name } of published) {
    const { messages, pkg } = await publint({ pkgDir: installed(name), pack: false });
    found.push(...messages.map((message) => `${name}: ${formatMessage(message, pkg, { color: false })}`));
  }
  expect(found).toEqual([]);
});

test("every library is imported by plain Node, and its types hold under tsc", async () => {
  const imports = libraries.map((name, index) => `import * as library${index} from "${name}";`);
  const counts = libraries.map((_, index) => `Object.keys(library${index}).length`);
  const program = `${imports.join("\n")}\nconsole.log(Math.min(${counts}));\n`;
  fs.writeFileSync(path.join(project, "use.js"), program);
  expect(Number(await run(project, process.execPath, "use.js"))).toBeGreaterThan(0);

  // If the types were lost, this call would be allowed.
  const misuse = 'import { startRun } from "@twokey/engine";\n// @ts-expect-error\nstartRun({ cwd: 1 }, {});\n';
  fs.writeFileSync(path.join(project, "check.ts"), program + misuse);
  const types = ["--types", "node", "--typeRoots", path.join(ROOT, "node_modules/@types")];
  await run(project, tool("tsc"), "check.ts", "--noEmit", "--strict", "--module", "nodenext", ...types);
});

test("the installed CLI has the new version, and runs the demo", async () => {
  const twokey = installed(".bin/twokey");
  expect(await run(project, twokey, "--version")).toBe(`${version()}\n`);
  expect(JSON.parse(await run(project, twokey, "demo", "--json"))).toMatchObject({ status: "DONE" });
});

test("`npm run tarballs` gives tarballs of which the CLI, and any library, installs alone", async () => {
  const [folder, other] = ["alone", "other"].map((name) => path.join(scratch, name));
  await run(copy, process.execPath, "scripts/tarballs.mjs", folder);
  expect(fs.readdirSync(folder)).toHaveLength(published.length);
  fs.mkdirSync(other);
  fs.writeFileSync(path.join(other, "package.json"), '{ "type": "module" }');
  const files = ["twokey", "twokey-engine"].map((name) => path.join(folder, `${name}-${version()}.tgz`));
  await run(other, "npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", ...files);

  const program = 'console.log(typeof (await import("@twokey/engine")).startRun)';
  expect(await run(other, process.execPath, "--input-type=module", "-e", program)).toBe("function\n");
  expect(await run(other, path.join(other, "node_modules/.bin/twokey"), "--version")).toBe(`${version()}\n`);
  expect(Object.keys(manifestIn(other).dependencies)).toEqual(["@twokey/engine", "twokey"]);
});
