import fs from "node:fs";
import path from "node:path";
import { build } from "vite";

const root = path.join(import.meta.dirname, "src", "page");

/** The page's files, for the CLI to ship, and the sources that went into them. */
export async function buildPage() {
  const built = await build({
    root,
    configFile: false,
    logLevel: "warn",
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input: path.join(root, "main.tsx"),
        output: { entryFileNames: "page.js", assetFileNames: "page[extname]" },
      },
    },
  });
  const output = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  const copied = ["page.html", "page.svg"].map((name) => ({
    name,
    text: fs.readFileSync(path.join(root, name), "utf8"),
  }));
  const bundled = output.map((file) => ({
    name: file.fileName,
    text: file.type === "chunk" ? file.code : Buffer.from(file.source).toString(),
  }));
  const sources = output.flatMap((file) => (file.type === "chunk" ? file.moduleIds.filter(path.isAbsolute) : []));
  return { files: [...copied, ...bundled], sources };
}
