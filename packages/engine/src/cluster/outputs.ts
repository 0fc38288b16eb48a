import fs from "node:fs";
import path from "node:path";
import type { ObjectId, TaskId } from "@twokey/core";
import type { Mask } from "@twokey/runs/internal";
import type { Store } from "@twokey/workspace";
import { readBlobs, writeBlobs } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";

const LARGEST = 1024 * 1024;
/** A number, a name, and perhaps one file inside that. A worker's word cannot lead anywhere else. */
const OUTPUT = /^(\d+)-(\w[\w.-]*)(?:\/(\w[\w.-]*))?$/;

/** A step's logs as blobs, masked and bounded, by their encoded paths from `folder`. */
export async function packOutputs(store: Store, folder: string, mask: Mask): Promise<Map<string, ObjectId>> {
  const found = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = found.filter((file) => OUTPUT.test(file) && fs.lstatSync(path.join(folder, file)).isFile());
  const texts = files.map((file) => {
    const text = mask(fs.readFileSync(path.join(folder, file), "utf8"));
    return Buffer.from(
      text.length > LARGEST ? `${text.slice(0, LARGEST / 2)}\n[cut]\n${text.slice(-LARGEST / 2)}` : text,
    );
  });
  const ids = files.length > 0 ? await writeBlobs(store, texts) : [];
  return new Map(ids.map((id, place) => [encodeURIComponent(files[place] ?? ""), id]));
}

/** Files them with the run's own output, and gives each one's path here by its path there. */
export async function unpackOutputs(
  run: RunContext,
  task: TaskId,
  files: ReadonlyMap<string, ObjectId>,
): Promise<Map<string, string>> {
  const wanted = [...files].flatMap(([name, id]) => {
    const [file, number, entry, inner = ""] = OUTPUT.exec(name.replaceAll("%2F", "/")) ?? [];
    return file && number && entry ? [{ file, number, entry, inner, id }] : [];
  });
  const blobs =
    wanted.length > 0
      ? await readBlobs(
          run.worktree.store,
          wanted.map(({ id }) => id),
        )
      : [];
  const [prefixes, paths] = [new Map<string, string>(), new Map<string, string>()];
  for (const [place, { file, number, entry, inner }] of wanted.entries()) {
    const prefix = prefixes.get(number) ?? run.outputPath(task, "");
    const target = path.join(prefix + entry, inner);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, blobs[place] ?? "");
    prefixes.set(number, prefix);
    paths.set(file, target);
  }
  return paths;
}
