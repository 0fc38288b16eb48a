import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { edit } from "../src/tools/edit.ts";
import { project, rig } from "./rig.ts";

describe("confinement", () => {
  test("no path leads a file tool out of the working folder", async () => {
    const { call, outside, file } = await rig();
    const secret = path.join(outside, "project-secret");
    fs.writeFileSync(secret, "HIDDEN");
    fs.symlinkSync(secret, file("to-file"));
    fs.symlinkSync(outside, file("to-folder"));
    fs.symlinkSync(path.join(outside, "new"), file("dangling"));
    fs.symlinkSync("loop", file("loop"));
    const paths = ["../project-secret", secret, "to-file", "to-folder/project-secret", "to-folder/a/b"];
    for (const path of [...paths, "dangling", "dangling/a", "loop"]) {
      const input = { path, content: "x", old_text: "HIDDEN", new_text: "x", pattern: "." };
      for (const tool of ["read", "list", "search", "write", "edit"]) {
        expect(await call(tool, input), `${tool} ${path}`).toMatch(/^Error: .*(outside the working|through a link)/);
      }
    }
    expect(await call("search", { pattern: "HIDDEN" })).toBe("[No matches.]");
    expect(await call("list", { glob: "../*" })).toBe("[Nothing found.]");
    expect(fs.readdirSync(outside).sort()).toEqual(["project", "project-secret"]);
    expect(fs.readFileSync(secret, "utf8")).toBe("HIDDEN");
  });

  test("absolute paths, links and odd names that stay inside work", async () => {
    const { call, file, read } = await rig({ files: { "a.txt": "one\n", "..b": "two\n" } });
    fs.symlinkSync("a.txt", file("link"));
    expect(await call("read", { path: file("..b") })).toBe("1\ttwo");
    await call("write", { path: "sub/../link", content: "three\n" });
    expect([read("a.txt"), fs.readlinkSync(file("link"))]).toEqual(["three\n", "a.txt"]);
  });

  test("nothing is written into .git, by any name", async () => {
    const { call, cwd, file } = await rig();
    execFileSync("git", ["init", "-q"], { cwd });
    fs.symlinkSync(".git/hooks", file("hooks"));
    for (const path of [".git/hooks/pre-commit", "hooks/pre-commit", ".GIT/config", "sub/.git"]) {
      expect(await call("write", { path, content: "x" })).toMatch(/^Error: .* is in .git/);
    }
    expect(await call("write", { path: ".github/.gitignore", content: "x" })).toMatch(/^Wrote/);
  });

  test("a write keeps the file's mode, and leaves a hard link's other name alone", async () => {
    const { call, outside, file, read } = await rig();
    fs.writeFileSync(path.join(outside, "store"), "old", { mode: 0o755 });
    fs.linkSync(path.join(outside, "store"), file("run"));
    await call("write", { path: "run", content: "new" });
    expect([read("run"), read("../store"), fs.statSync(file("run")).mode & 0o100]).toEqual(["new", "old", 0o100]);
  });
});

describe("read", () => {
  test("says what it cut, and reads on from there", async () => {
    const lines = Array.from({ length: 3000 }, (_, index) => `line ${index + 1}\r\n`).join("");
    const { call } = await rig({ files: { long: `\uFEFF${lines}`, wide: "x".repeat(5000) } });
    expect(await call("read", { path: "long", limit: null })).toMatch(/^1\tline 1\n.*to 3000 are cut.*offset 2001/s);
    expect(await call("read", { path: "long", offset: 3000 })).toBe("3000\tline 3000");
    expect(await call("read", { path: "wide" })).toMatch(/x\[3000 characters cut\]$/);
  });

  test("names what is not a text file, and does not wait on a pipe", async () => {
    const { call, file } = await rig({ files: { "sub/bin": Buffer.from([1, 0, 2]) } });
    execFileSync("mkfifo", [file("pipe")]);
    expect(await call("read", { path: "sub/bin" })).toBe("Error: sub/bin is a binary file");
    expect(await call("read", { path: "sub" })).toBe("Error: sub is a folder");
    expect(await call("read", { path: "pipe" })).toBe("Error: pipe is not an ordinary file");
    expect(await call("read", { path: "gone" })).toBe("Error: gone does not exist");
  });
});

describe("edit", () => {
  const change = { path: "f", old_text: "a\nb", new_text: "$&\né" };

  test.each([
    ["LF", "a\nb\nc\n", "$&\né\nc\n", "utf8"],
    ["CRLF and a BOM", "\uFEFFa\r\nb\r\nc\r\n", "\uFEFF$&\r\né\r\nc\r\n", "utf8"],
    ["mixed endings", "x\ny\r\na\r\nb\r\nc", "x\ny\r\n$&\r\né\r\nc", "utf8"],
    ["UTF-16", "\uFEFFa\r\nb\r\n", "\uFEFF$&\r\né\r\n", "utf16le"],
    ["Latin-1", "a\nb\nü\n", "$&\né\nü\n", "latin1"],
  ])("a file with %s stays that way", async (_, before, after, encoding) => {
    const { call, read } = await rig({ files: { f: Buffer.from(before, encoding) } });
    expect(await call("edit", change)).toBe("Made 1 replacement in f.");
    expect(read("f", encoding)).toBe(after);
  });

  test("an ambiguous or missing match changes nothing", async () => {
    const { call, read } = await rig({ files: { f: "a\nb\na\nb\n" } });
    expect(await call("edit", change)).toMatch(/^Error: .* 2 times, first at lines 1, 3/);
    expect(await call("edit", { ...change, old_text: "z" })).toMatch(/^Error: old_text is not in f/);
    expect(read("f")).toBe("a\nb\na\nb\n");
  });

  test("a CRLF file ends up like its LF twin", async () => {
    const { cwd, file, read } = project();
    const text = (minLength) => fc.string({ unit: fc.constantFrom("a", "b", "\n"), minLength, maxLength: 6 });
    const crlf = (lf) => lf.replaceAll("\n", "\r\n");
    const property = fc.asyncProperty(text(0), text(1), text(0), async (around, old_text, new_text) => {
      const before = `${around}${old_text}${around}\n`;
      fs.writeFileSync(file("f"), crlf(before));
      await edit.run({ path: "f", old_text, new_text, replace_all: true }, { cwd });
      expect(read("f")).toBe(crlf(before.replaceAll(old_text, new_text)));
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("list and search", () => {
  const files = {
    ".gitignore": "\uFEFFdist/\r\n*.log\r\n",
    "src/.gitignore": "!kept.log\n",
    "src/a.ts": "one\r\nNeedle\r\n",
    "src/kept.log": "needle",
    "src/deep/lost.log": "needle",
    "dist/out/a.ts": "needle",
    "node_modules/x/a.ts": "needle",
  };

  test("leave out what git ignores, unless it is asked for", async () => {
    const { call } = await rig({ files });
    expect(await call("search", { pattern: "needle$", ignore_case: true })).toBe(
      "src/a.ts:2:Needle\nsrc/kept.log:1:needle",
    );
    expect(await call("search", { pattern: "needle", path: "dist" })).toBe("dist/out/a.ts:1:needle");
    expect(await call("list", { glob: "*.ts" })).toBe("src/a.ts");
    expect(await call("list", { path: "src", glob: "src/**/*.log" })).toBe("src/kept.log");
    expect(await call("list", {})).toBe(".gitignore\ndist/\nnode_modules/\nsrc/");
  });

  test("say what they cut", async () => {
    const many = Object.fromEntries(Array.from({ length: 501 }, (_, index) => [`many/${index}`, "hit"]));
    const { call } = await rig({ files: { ...many, wide: `${"x".repeat(900)}far${"x".repeat(900)}` } });
    expect(await call("list", { path: "many" })).toMatch(/\[Cut after 500 entries/);
    expect(await call("search", { pattern: "hit" })).toMatch(/\[Cut after 200 matches/);
    expect(await call("search", { pattern: "far" })).toMatch(/^wide:1:\[750 characters cut\]x+farx+\[753 char/);
  });

  test("end with an error on a pattern that is broken or never finishes", async () => {
    const { call } = await rig({ files: { ["a".repeat(200)]: `${"a".repeat(200)}!` } });
    expect(await call("search", { pattern: "(" })).toMatch(/^Error: Invalid regular expression/);
    expect(await call("search", { pattern: "^(a+)+$" })).toMatch(/^Error: the pattern takes too long/);
    expect(await call("list", { glob: `${"*a".repeat(20)}b` })).toMatch(/^Error: the pattern takes too long/);
  });
});
