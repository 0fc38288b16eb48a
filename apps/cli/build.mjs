import fs from "node:fs";
import { build } from "esbuild";

// One bundle with no dependencies installs anywhere. Splitting keeps `--help` from loading the engine.
fs.rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["src/main.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  conditions: ["twokey-source", "module"],
  minifyWhitespace: true,
  minifySyntax: true,
  banner: { js: 'import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);' },
});
fs.chmodSync("dist/main.js", 0o755);
