import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { UsageError } from "@twokey/core";
import type { PluginPin } from "@twokey/core/internal";
import * as z from "zod";
import type { Harness, HarnessOptions, HarnessPlugin } from "../harness.ts";
import { digestOf } from "./digest.ts";
import { withinLimits } from "./within-limits.ts";

const API_VERSION = 1;

const aFunction = <Fn>() => z.custom<Fn>((value) => typeof value === "function", "expected a function");

const Plugin: z.ZodType<HarnessPlugin> = z.object({
  apiVersion: z.literal(API_VERSION, `expected ${API_VERSION}, the only version that this twokey knows`),
  create: aFunction<HarnessPlugin["create"]>(),
});

const Compiled = z.object({ __esModule: z.literal(true), default: z.unknown() });

const HarnessShape: z.ZodType<Harness> = z.object({
  name: z.string().min(1),
  reports: z.enum(["tokens", "cost"]).optional(),
  agentConfig: z.array(z.string()).optional(),
  confinement: z.object({ state: z.array(z.string()).optional(), needsNetwork: z.boolean().optional() }).optional(),
  diagnose: aFunction<Harness["diagnose"]>(),
  run: aFunction<Harness["run"]>(),
});

/** Imports a plugin and checks its shape. Whatever is wrong with it is a `UsageError` that names its file. */
export async function loadPlugin({ entry, digest }: PluginPin, options: HarnessOptions): Promise<Harness> {
  const fault = (what: string) => new UsageError(`the plugin ${entry} ${what}`);
  const guarded = async <Result>(doing: string, act: () => Result | Promise<Result>): Promise<Result> => {
    try {
      return await act();
    } catch (error) {
      throw fault(`failed ${doing}: ${error instanceof Error ? error.message : String(error)}`);
    }
  };
  // The value itself goes on, since a parsed copy would lose its prototype.
  const checked = <Shape>(what: string, schema: z.ZodType<Shape>, value: unknown): Shape => {
    const issues = schema.safeParse(value).error?.issues.map(({ path, message }) => [...path, message].join(": "));
    if (issues) throw fault(`is not a twokey harness: ${what} is wrong (${issues.join("; ")})`);
    return value as Shape;
  };

  if (!fs.existsSync(entry)) throw fault("is gone; install it again, or name its new place with --plugin");
  if (digest !== undefined && digestOf(entry) !== digest) {
    throw fault(
      "has changed since the run began, and the worker could reach it; put it back, or accept it with --plugin",
    );
  }
  const module: { default?: unknown } = await guarded("to load", () => import(pathToFileURL(entry).href));
  const plugin = checked("its default export", Plugin, defaultExportOf(module));
  const harness = checked(
    "what `create` returns",
    HarnessShape,
    await guarded("in `create`", () => plugin.create(options)),
  );
  const { name, reports, agentConfig, confinement } = harness;
  return {
    name,
    reports,
    agentConfig,
    confinement,
    diagnose: async (where) =>
      checked(
        "what `diagnose` returns",
        z.string().optional(),
        await guarded("in `diagnose`", () => harness.diagnose(where)),
      ),
    run: (request) => withinLimits(harness, request),
  };
}

/** A module that was compiled to CommonJS has its default export one level down. */
function defaultExportOf({ default: exported }: { default?: unknown }): unknown {
  return Compiled.safeParse(exported).data?.default ?? exported;
}
