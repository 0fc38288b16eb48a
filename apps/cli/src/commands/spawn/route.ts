import { UsageError } from "@twokey/core";
import type { CommandName } from "../../options/commands.ts";
import type { Options } from "../../options/parse.ts";
import { nearestOf } from "../../options/suggest.ts";
import { add } from "./add.ts";
import { ingest } from "./ingest.ts";
import { templates } from "./templates.ts";

/** `words` follow `spawn`. */
export function routeSpawn(
  [command = "", first, second]: readonly string[],
  optionsOf: (command: CommandName, mostWords: number) => Options,
): Promise<number> | number {
  if (command === "add") return add(optionsOf("spawn add", 4), first, second);
  if (command === "ingest") return ingest(optionsOf("spawn ingest", 3), first);
  if (command === "templates") return templates(optionsOf("spawn templates", 3), first);
  const guess = nearestOf(command, ["add", "ingest", "templates"]);
  const remedy = guess ? `did you mean \`twokey spawn ${guess}\`?` : "see `twokey spawn --help`";
  throw new UsageError(`\`twokey spawn\` is followed by \`add\`, \`ingest\` or \`templates\`; ${remedy}`);
}
