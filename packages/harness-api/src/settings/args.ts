import { parseArgs } from "node:util";

export interface Allowance {
  /** The most answers to ask of the model in one call. */
  maxSteps: number;
  /** In tokens. */
  contextWindow: number;
}

const FLAGS = {
  "max-steps": { byDefault: 100, least: 1 },
  "context-window": { byDefault: 128_000, least: 2000 },
};

/** Reads the agent's own arguments. Throws an error that names a bad one. */
export function readArgs(args: readonly string[]): Allowance {
  const { tokens, values } = parseArgs({
    args: args.flatMap((arg) => arg.trim().split(/\s+/)),
    options: { "max-steps": { type: "string" }, "context-window": { type: "string" } },
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind === "option-terminator" || (token.kind === "option" && Object.hasOwn(FLAGS, token.name))) continue;
    const word = token.kind === "option" ? token.rawName : token.value;
    throw new Error(`the API agent has no argument "${word}": it takes --max-steps N and --context-window N`);
  }
  return {
    maxSteps: countOf("max-steps", values["max-steps"]),
    contextWindow: countOf("context-window", values["context-window"]),
  };
}

function countOf(flag: keyof typeof FLAGS, given: string | boolean | undefined): number {
  const { byDefault, least } = FLAGS[flag];
  if (given === undefined) return byDefault;
  const [, digits, thousands] = /^(\d{1,9})(k?)$/i.exec(`${given}`) ?? [];
  const count = Number(digits) * (thousands ? 1000 : 1);
  if (count >= least) return count;
  throw new Error(`--${flag} needs a whole number of ${least} or more${given === true ? "" : `, not "${given}"`}`);
}
