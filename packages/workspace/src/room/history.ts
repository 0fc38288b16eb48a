import fs from "node:fs";
import path from "node:path";
import { askRepository, isolatedEnv, oneLine, runGit } from "../git/run-git.ts";

/**
 * Makes `room` a repository at the user's HEAD, with their refs and read-only use of their objects, for checks
 * that call git. It has no remote and no hooks, and nothing done in it reaches the user's repository.
 */
export async function lendHistory(root: string, room: string): Promise<void> {
  const ask = (...args: string[]) => askRepository(root, args, [1]).then(oneLine);
  const [layout, refs, branch, head] = await Promise.all([
    ask(
      "rev-parse",
      "--show-object-format",
      "--path-format=absolute",
      "--git-path",
      "objects",
      "--git-path",
      "shallow",
    ),
    ask("for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/remotes"),
    ask("symbolic-ref", "--quiet", "HEAD"),
    ask("rev-parse", "--quiet", "--verify", "HEAD"),
  ]);
  const [format, objects, shallow = ""] = layout.split("\n");
  const inRoom = { cwd: room, env: isolatedEnv() };
  await runGit(["init", "--quiet", "--template=", `--object-format=${format}`], inRoom);

  const gitPath = (file: string) => path.join(room, ".git", file);
  fs.writeFileSync(gitPath("objects/info/alternates"), `${objects}\n`);
  fs.writeFileSync(gitPath("packed-refs"), refs && `${refs}\n`);
  fs.writeFileSync(gitPath("HEAD"), branch ? `ref: ${branch}\n` : `${head}\n`);
  if (fs.existsSync(shallow)) fs.copyFileSync(shallow, gitPath("shallow"));
  // A partial clone may lack the trees; checks that need no index still run.
  if (head) await runGit(["read-tree", "HEAD"], { ...inRoom, accept: [128] });
}
