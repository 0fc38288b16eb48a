import { UsageError } from "@twokey/core";
import { type DeliveryOptions, listOf } from "@twokey/core/internal";
import { call } from "../call.ts";

interface Forge {
  root: string;
  remote: string;
}

/** Throws a `UsageError` if a pull request on top of `base` would publish commits without the user's consent. */
export async function requireConsent(
  forge: Forge,
  base: string | undefined,
  { withUnpushed }: DeliveryOptions,
): Promise<void> {
  const commits = withUnpushed || !base ? [] : await unpushed(forge, base);
  if (commits.length === 0) return;
  throw new UsageError(
    `--pr would also publish what you have not pushed to ${forge.remote}: ${listOf(commits, 3)}; push that first, add --with-unpushed to agree, or use --commit`,
  );
}

/** The commits up to `tip` that no remote has, without those up to `except`. Each is its id and its subject. */
export async function unpushed({ root, remote }: Forge, tip: string, except?: string): Promise<string[]> {
  const list = async (known: string[]) => {
    const args = [
      "log",
      "--no-show-signature",
      "--format=%h %s",
      "-100",
      "--ignore-missing",
      tip,
      "--not",
      "--remotes",
    ];
    const { stdout, fault } = await call(root, "git", [...args, ...(except ? [except] : []), ...known, "--"]);
    if (fault) throw new Error(`git cannot tell what is pushed: ${fault}`);
    return stdout.split("\n").filter(Boolean);
  };
  if ((await list([])).length === 0) return [];
  // This clone's record of the remote may be out of date.
  const { stdout } = await call(root, "git", ["ls-remote", "--heads", "--", remote]);
  return list(stdout.match(/^[0-9a-f]{40,64}\b/gm) ?? []);
}
