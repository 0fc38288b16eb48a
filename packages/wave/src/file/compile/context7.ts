import { excerptText, runProcess } from "@twokey/process";
import * as z from "zod";
import { placed, quoted } from "../fault.ts";
import { readJson } from "../json.ts";
import type { Compilation } from "./compilation.ts";
import type { Reading } from "./context.ts";
import type { Member } from "./roles.ts";

const TIMEOUT_MS = 60_000;

const Library = z.object({
  libraryId: z.string().optional(),
  libraryName: z.string().optional(),
  queryHint: z.string().optional(),
});
const Index = z.object({
  defaultBundle: z.string().default("none"),
  laneDefaults: z.record(z.string(), z.string()).default({}),
  bundles: z.record(z.string(), z.object({ libraries: z.array(Library).default([]) })).default({}),
});

/** Gives each agent the output of the user's command for each library of its bundle. No question is asked twice. */
export async function context7Reader(compilation: Compilation): Promise<(member: Member) => Promise<Reading[]>> {
  const { document, config, around, warnings } = compilation;
  const index = readJson(Index, (await around.read(config.bundlesPath)) ?? "{}", config.bundlesPath).value;
  const answers = new Map<string, string | undefined>();

  return async ({ id, context7, at }) => {
    const tell = (detail: string) => compilation.tell("Context7", id, detail);
    const named = context7.bundle ?? document.context7.bundle;
    const bundle = named?.text ?? index.laneDefaults[config.name] ?? index.defaultBundle;
    if (bundle === "none") {
      tell("nothing to fetch");
      return [];
    }
    const libraries = index.bundles[bundle]?.libraries;
    const command = around.context7Command;
    if (!libraries) warnings.add(placed(named ?? at, `${config.bundlesPath} has no Context7 bundle ${quoted(bundle)}`));
    if (!command)
      warnings.add("no Context7 command is set, so no library's documentation is fetched; add --context7-cmd");
    if (!libraries || !command) {
      tell(`the bundle ${bundle} is not fetched`);
      return [];
    }
    const readings: Reading[] = [];
    for (const { libraryName = bundle, libraryId: library = libraryName, queryHint = "" } of libraries) {
      tell(`${library} is fetched at launch by ${command}`);
      if (around.isDryRun) continue;
      const variables = {
        TWOKEY_CONTEXT7_LIBRARY: library,
        TWOKEY_CONTEXT7_BUNDLE: bundle,
        TWOKEY_CONTEXT7_QUERY: context7.query ?? document.context7.query ?? queryHint,
      };
      const key = JSON.stringify(variables);
      if (!answers.has(key)) answers.set(key, await ask(command, variables, compilation));
      const text = answers.get(key);
      if (text) readings.push({ name: `Context7 ${library}`, text });
    }
    return readings;
  };
}

async function ask(
  command: string,
  variables: Record<string, string>,
  { around, warnings }: Compilation,
): Promise<string | undefined> {
  const { end, stdout, stderr } = await runProcess({
    command: "/bin/sh",
    args: ["-c", command],
    cwd: around.cwd,
    env: { ...process.env, ...variables },
    timeoutMs: TIMEOUT_MS,
  });
  const text = excerptText(stdout).trim();
  if (end.kind === "exited" && end.code === 0 && text !== "") return text;
  const cause = excerptText(stderr).trim().slice(-200) || (end.kind === "exited" ? `exit ${end.code}` : end.kind);
  warnings.add(`the Context7 command gave nothing for ${variables.TWOKEY_CONTEXT7_LIBRARY} (${cause})`);
  return undefined;
}
