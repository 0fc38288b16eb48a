import { isDeepStrictEqual } from "node:util";
import { JSONC_FORMAT } from "../manifest/formats.ts";
import { parseTable, withParts } from "../manifest/parts.ts";

export const TSCONFIG = /(?:^|\/)tsconfig(?:\.[\w-]+)*\.json$/;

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
  const [sealed, delivered] = [parseTable(JSONC_FORMAT, texts.sealed), parseTable(JSONC_FORMAT, texts.delivered)];
  if (!sealed || !delivered) return texts.sealed;
  const result = withParts(sealed, delivered, LANGUAGE_OPTIONS);
  return isDeepStrictEqual(result, delivered) ? texts.delivered : JSONC_FORMAT.print(result);
}
