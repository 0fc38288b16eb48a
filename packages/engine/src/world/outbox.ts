import fs from "node:fs";
import path from "node:path";
import type { TaskState } from "@twokey/core";
import { iterationsOf } from "@twokey/core/internal";
import { readOutbox } from "@twokey/wave";
import { taskFolder } from "@twokey/workspace/internal";
import type { RunContext } from "../context/context.ts";
import type { Outbox } from "../context/ports.ts";

const LARGEST = 1024 * 1024;

/** There is one for each iteration, so a turn that is cut short loses no note, and none is posted twice. */
export function openOutbox(run: RunContext, task: TaskState, candidate?: number): Outbox {
  const name = `outbox-${iterationsOf(task) + 1}${candidate ? `-${candidate}` : ""}.jsonl`;
  const file = path.join(taskFolder(run.location, task.id), name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) fs.writeFileSync(file, "");
  const read = () => {
    const stat = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!stat) return undefined;
    if (stat.isFile() && stat.size <= LARGEST) return readOutbox(fs.readFileSync(file, "utf8"), run.state, task);
    return { notes: [], faults: ["The outbox must be a plain file of at most 1 MiB, so none of it was read."] };
  };
  return { file, read };
}
