import path from "node:path";
import { UsageError } from "@twokey/core";
import { addInvocation } from "@twokey/spawn";
import type { Options } from "../../options/parse.ts";
import { printJson } from "../../terminal/print.ts";

export function add(options: Options, first?: string, second?: string): number {
  // converge also writes it as `template --path templates/NAME/TASK.md --id ID`.
  const words = [first, second]
    .flatMap((word) => word ?? [])
    .slice(options.path && first === "template" && options.id ? 1 : 0);
  const id = options.id ?? words.shift();
  const template = options.path ? path.basename(options.path.replace(/\/TASK\.md$/, "")) : words.shift();
  if (id === undefined || !template || words.length > 0)
    throw new UsageError(
      "`twokey spawn add` takes one id and one template: twokey spawn add ID TEMPLATE --var NAME=VALUE",
    );
  const spawnDir = options.dir ?? process.env.TWOKEY_SPAWN_DIR;
  if (!spawnDir)
    throw new UsageError("TWOKEY_SPAWN_DIR is not set, as it is in a playbook's task; name the folder with --dir");
  const dependsOn = [...(options.after ?? []), ...(options["depends-on"] ?? [])]
    .flatMap((ids) => ids.split(/[\s,]+/))
    .filter(Boolean);
  addInvocation(spawnDir, { id, template, dependsOn, params: paramsOf(options.var ?? []) });
  if (options.json) printJson({ id, template, file: path.resolve(spawnDir, id, "spawn.yml") });
  return 0;
}

/** A name that is given more than once makes a list. */
function paramsOf(pairs: readonly string[]): Record<string, string | string[]> {
  const params = new Map<string, string | string[]>();
  for (const pair of pairs) {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!name)
      throw new UsageError(`--var cannot be ${JSON.stringify(pair.slice(0, 60))}; write it as --var NAME=VALUE`);
    const earlier = params.get(name);
    params.set(name, earlier === undefined ? value : [earlier, value].flat());
  }
  return Object.fromEntries(params);
}
