import { nearestOf } from "@twokey/contract/internal";
import { UsageError } from "@twokey/core";
import { shellWord } from "@twokey/core/internal";
import { listWorktrees, removeWorktree } from "@twokey/wave/internal";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { fromHome } from "../../terminal/text.ts";

export async function removeNamed({ force, json }: Options, name: string | undefined): Promise<number> {
  const cwd = process.cwd();
  const names = (await listWorktrees({ cwd })).map((worktree) => worktree.name);
  if (name === undefined || !names.includes(name)) {
    const guess = name && nearestOf(name.replace(/^twokey\//, ""), names);
    const fault = name === undefined ? "`twokey worktree remove` needs a NAME" : `there is no worktree named "${name}"`;
    const known = names.length > 0 ? `this project has ${names.join(", ")}` : "this project has none";
    throw new UsageError(`${fault}; ${guess ? `did you mean ${guess}?` : known}`);
  }
  const removal = await removeWorktree({ cwd, name, force });
  const { branch, kept } = removal;
  const command = kept && `git -C ${shellWord(kept.repository)} worktree add --detach ../${name}-recovered ${kept.ref}`;
  if (json) printJson({ ...removal, kept: kept && { ...kept, command } });
  else
    printLines(process.stdout, [
      `Removed the worktree ${name}. Its branch ${branch} and its runs are kept.`,
      ...(kept ? ["Its unsaved work is kept too. To get that back:", `  ${command}`] : []),
      ...(kept?.folders ?? []).map((folder) => `A repository inside it is now at ${fromHome(folder)}`),
    ]);
  return 0;
}
