import path from "node:path";
import * as z from "zod";
import { readJson } from "./json.ts";

/** Gives the text of a file of the project, or nothing if there is none. */
export type ReadFile = (file: string) => Promise<string | undefined>;

export const CONFIG_FILE = "wave.config.json";

const Names = z.array(z.string());
const NamesBy = z.record(z.string(), Names).optional();
const Texts = z.record(z.string(), z.unknown());

const Skills = z.object({
  dir: z.string().optional(),
  base: Names.optional(),
  byRole: NamesBy,
  byRuntime: NamesBy,
  byDeployKind: NamesBy,
});

const Layer = z.object({
  paths: Texts.optional(),
  roles: Texts.optional(),
  skills: Skills.optional(),
  executors: z.object({ default: z.string().optional(), profiles: z.record(z.string(), Texts).optional() }).optional(),
  runtimePolicy: z
    .object({
      defaultExecutorByRole: z.record(z.string(), z.string()).optional(),
      fallbackExecutorOrder: Names.optional(),
    })
    .optional(),
});

const Config = Layer.extend({
  defaultLane: z.string().default("main"),
  lanes: z.record(z.string(), Layer.extend({ wavesDir: z.string().optional() })).default({}),
});
export type Config = z.infer<typeof Config>;

/** The config as one lane sees it. */
export interface LaneConfig extends Required<Pick<z.infer<typeof Layer>, "skills" | "executors" | "runtimePolicy">> {
  name: string;
  roles: Readonly<Record<string, unknown>>;
  catalogPath: string;
  bundlesPath: string;
}

export async function readConfig(read: ReadFile): Promise<Config> {
  return readJson(Config, (await read(CONFIG_FILE)) ?? "{}", CONFIG_FILE).value;
}

/** Where Wave keeps the waves of a lane. */
export function folderOfLane(config: Config, name: string): string {
  const usual = path.posix.join(docsOf(config), name === config.defaultLane ? "" : name, "plans/waves");
  return path.posix.join(config.lanes[name]?.wavesDir ?? usual, ".");
}

/** A folder that is no lane's by its place or its name has the default lane's settings. */
export function configFor(config: Config, folder: string): LaneConfig {
  const names = Object.keys(config.lanes);
  const name =
    names.find((lane) => folderOfLane(config, lane) === folder) ??
    names.find((lane) => lane === path.posix.basename(folder)) ??
    config.defaultLane;
  const lane = config.lanes[name];
  const { benchmarkCatalogPath: catalog, context7BundleIndexPath: bundles } = { ...config.paths, ...lane?.paths };
  return {
    name,
    roles: { ...config.roles, ...lane?.roles },
    skills: { ...config.skills, ...lane?.skills },
    executors: {
      default: lane?.executors?.default ?? config.executors?.default,
      profiles: { ...config.executors?.profiles, ...lane?.executors?.profiles },
    },
    runtimePolicy: { ...config.runtimePolicy, ...lane?.runtimePolicy },
    catalogPath: typeof catalog === "string" ? catalog : `${docsOf(config)}/evals/benchmark-catalog.json`,
    bundlesPath: typeof bundles === "string" ? bundles : `${docsOf(config)}/context7/bundles.json`,
  };
}

function docsOf({ paths }: Config): string {
  return typeof paths?.docsDir === "string" ? paths.docsDir : "docs";
}
