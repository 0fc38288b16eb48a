import path from "node:path";
import { ImportType, init, parse } from "es-module-lexer";
import { transform } from "esbuild";

/**
 * Turns a module of the bundle into the function that `src/boot/chunks.ts` calls. esbuild splits ES modules only, and
 * compiled code can be kept for scripts only, in which `import()` does not work.
 * @param {import("esbuild").OutputFile} file
 */
export async function asChunk(file) {
  await init;
  const text = parse(file.text)[0].reduceRight(rewritten, file.text);
  const { code } = await transform(text, {
    format: "cjs",
    target: "node20",
    minifyWhitespace: true,
    define: { "import.meta.url": "__url" },
  });
  return { name: path.basename(file.path), text: `(function(module,require,__import,__url){"use strict";${code}\n})` };
}

/**
 * @param {string} text
 * @param {import("es-module-lexer").ImportSpecifier} found
 */
function rewritten(text, { t: type, ss: start, se: end, d: bracket }) {
  if (type === ImportType.Dynamic) return `${text.slice(0, start)}__import${text.slice(bracket)}`;
  // For each import of a default, esbuild would copy every export of the module.
  const [, name, id] = /^import (\w+) from("node:[\w/]+")$/.exec(text.slice(start, end)) ?? [];
  return name ? `${text.slice(0, start)}var ${name}=require(${id})${text.slice(end)}` : text;
}
