import { UsageError } from "@twokey/core";
import { noteRun, questionOf } from "@twokey/runs";
import type { Options } from "../../options/parse.ts";
import { printJson, printLines } from "../../terminal/print.ts";
import { withoutDirective } from "../scale.ts";
import { requirePerson } from "./person.ts";

export async function note({ json }: Options, id?: string, given?: string): Promise<number> {
  requirePerson("send the operator's notes");
  if (id === undefined || given === undefined)
    throw new UsageError('`twokey runs note` needs a run and a text, as in `twokey runs note last "use the parser"`');
  const query = { id, cwd: process.cwd() };
  const isAnswer = questionOf(query)?.kind === "note";
  const { text, asked } = isAnswer ? { text: given, asked: undefined } : withoutDirective(given, {}, "note");
  const runId = await noteRun({ ...query, text, candidates: asked?.candidates });
  const effect = isAnswer ? "has your answer" : "has your note, which holds from the worker's next turn";
  if (json) printJson({ runId, note: text, candidates: asked?.candidates ?? null, isAnswer });
  else printLines(process.stdout, [`Run ${runId} ${effect}.`]);
  return 0;
}
