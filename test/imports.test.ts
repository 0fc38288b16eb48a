import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";

/** A package's files. Names without a scope are third parties'. */
function member(folder: string, dependencies: string[], source = "", field = "dependencies") {
  const versions = Object.fromEntries(dependencies.map((name) => [name, "*"]));
  return {
    [`${folder}/package.json`]: JSON.stringify({ name: `@twokey/${path.basename(folder)}`, [field]: versions }),
    [`${folder}/src/nested/index.ts`]: source,
  };
}

const SOUND = {
  ...member("apps/cli", ["@twokey/harness-a"], 'import "@twokey/harness-a";', "devDependencies"),
  ...member("packages/temporal", ["@twokey/engine"]),
  ...member("packages/engine", ["@twokey/wave", "@twokey/spawn", "@twokey/core"], 'import "node:fs/promises";'),
  ...member("packages/wave", ["@twokey/verify"], '// import "@twokey/engine";\nconst text = `import "left-pad"`;'),
  ...member("packages/spawn", ["@twokey/verify"], 'import "../../package.json";'),
  ...member("packages/verify", ["@twokey/harness-kit"]),
  ...member("packages/harness-a", ["@twokey/harness-kit", "execa"]),
  ...member("packages/harness-kit", ["@twokey/core"]),
  ...member("packages/core", ["zod"], 'import "zod/mini";'),
};

function check(script: string, files: Record<string, string>) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "twokey-imports-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    fs.writeFileSync(path.join(cwd, file), text);
  }
  const program = path.join(import.meta.dirname, "../scripts", script);
  const { status, stderr } = spawnSync(process.execPath, [program], { cwd, encoding: "utf8" });
  return { status, complaints: stderr.split("\n").filter(Boolean) };
}

describe("the import check", () => {
  test("accepts a workspace whose imports all point down", () => {
    expect(check("check-imports.mjs", SOUND)).toEqual({ status: 0, complaints: [] });
  });

  test.each([
    ["a dependency on a higher layer", member("packages/verify", ["@twokey/engine"]), "not in a layer below"],
    ["a dependency within a layer", member("packages/wave", ["@twokey/spawn"]), "not in a layer below"],
    ["a library in core", member("packages/core", ["execa"]), "core imports only zod"],
    ["a module of Node in core", member("packages/core", [], 'import "node:fs";'), "core imports only zod"],
    ["an adapter in the engine", member("packages/engine", ["@twokey/harness-a"]), "only apps import an adapter"],
    ["an adapter that needs core", member("packages/harness-a", ["@twokey/core"]), "needs only harness-kit"],
    ["a deep import", member("packages/wave", ["@twokey/core"], 'import "@twokey/core/src/ids.ts";'), "index alone"],
    ["a path into another package", member("packages/wave", [], 'import "../../../core/src/ids.ts";'), "may not leave"],
    ["an undeclared import", member("packages/wave", [], 'import "@twokey/core";'), "not among the dependencies"],
    [
      "a library's import of a devDependency",
      member("packages/wave", ["yaml"], 'import "yaml";', "devDependencies"),
      "not among the dependencies",
    ],
    [
      "an adapter that uses an internal entry",
      member("packages/harness-a", ["@twokey/harness-kit"], 'import "@twokey/harness-kit/internal";'),
      "any plugin has",
    ],
    [
      "a cycle of files",
      { "packages/core/src/a.ts": 'import "./b.ts";', "packages/core/src/b.ts": 'import type { A } from "./a.ts";' },
      "the cycle a.ts -> b.ts -> a.ts",
    ],
    [
      "a cycle of folders, though of no files",
      {
        "packages/core/src/a/one.ts": 'import "../b/two.ts";',
        "packages/core/src/b/three.ts": 'import "../a/four.ts";',
      },
      "the cycle a -> b -> a",
    ],
    ["a package with no layer", member("packages/stray", []), "packages/stray: has no layer"],
  ])("refuses %s", (_, files, complaint) => {
    expect(check("check-imports.mjs", { ...SOUND, ...files })).toEqual({
      status: 1,
      complaints: [expect.stringContaining(complaint)],
    });
  });

  test("finds every form of import, and names its line", () => {
    const forms = [
      'import { startRun } from "@twokey/engine";',
      'import type { Host } from "@twokey/engine";',
      'export { resumeRun } from "@twokey/engine";',
      'export * from "@twokey/engine";',
      'export const load = () => import("@twokey/engine");',
      'export type Result = import("@twokey/engine").RunResult;',
    ];
    const { complaints } = check("check-imports.mjs", { ...SOUND, ...member("packages/verify", [], forms.join("\n")) });
    expect(complaints).toEqual(
      forms.map((_, index) =>
        expect.stringContaining(`verify/src/nested/index.ts:${index + 1}: imports @twokey/engine`),
      ),
    );
  });
});

describe("the lockfile check", () => {
  const lockfile = (resolution: string) => ({
    "pnpm-lock.yaml": `isomorphic-git@1.45.12:\n  resolution: {${resolution}}\n`,
  });

  test("accepts a package that is pinned by its hash", () => {
    expect(check("check-lockfile.mjs", lockfile("integrity: sha512-a//b=="))).toEqual({ status: 0, complaints: [] });
  });

  test.each(["tarball: https://registry.example/a.tgz", "repo: git@git.example:a.git"])("refuses %s", (address) => {
    expect(check("check-lockfile.mjs", lockfile(address))).toEqual({
      status: 1,
      complaints: [expect.stringContaining("pnpm-lock.yaml:2")],
    });
  });
});
