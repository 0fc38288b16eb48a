import { expect, test } from "vitest";
import { inferSetup } from "../../../ecosystems/src/install.ts";
import { dependencyKey } from "../../src/run/dependencies.ts";
import { sealedProject } from "../sealed-project.ts";

const lock = (version, dependency) =>
  JSON.stringify({ version, packages: { "": { version }, "node_modules/a": { version: dependency } } });

test("a new version of a dependency calls for an install, and one of the project does not", async () => {
  const { bar, deliver } = await sealedProject("npm test", { "package-lock.json": lock("1.0.0", "1.0.0") });
  const keyFor = async (text) => dependencyKey(bar.files, (await deliver({ "package-lock.json": text })).changes);
  expect(await keyFor(lock("1.0.1", "1.0.0"))).toBe("");
  expect(await keyFor(lock("1.0.0", "1.0.1"))).not.toBe("");
});

test("pip installs the development requirements too", async () => {
  const files = ["requirements.txt", "requirements-dev.txt"];
  const view = { has: (file) => files.includes(file), read: async () => "", isInstalled: (entry) => entry === ".venv" };
  expect(await inferSetup(view, { folder: "", places: [""] }, { onlyMissing: false })).toBe(
    ".venv/bin/python -m pip install -r requirements.txt -r requirements-dev.txt",
  );
});

test("an object file that the worker's build left is not delivered", async () => {
  const { deliver } = await sealedProject("make", { "a.c": "" });
  expect((await deliver({ "a.o": "stale", "b.c": "" })).changes.map(({ path }) => path)).toEqual(["b.c"]);
});
