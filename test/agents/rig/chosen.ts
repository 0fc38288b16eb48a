import { readdirSync } from "node:fs";
import type { Recipe } from "./recipe.ts";

const KNOWN = readdirSync(new URL("../recipes", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
/** Each is `name` or `name@version`. */
const ASKED = process.env.TWOKEY_TEST_AGENTS?.match(/\S+/g)?.map((word) => word.split("@")) ?? [];

/** The recipes that `npm run test:agents` was asked for, or else all. */
export function chosenAgents(): string[] {
  const names = ASKED.map(([name]) => name);
  const unknown = names.find((name) => !KNOWN.includes(name));
  if (unknown) throw new Error(`there is no recipe "${unknown}"; there are ${KNOWN.join(", ")}`);
  return names.length > 0 ? names : KNOWN;
}

/** A version that was asked for replaces that of the recipe's first package. */
export async function recipeOf(name: string): Promise<Recipe> {
  const recipe: Recipe = (await import(`../recipes/${name}.ts`)).default;
  const version = ASKED.find(([asked]) => asked === name)?.[1];
  if (!version || !recipe.install) return recipe;
  const [first, ...rest] = recipe.install.packages;
  return { ...recipe, install: { ...recipe.install, packages: [first.replace(/[^@]+$/, version), ...rest] } };
}
