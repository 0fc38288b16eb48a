import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { licenceNotices } from "../../scripts/licence-notices.mjs";
import { buildPage } from "../web/build.mjs";

const ENTRY = "main.js";

// One bundle with no dependencies installs anywhere. Splitting keeps `--help` from loading the engine.
const { outputFiles, metafile } = await build({
  entryPoints: ["src/main.ts"],
  outdir: "dist",
  write: false,
  metafile: true,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  conditions: ["twokey-source", "module"],
  // Its default entry loads its parts in a way that a bundler cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  minifyWhitespace: true,
  minifySyntax: true,
  // For the CommonJS libraries in the bundle.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});
const page = await buildPage();
const bundledFiles = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
replaceDist([
  { name: "LICENSE", text: fs.readFileSync("../../LICENSE", "utf8") },
  { name: "twokey.schema.json", text: fs.readFileSync("twokey.schema.json", "utf8") },
  { name: "package.json", text: '{ "type": "module" }\n' },
  ...outputFiles.map((file) => ({ name: path.basename(file.path), text: file.text })),
  { name: "THIRD-PARTY-LICENSES", text: licenceNotices([...bundledFiles, ...page.sources]) },
  ...page.files,
]);

/**
 * Keeps the CLI runnable throughout: each file is renamed into place, the entry last, and only then do old chunks go.
 * @param {readonly { name: string, text: string }[]} files
 */
function replaceDist(files) {
  fs.mkdirSync("dist", { recursive: true });
  const staged = `dist/.staged-${process.pid}`;
  for (const { name, text } of files.toSorted((a, b) => Number(a.name === ENTRY) - Number(b.name === ENTRY))) {
    fs.writeFileSync(staged, text, { mode: name === ENTRY ? 0o755 : 0o644 });
    fs.renameSync(staged, `dist/${name}`);
  }
  const stale = fs.readdirSync("dist").filter((old) => old.endsWith(".js") && files.every(({ name }) => name !== old));
  for (const name of stale) fs.rmSync(`dist/${name}`, { force: true });
}
