import fs from "node:fs";
import path from "node:path";
import type { TaskState } from "@twokey/core";
import { type Mail, OPERATOR } from "@twokey/core/internal";
import type { RunContext } from "../context/context.ts";

/** A turn's mail, with the question for the operator that a task's handoff stands for. The board takes it only once. */
export function withHandoff(run: RunContext, task: TaskState, cwd: string, mail: Mail | undefined): Mail | undefined {
  const handoff = task.contract.job?.handoff;
  const subject = handoff?.artifact ? copyToRead(run, task, cwd, handoff.artifact) : handoff && "its work";
  if (!subject) return mail;
  const text = `${task.id} hands over ${subject}. Is it approved? If not, say what must change.`;
  const question = { kind: "question", addressee: OPERATOR, text, blocking: true } as const;
  return { notes: [...(mail?.notes ?? []), question], faults: mail?.faults ?? [] };
}

/** The checkout is not the operator's to look into. A link is not followed, since it could lead out of a sandbox. */
function copyToRead({ location }: RunContext, { id }: TaskState, cwd: string, artifact: string): string | undefined {
  const file = path.join(fs.realpathSync(cwd), artifact);
  if (!fs.existsSync(file) || fs.realpathSync(file) !== file || !fs.statSync(file).isFile()) return undefined;
  const copy = path.join(location.folder, "handoffs", encodeURIComponent(id), path.basename(artifact));
  fs.mkdirSync(path.dirname(copy), { recursive: true });
  fs.copyFileSync(file, copy);
  return copy;
}
