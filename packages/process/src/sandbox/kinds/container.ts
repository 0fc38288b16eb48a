import path from "node:path";
import { outerRule } from "../rules.ts";
import type { SettledRule, Wrapper } from "../sandbox.ts";

const ISOLATION = ["--rm", "--interactive", "--init", "--read-only", "--cap-drop=ALL"];
/** The image has programs of its own. */
const OF_THE_HOST = /^(?:PATH|HOSTNAME|SHELL)$/;

/** Unlike the other kinds, it shows nothing of the machine that no rule names. */
export const container: Wrapper = {
  programs: ["docker", "podman"],
  remedy: "install docker or podman, start it, and pull the image",
  args: ({ argv, cwd, env, rules, hasNetwork, image, id, program = "" }) => {
    const isPodman = path.basename(program) === "podman";
    if (image === undefined) throw new Error("a container needs an image");
    const names = Object.keys(env).filter((name) => env[name] !== undefined && !OF_THE_HOST.test(name));
    return [
      ...["run", ...ISOLATION, "--security-opt=no-new-privileges", "--pull=never", `--name=${nameOf(id)}`],
      `--user=${process.getuid?.()}:${process.getgid?.()}`,
      // Without root, podman maps our own id to its root unless it is told not to.
      ...(isPodman && process.getuid?.() !== 0 ? ["--userns=keep-id"] : []),
      ...(hasNetwork ? [] : ["--network=none"]),
      ...rules.flatMap((rule) => mount(rule, outerRule(rules, rule), isPodman)),
      // By name, so that no value is on a command line.
      ...names.map((name) => `--env=${name}`),
      ...[`--workdir=${path.resolve(cwd)}`, "--entrypoint=", "--", image, ...argv],
    ];
  },
  endArgs: (id) => ["rm", "--force", nameOf(id)],
};

function nameOf(id: string): string {
  return `twokey-${id}`;
}

function mount(
  { path: target, access, isFolder, cover }: SettledRule,
  outer: SettledRule | undefined,
  isPodman: boolean,
): string[] {
  const option = (...fields: string[]) => [`--mount=${fields.map(quoted).join(",")}`];
  const bind = (source: string, ...more: string[]) =>
    option("type=bind", `source=${source}`, `target=${target}`, ...more);
  if (access !== "hide") return access === "write" ? bind(target) : bind(target, "readonly");
  if (!outer || outer.access === "hide") return [];
  // podman would fill the new folder with a copy of what it covers.
  return isFolder
    ? option("type=tmpfs", `target=${target}`, ...(isPodman ? ["notmpcopyup"] : []))
    : bind(cover ?? "/dev/null", "readonly");
}

/** The option's value is read as CSV. */
function quoted(field: string): string {
  return /[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
}
