import { readdirSync } from "node:fs";

const KNOWN = readdirSync(new URL("../recipes", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));

/** The recipes that `npm run test:agents` was asked for, or else all. */
export function chosenAgents(): string[] {
  const asked = process.env.TWOKEY_TEST_AGENTS?.split(" ").filter(Boolean) ?? [];
  const unknown = asked.find((name) => !KNOWN.includes(name));
  if (unknown) throw new Error(`there is no recipe "${unknown}"; there are ${KNOWN.join(", ")}`);
  return asked.length > 0 ? asked : KNOWN;
}
