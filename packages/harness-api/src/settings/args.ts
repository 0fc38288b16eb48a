import { parseArgs } from "node:util";

export interface Allowance {
  /** The most answers to ask of the model in one call. */
  maxSteps: number;
  /** In tokens. Absent unless the user gave it. */
  contextWindow?: number;
}

const LEAST = { "max-steps": 1, "context-window": 2000 };
const USUAL_STEPS = 100;

/** Reads the agent's own arguments. Throws an error that names a bad one. */
export function readArgs(args: readonly string[]): Allowance {
  const { tokens, values } = parseArgs({
    args: args.flatMap((arg) => arg.trim().split(/\s+/)),
    options: { "max-steps": { type: "string" }, "context-window": { type: "string" } },
    strict: false,
    tokens: true,
  });
  for (const token of tokens) {
    if (token.kind === "option-terminator" || (token.kind === "option" && Object.hasOwn(LEAST, token.name))) continue;
    const word = token.kind === "option" ? token.rawName : token.value;
    throw new Error(`the API agent has no argument "${word}": it takes --max-steps N and --context-window N`);
  }
  return {
    maxSteps: countOf("max-steps", values["max-steps"]) ?? USUAL_STEPS,
    contextWindow: countOf("context-window", values["context-window"]),
  };
}

function countOf(flag: keyof typeof LEAST, given: string | boolean | undefined): number | undefined {
  const least = LEAST[flag];
  if (given === undefined) return undefined;
  const [, digits, thousands] = /^(\d{1,9})(k?)$/i.exec(`${given}`) ?? [];
  const count = Number(digits) * (thousands ? 1000 : 1);
  if (count >= least) return count;
  throw new Error(`--${flag} needs a whole number of ${least} or more${given === true ? "" : `, not "${given}"`}`);
}
