import { isDeepStrictEqual } from "node:util";
import stripJsonComments from "strip-json-comments";
import { JSON_FORMAT } from "../manifest/formats.ts";
import { parseTable, type Syntax, withParts } from "../manifest/parts.ts";

export const TSCONFIG = /(?:^|\/)tsconfig(?:\.[\w-]+)*\.json$/;

const FORMAT: Syntax = {
  ...JSON_FORMAT,
  parse: (text) => JSON.parse(stripJsonComments(text, { trailingCommas: true })),
};
/** These say which language the code is written in, and neither which files are checked nor how strictly. */
const LANGUAGE_OPTIONS = [
  "target",
  "lib",
  "types",
  "jsx",
  "module",
  "moduleResolution",
  "resolveJsonModule",
  "esModuleInterop",
  "downlevelIteration",
  "experimentalDecorators",
  "emitDecoratorMetadata",
].map((option) => `compilerOptions.${option}`);

/** The sealed tsconfig.json, with the language options of the delivered one. */
export function withLanguageOptions(texts: { sealed: string | undefined; delivered: string }): string | undefined {
  const [sealed, delivered] = [parseTable(FORMAT, texts.sealed), parseTable(FORMAT, texts.delivered)];
  if (!sealed || !delivered) return texts.sealed;
  const result = withParts(sealed, delivered, LANGUAGE_OPTIONS);
  return isDeepStrictEqual(result, delivered) ? texts.delivered : FORMAT.print(result);
}
