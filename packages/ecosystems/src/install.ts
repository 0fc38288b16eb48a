import path from "node:path";
import { ECOSYSTEMS } from "./ecosystems.ts";
import { folderOf, nearest, runIn } from "./folders.ts";
import type { Installer, InstallView } from "./installer.ts";

/**
 * The usual install command for the lockfiles nearest to where the checks run, to be run from `folder`.
 * With `onlyMissing`, dependencies that are already there are left alone.
 */
export async function inferSetup(
  view: InstallView,
  where: { folder: string; places: Iterable<string> },
  { onlyMissing }: { onlyMissing: boolean },
): Promise<string | undefined> {
  const commands = new Set<string>();
  for (const place of where.places) {
    for (const { installers = [] } of ECOSYSTEMS) {
      const found = await firstInstaller(installers, place, view);
      if (!found || (onlyMissing && (!found.into || view.isInstalled(path.posix.join(found.home, found.into)))))
        continue;
      commands.add(runIn(where.folder, found.home, found.run));
    }
  }
  return commands.size > 0 ? [...commands].join(" && ") : undefined;
}

async function firstInstaller(installers: readonly Installer[], place: string, view: InstallView) {
  for (const installer of installers) {
    const lockfile = nearest(installer.lockfile, place, view);
    if (lockfile === undefined) continue;
    const home = folderOf(lockfile);
    if ((await installer.applies?.(home, view)) === false) continue;
    return { ...installer, home, run: [installer.run, ...((await installer.operands?.(home, view)) ?? [])].join(" ") };
  }
  return undefined;
}

export function isDependencyFile(file: string): boolean {
  const name = path.posix.basename(file);
  return (
    dependencyPartOf(file) !== undefined ||
    ECOSYSTEMS.some(
      ({ installers, dependencyFiles }) =>
        dependencyFiles?.test(name) || installers?.some(({ lockfile }) => lockfile === name),
    )
  );
}

/** For a file of which only a part says what to install: a reader of that part. */
export function dependencyPartOf(file: string): ((text: string | undefined) => string | undefined) | undefined {
  const name = path.posix.basename(file);
  return ECOSYSTEMS.flatMap(({ dependencyParts = {} }) => Object.entries(dependencyParts)).find(
    ([one]) => one === name,
  )?.[1];
}
