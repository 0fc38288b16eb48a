import fs from "node:fs";
import path from "node:path";
import { ECOSYSTEMS } from "@twokey/ecosystems";
import { withoutSecrets } from "@twokey/workspace";
import type { Environment } from "@twokey/workspace/internal";
import type { Bar } from "../bar.ts";

/** Documents and CI settings name many secrets that no test reads. */
const NOT_CODE = ["*.md", "*.rst", "*.txt", "*.example", "*.sample", ".github/*", ".gitlab-ci.yml"].map(
  (glob) => `:(exclude)${glob}`,
);

/** Each withheld variable that a tool's settings name, with no value. yarn does not start if one is unset. */
export async function emptySecrets({ contract, files, trace }: Bar, env: Environment): Promise<Environment> {
  const { withheld } = withoutSecrets(process.env, contract.env);
  if (withheld.length === 0) return {};
  const texts = await Promise.all(
    ECOSYSTEMS.flatMap(({ interpolatingFiles = [] }) => interpolatingFiles).flatMap((name) => [
      fs.promises.readFile(path.join(env.HOME ?? "/", name), "utf8").catch(() => ""),
      ...[...new Set(["", ...trace.places])].map((place) => files.read(path.posix.join(place, name))),
    ]),
  );
  const named = withheld.filter((name) => texts.some((text) => text?.includes(`\${${name}`)));
  return Object.fromEntries(named.map((name) => [name, ""]));
}

/** Harmless values for the withheld variables that the project's code names. A URL keeps its scheme. */
export async function standInSecrets({ contract, files, trace }: Bar): Promise<Environment> {
  const { withheld } = withoutSecrets(process.env, contract.env);
  if (withheld.length === 0) return {};
  const args = ["grep", "-hoIwF", "-f", "-", files.tree, "--", ...NOT_CODE];
  const inFiles = (await files.store.git(args, { input: withheld.join("\n"), accept: [1] })).toString().split("\n");
  const named = withheld.filter((name) => inFiles.includes(name) || trace.texts.some((text) => text.includes(name)));
  const standIn = (name: string) => {
    const scheme = /^[\w+.-]+:\/\//.exec(process.env[name] ?? "")?.[0];
    return scheme ? `${scheme}withheld:withheld@127.0.0.1:1/withheld` : "withheld";
  };
  return Object.fromEntries(named.map((name) => [name, standIn(name)]));
}
