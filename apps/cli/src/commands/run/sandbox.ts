import fs from "node:fs";
import { UsageError } from "@twokey/core";
import { SandboxKind, type SandboxSettings } from "@twokey/core/internal";
import { foldersOfProject } from "../../options/config.ts";
import type { Options } from "../../options/parse.ts";
import { SANDBOX_OPTIONS } from "../../options/table.ts";

export const USUAL_SANDBOX = process.platform === "darwin" ? "seatbelt" : "bwrap";

/**
 * The sandbox that these layers ask for, over that of an earlier run. The last layer is the flags. `hasHeldOut` says that
 * the contract has held-out files, whose source is then hidden.
 */
export function sandboxFrom(
  layers: readonly Options[],
  { stored, hasHeldOut }: { stored?: SandboxSettings; hasHeldOut?: boolean },
): SandboxSettings | undefined {
  const options: Options = Object.assign({}, ...layers);
  const { sandbox: asked = stored?.kind ?? false } = options;
  if (asked === false) {
    const idle = SANDBOX_OPTIONS.find((name) => name !== "sandbox" && layers.at(-1)?.[name] !== undefined);
    if (idle) throw new UsageError(`--${idle} does nothing without a sandbox; add --sandbox`);
    return undefined;
  }
  // A config file serves many machines, but a flag with a slip in it would leave in sight what it was meant to hide.
  const absent = layers.at(-1)?.["sandbox-hide"]?.find((place) => !fs.existsSync(place));
  if (absent) throw new UsageError(`--sandbox-hide names ${absent}, which does not exist; correct the path`);
  const paths = (key: "read" | "write" | "hide", ...more: (string | undefined)[]) => {
    const given = [...(stored?.[key] ?? []), ...layers.flatMap((layer) => layer[`sandbox-${key}`] ?? []), ...more];
    const places = [...new Set(given.filter((place) => place !== undefined))];
    return places.length > 0 ? places : undefined;
  };
  const heldOut = hasHeldOut ? layers.flatMap(({ holdout }) => holdout) : [];
  return {
    kind: asked === true ? (stored?.kind ?? USUAL_SANDBOX) : asked,
    net: options["sandbox-net"] ?? stored?.net,
    image: options["sandbox-image"] ?? stored?.image,
    read: paths("read"),
    write: paths("write"),
    hide: paths("hide", ...heldOut, hasHeldOut && isOutside(options.contract) ? options.contract : undefined),
  };
}

/** The flag's value is optional, so a kind that follows a space would be read as the goal. */
export function refuseDetachedKind({ sandbox }: Options, words: readonly string[]): void {
  const kind = sandbox === true && words.find((word) => SandboxKind.safeParse(word).success);
  if (kind) throw new UsageError(`--sandbox takes its kind after an equals sign; write --sandbox=${kind}`);
}

/** A contract file with held-out files is refused inside the project, so one that is in there has none. */
function isOutside(file: string | undefined): boolean {
  const root = foldersOfProject(process.cwd()).at(-1) ?? "";
  return file !== undefined && !(fs.existsSync(file) ? fs.realpathSync(file) : file).startsWith(`${root}/`);
}
