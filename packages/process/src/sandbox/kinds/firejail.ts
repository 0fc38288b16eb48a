import fs from "node:fs";
import path from "node:path";
import { contains } from "../rules.ts";
import type { SettledRule, Wrapper } from "../sandbox.ts";

const ISOLATION = [
  ...["--quiet", "--noprofile", "--nonewprivs", "--caps.drop=all", "--private-dev", "--ipc-namespace"],
  ...["--deterministic-exit-code", "--deterministic-shutdown", "--read-only=/"],
];
/** Firejail keeps its own files here. */
const ITS_OWN = "/run/firejail";

export const firejail: Wrapper = {
  programs: ["firejail"],
  remedy: "install firejail 0.9.68 or later, and have your user in its firejail.users if there is one",
  args: ({ argv, rules, hasNetwork }) => {
    const shown = [ITS_OWN, ...rules.filter(({ access }) => access !== "hide").map((rule) => rule.path)];
    return [
      ...ISOLATION,
      ...(hasNetwork ? [] : ["--net=none"]),
      ...rules.flatMap((rule) => flags(rule, shown)),
      ...["--", ...argv],
    ];
  },
};

function flags({ path: target, access }: SettledRule, shown: readonly string[]): string[] {
  if (access !== "hide") return [`--${access === "write" ? "read-write" : "read-only"}=${target}`];
  return around(target, shown).map((entry) => `--blacklist=${entry}`);
}

/** Nothing shows through a blacklisted folder, so one that holds something to show is hidden entry by entry. */
function around(entry: string, shown: readonly string[]): string[] {
  if (shown.includes(entry)) return [];
  if (!shown.some((inner) => contains(entry, inner))) return [entry];
  return fs
    .readdirSync(entry, { withFileTypes: true })
    .flatMap((inner) => (inner.isSymbolicLink() ? [] : around(path.join(entry, inner.name), shown)));
}
