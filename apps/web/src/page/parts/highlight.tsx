import type { ComponentChild } from "preact";
import Prism from "prismjs";
import "prismjs/components/prism-bash.js";
import "prismjs/components/prism-c.js";
import "prismjs/components/prism-go.js";
import "prismjs/components/prism-java.js";
import "prismjs/components/prism-json.js";
import "prismjs/components/prism-python.js";
import "prismjs/components/prism-ruby.js";
import "prismjs/components/prism-rust.js";
import "prismjs/components/prism-typescript.js";
import "prismjs/components/prism-yaml.js";

/** A longer line is minified, and could keep a grammar's patterns busy for a long time. */
const LONGEST_LINE = 400;

const LANGUAGES = new Map(
  Object.entries({ js: "mjs cjs jsx", ts: "mts cts tsx", rust: "rs", c: "h cc cpp hpp", java: "kt cs" }).flatMap(
    ([language, extensions]) => extensions.split(" ").map((extension) => [extension, language]),
  ),
);

/** One line of a file as elements. No markup is ever made from it. */
export function highlight(line: string, path: string): ComponentChild {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  const language = LANGUAGES.get(extension) ?? extension;
  const grammar = Object.hasOwn(Prism.languages, language) ? Prism.languages[language] : undefined;
  return typeof grammar === "object" && line.length <= LONGEST_LINE ? elementsOf(Prism.tokenize(line, grammar)) : line;
}

function elementsOf(stream: Prism.TokenStream): ComponentChild {
  if (typeof stream === "string") return stream;
  if (Array.isArray(stream)) return stream.map(elementsOf);
  return <span class={`t-${stream.type}`}>{elementsOf(stream.content)}</span>;
}
