import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { chained, eventsIn, textOf } from "../../packages/engine/test/stored-logs.ts";
import { Store } from "../../packages/workspace/src/index.ts";
import { projectFolder } from "../../packages/workspace/src/state/layout.ts";
import type { Scenario } from "../support/scenario.ts";

export const FIXTURES = path.resolve(import.meta.dirname, "../fixtures/compatibility");

/** Stands for the scenario's own folder in a stored log. */
const PLACE = "/example";

/** The folders of a run that a resume reads. The rest is output for people. */
const KEPT = /^tasks\//;

/**
 * Keeps the scenario's one run as three files: its log, a pack of its store's objects, and the files of its project
 * and its run folder. It refuses to replace any.
 */
export function storeRun(app: Scenario, name: string) {
  const [project = ""] = fs.readdirSync(path.join(app.top, "state/projects"));
  const folder = path.join(app.top, "state/projects", project);
  const [run = ""] = fs.readdirSync(path.join(folder, "runs"));
  const write = (ending: string, content: string | Buffer) =>
    fs.writeFileSync(path.join(FIXTURES, `${name}.${ending}`), content, { flag: "wx" });
  const git = (args: string[], input?: string) => execFileSync("git", args, { cwd: `${folder}/store.git`, input });
  const moves: Move[] = [[app.top, PLACE]];
  const all = String(git(["cat-file", "--batch-all-objects", "--batch-check=%(objectname)"]))
    .trim()
    .split("\n");
  // A baseline record pins the PATH and the programs of the machine that made it, and a fixture must pin none.
  const ids = all.map((id) => {
    const text = String(git(["cat-file", "-p", id]));
    if (!text.includes('"pinnedEnv"')) return id;
    const neutral = JSON.stringify({ ...JSON.parse(text), pinnedEnv: {}, machine: {} });
    const movedId = String(git(["hash-object", "-w", "--stdin"], neutral)).trim();
    moves.push([id, movedId]);
    return movedId;
  });

  write("jsonl", moved(path.join(folder, "runs", run, "log.jsonl"), moves));
  write("pack", git(["pack-objects", "--quiet", "--stdout"], `${ids.join("\n")}\n`));
  const files = filesIn(app.root, (file) => !file.startsWith(".git/"));
  const runFiles = filesIn(path.join(folder, "runs", run), (file) => KEPT.test(file));
  write("json", `${JSON.stringify({ project, run, files, runFiles }, null, 2).replaceAll(app.top, PLACE)}\n`);
}

/** Puts a stored run where the scenario's twokey finds it, as if it had been made there. Returns its log's path. */
export async function restoreRun(app: Scenario, name: string) {
  const stored = path.join(FIXTURES, name);
  const { project, run, files, runFiles } = JSON.parse(fs.readFileSync(`${stored}.json`, "utf8"));
  const folder = projectFolder(path.join(app.top, "state"), app);
  const moves: Move[] = [
    [PLACE, app.top],
    [project, path.basename(folder)],
  ];
  for (const [file, text] of Object.entries<string>(files)) app.write(file, text);
  for (const [file, text] of Object.entries<string>(runFiles))
    app.write(path.join(folder, "runs", run, file), replaced(text, moves));
  const logPath = path.join(folder, "runs", run, "log.jsonl");
  app.write(logPath, moved(`${stored}.jsonl`, moves));
  const store = await Store.create(path.join(folder, "store.git"));
  execFileSync("git", ["unpack-objects", "-q"], { cwd: store.dir, input: fs.readFileSync(`${stored}.pack`) });
  return logPath;
}

type Move = [from: string, to: string];

function moved(logPath: string, moves: Move[]) {
  return textOf(chained(JSON.parse(replaced(JSON.stringify(eventsIn(logPath)), moves))));
}

function replaced(text: string, moves: Move[]) {
  return moves.reduce((result, [from, to]) => result.replaceAll(from, to), text);
}

function filesIn(folder: string, isWanted: (file: string) => boolean) {
  const files = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(isWanted).sort();
  return Object.fromEntries(
    files
      .filter((file) => fs.statSync(path.join(folder, file)).isFile())
      .map((file) => [file, fs.readFileSync(path.join(folder, file), "utf8")]),
  );
}
