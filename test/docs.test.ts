import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { StopReason } from "../packages/core/src/index.ts";

const ROOT = path.resolve(import.meta.dirname, "..");
const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");

async function outputOf(code, inPackage) {
  const cwd = path.join(ROOT, "packages", inPackage);
  const env = { PATH: [path.dirname(process.execPath), "/usr/bin", "/bin"].join(":"), HOME: cwd };
  return (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], { cwd, env })).stdout;
}

test.for(fs.readdirSync(path.join(ROOT, "packages")))("the example in the README of %s runs", async (name) => {
  const [, example] = /```js\n(.*?)```/s.exec(read(`packages/${name}/README.md`));
  expect(await outputOf(example, name)).not.toBe("");
});

const [prelude, ...examples] = [...read("docs/reference/embedding.md").matchAll(/```js\n(.*?)```/gs)].map(
  ([, code]) => code,
);
test.for(examples.map((example, place) => [place + 1, example]))(
  "example %i of the embedding guide prints what it says",
  async ([, example]) => {
    const [, promised] = /console\.log\(.*\); \/\/ (.*)/.exec(example);
    expect(await outputOf(prelude + example, "engine")).toBe(`${promised}\n`);
  },
);

test("every link between pages leads to a file, and to a heading in it", () => {
  const pages = execFileSync("git", ["ls-files", "*.md", ":!scripts"], { cwd: ROOT, encoding: "utf8" }).split("\n");
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.filter(Boolean).flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? path.join(path.dirname(page), file) : page;
      const isGood = fs.existsSync(path.join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isGood ? [] : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});

test("the troubleshooting page has every reason for which a run stops", () => {
  const page = read("docs/troubleshooting.md");
  const codes = StopReason.options.map(({ shape }) => shape.code.value);
  expect(codes.filter((code) => !page.includes(`\`${code}\``))).toEqual([]);
});
