import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { readPlanText } from "../../../packages/contract/src/index.ts";
import { Scenario } from "../../../test/support/scenario.ts";
import { writeFirstConfig } from "../src/commands/init/first-config.ts";
import { settleSkills } from "../src/commands/init/install.ts";
import { harnessesIn, KIT } from "../src/commands/init/kit.ts";
import { SKILL } from "../src/commands/init/texts.ts";
import { readCommandLine } from "../src/options/command-line.ts";
import { COMMANDS } from "../src/options/commands.ts";
import { parseConfig } from "../src/options/config.ts";
import { parseOptions } from "../src/options/parse.ts";

const SKILL_FILE = ".claude/skills/twokey/SKILL.md";

function project(files = {}, links = {}) {
  const top = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-test-"));
  onTestFinished(() => fs.rmSync(top, { recursive: true }));
  const at = (name) => path.join(top, "project", name);
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text, "latin1");
  };
  for (const [name, text] of Object.entries({ ".git/HEAD": "", ...files })) write(name, text);
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, at(name));
  const describe = (file, stats = fs.lstatSync(file)) =>
    stats.isSymbolicLink() ? `-> ${fs.readlinkSync(file)}` : stats.isFile() && fs.readFileSync(file, "latin1");
  const all = () =>
    Object.fromEntries(fs.readdirSync(top, { recursive: true }).map((name) => [name, describe(path.join(top, name))]));
  const settle = ({ kit = KIT, harness, ...how } = {}) => {
    const request = { harnesses: harnessesIn(harness), remove: false, force: false, dryRun: false, ...how };
    return Object.fromEntries(settleSkills(at(""), kit, request).map((one) => [one.path, one.action]));
  };
  return { at, write, all, settle, read: (name) => fs.readFileSync(at(name), "latin1") };
}

test("every command line and the plan in the skill are ones that twokey reads", () => {
  const lines = SKILL.match(/^twokey .*/gm);
  expect(lines.length).toBeGreaterThan(8);
  for (const line of lines) {
    const [, ...argv] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const words = readCommandLine(argv).words;
    const command = Object.keys(COMMANDS).find((name) => `${words.join(" ")} `.startsWith(`${name} `));
    expect(command, line).toBeDefined();
    expect(words.length, line).toBeLessThanOrEqual(command.split(" ").length + 1);
    expect(Object.keys(parseOptions(command, readCommandLine(argv))), line).toHaveLength(
      argv.filter((word) => word[0] === "-").length,
    );
  }
  for (const [, flag] of SKILL.matchAll(/`--([\w-]+)/g)) expect(COMMANDS.run.options).toContain(flag);
  expect(readPlanText(/```yaml\n(.*?)```/s.exec(SKILL)[1], "plan.yml").phases).toHaveLength(2);
});

test("what is installed is ASCII, and each front matter is YAML with a description", () => {
  for (const { path: file, text, isSection } of KIT) {
    expect(text, file).toMatch(/^[\n -~]+$/);
    if (!isSection && file.endsWith(".md")) expect(parse(text.split("---\n")[1]).description).toMatch(/goal/);
  }
});

test.for([
  ["nothing", {}, {}],
  ["empty files and a folder", { "AGENTS.md": "", "CLAUDE.md": "\xef\xbb\xbf", ".claude/settings.json": "{}" }, {}],
  ["CRLF, a BOM and no last line end", { "AGENTS.md": "\xef\xbb\xbf# Mine\r\n\r\n", "CLAUDE.md": "a\r\ncaf\xe9" }, {}],
  ["CLAUDE.md as a link", { "AGENTS.md": "mine\n" }, { "CLAUDE.md": "AGENTS.md" }],
  ["AGENTS.md as a link", { "CLAUDE.md": "mine\n" }, { "AGENTS.md": "CLAUDE.md" }],
  ["a link to nothing yet", {}, { "CLAUDE.md": "AGENTS.md" }],
  ["a linked folder", { ".agents/x": "" }, { ".claude": ".agents" }],
  ["its own import", { "CLAUDE.md": "@AGENTS.md\r\n" }, {}],
])("with %s, a second install changes nothing and a removal leaves every byte as it was", ([, files, links]) => {
  const { all, settle, read } = project(files, links);
  const before = all();
  const planned = settle({ dryRun: true });
  expect(all()).toEqual(before);
  expect(settle()).toEqual(planned);
  expect(read("AGENTS.md").match(/twokey:begin/g)).toHaveLength(1);
  expect(read("AGENTS.md")).not.toContain("@AGENTS.md");
  expect(read("CLAUDE.md").match(/@AGENTS.md|## twokey/g)).toHaveLength(1);
  expect(read(SKILL_FILE)).toBe(SKILL);
  const installed = all();
  expect(new Set(Object.values(settle()))).toEqual(new Set(["unchanged"]));
  expect(all()).toEqual(installed);
  settle({ remove: true });
  expect(all()).toEqual(before);
});

test("text around the section stays, in the file's own line ends", () => {
  const { settle, read, write } = project({ "AGENTS.md": "a\r\nb" });
  settle();
  expect(read("AGENTS.md")).not.toMatch(/[^\r]\n/);
  write("AGENTS.md", `top\r\n${read("AGENTS.md")}below\r\n`);
  expect(settle()["AGENTS.md"]).toBe("unchanged");
  settle({ remove: true });
  expect(read("AGENTS.md")).toBe("top\r\na\r\nb\r\nbelow\r\n");
});

test("a newer kit updates what was not edited, and force replaces the rest and keeps a copy", () => {
  const { settle, read, write } = project();
  settle({ kit: KIT.map((piece) => ({ ...piece, text: "old\n" })) });
  write(SKILL_FILE, "mine\n");
  write("CLAUDE.md", read("CLAUDE.md").replace("old", "mine"));
  write(".agents/skills/twokey/SKILL.md", "old\r\n");
  const kept = Object.entries(settle()).filter(([, action]) => action !== "updated");
  expect(Object.fromEntries(kept)).toEqual({ "CLAUDE.md": "kept", [SKILL_FILE]: "kept" });
  expect(read(SKILL_FILE)).toBe("mine\n");
  expect(settle({ force: true })).toMatchObject({ [SKILL_FILE]: "replaced", "AGENTS.md": "unchanged" });
  expect([read(SKILL_FILE), read(`${SKILL_FILE}.bak`)]).toEqual([SKILL, "mine\n"]);
  expect(read("CLAUDE.md.bak")).toContain("mine");
});

test("a removal leaves edited files, and what another harness still needs", () => {
  const { settle, write, all } = project();
  expect(Object.keys(settle({ harness: "codex, Claude" })).join()).not.toContain("opencode");
  write(SKILL_FILE, "mine\n");
  expect(Object.keys(settle({ harness: "codex", remove: true }))).toHaveLength(2);
  expect(settle({ remove: true })).toMatchObject({ "AGENTS.md": "removed", [SKILL_FILE]: "kept" });
  expect(Object.entries(all()).filter(([, text]) => text)).toEqual([[`project/${SKILL_FILE}`, "mine\n"]]);
});

test("broken markers, UTF-16, a foreign file and a link out of the project are left alone", () => {
  const files = { "AGENTS.md": "<!-- twokey:begin -->\nmine\n", "CLAUDE.md": "\xff\xfea\0", [SKILL_FILE]: "mine" };
  const { settle, all } = project({ ...files, "../shared/x": "" }, { ".codex": "../shared" });
  const before = all();
  const kept = Object.entries(settle()).filter(([, action]) => action === "kept");
  expect(kept.map(([name]) => name)).toEqual([...Object.keys(files), ".codex/agents/twokey-reviewer.toml"]);
  settle({ remove: true });
  expect(all()).toEqual(before);
});

test("a manifest of a later version, a damaged one and an unknown harness are refused", () => {
  expect(() => project({ ".twokey-skills.json": '{"version":2}' }).settle()).toThrow(/version 2.*upgrade/);
  expect(() => project({ ".twokey-skills.json": "{" }).settle()).toThrow(/damaged/);
  expect(() => harnessesIn("claude,pi")).toThrow(/"pi"/);
});

test.for([
  [{ "package.json": '\xef\xbb\xbf{"scripts":{"test":"vitest"}}', "pnpm-lock.yaml": "" }, ["pnpm test"]],
  [{ "package.json": '{"scripts":{"test":"echo no test specified"}}', Makefile: "test:\n" }, ["make test"]],
  [{ "go.mod": "" }, ["go test ./..."]],
  [{ "package.json": "{" }, undefined],
])("the first config of %j is read back with its test command", async ([files, check]) => {
  const { at, read } = project(files);
  await writeFirstConfig(at(""), { harness: "codex", dryRun: false });
  expect(parseConfig(read("twokey.yml"), "twokey.yml")).toEqual({
    harness: "codex",
    generate: true,
    "verify-cmd": check,
  });
});

test("from a subfolder, the command keeps the project's config and installs at its top", async () => {
  const app = new Scenario({ files: { ".twokeyrc": "model: m\n", "src/a": "" } });
  app.cwd = path.join(app.root, "src");
  expect((await app.twokey("init", "--json")).json.files).toMatchObject([{ path: "../.twokeyrc", action: "kept" }]);
  expect((await app.twokey("init", "--remove")).code).toBe(2);
  expect((await app.twokey("init", "--skills")).stdout).toMatch(/created +AGENTS.md/);
  expect(app.has("CLAUDE.md")).toBe(true);
  await app.twokey("init", "--skills", "--remove");
  expect(app.sh("git status --short; ls -A")).toBe(".git\n.twokeyrc\nsrc");
});
