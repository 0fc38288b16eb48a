import fs from "node:fs";
import { build } from "esbuild";
import { licenceNotices } from "../../scripts/licence-notices.mjs";
import { buildPage } from "../web/build.mjs";
import { asChunk } from "./as-chunk.mjs";

const ENTRY = "main.js";

/**
 * Libraries that import all of zod would have every command parse its translations.
 * @type {import("esbuild").Plugin}
 */
const englishOnly = {
  name: "english-only",
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

/** @satisfies {import("esbuild").BuildOptions} */
const SETTINGS = {
  outdir: "dist",
  write: false,
  metafile: true,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  conditions: ["twokey-source", "module"],
  minifyWhitespace: true,
  minifySyntax: true,
};

/**
 * A split chunk drags in all that its packages' indexes export. A bundle of its own holds only what it uses.
 * @type {import("esbuild").Plugin}
 */
const quickListApart = {
  name: "quick-list-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/quick-list\.ts$/ }, () => ({ path: "./quick-list.js", external: true })),
};

// One bundle with no dependencies installs anywhere. Splitting keeps `--help` from loading the engine.
const [{ outputFiles, metafile }, quickList] = await Promise.all([
  build({
    ...SETTINGS,
    entryPoints: ["src/main.ts"],
    entryNames: "[name]-[hash]",
    splitting: true,
    plugins: [quickListApart, englishOnly],
  }),
  build({ ...SETTINGS, entryPoints: ["src/quick-list.ts"] }),
]);
const chunks = await Promise.all([...outputFiles, ...quickList.outputFiles].map(asChunk));
const boot = await build({
  ...SETTINGS,
  entryPoints: ["src/boot/boot.ts"],
  format: "cjs",
  // Of the engine, it keeps `stateFolder` alone.
  logOverride: { "empty-import-meta": "silent" },
  define: { MAIN_CHUNK: JSON.stringify(chunks.find(({ name }) => name.startsWith("main-"))?.name) },
});

const page = await buildPage();
const bundledFiles = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
replaceDist([
  { name: "LICENSE", text: fs.readFileSync("../../LICENSE", "utf8") },
  { name: "twokey.schema.json", text: fs.readFileSync("twokey.schema.json", "utf8") },
  // Node starts a CommonJS program a fifth sooner.
  { name: "package.json", text: '{ "type": "commonjs" }\n' },
  ...boot.outputFiles.map(({ text }) => ({ name: ENTRY, text })),
  ...chunks,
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
