import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "@twokey/core";
import { type RunId, requireShortNote } from "@twokey/core/internal";
import {
  controlFolder,
  findRun,
  isLive,
  type RunLocation,
  type RunQuery,
  stateFolder,
} from "@twokey/workspace/internal";
import { leave, type Question, questionFile, Reply, Request, type Response, readLeft } from "./messages.ts";

// What any process can do with a run that another is driving. Each rejects with a `UsageError` if the run is not live,
// or refuses.

type Place = { home?: string };

const POLL_MS = 50;
const PATIENCE_MS = 30_000;

/** Logs the operator's note, or answers the question that the run is asking. With `isAdvice` it is never an answer. */
export async function noteRun(
  query: RunQuery & { text: string; candidates?: number; isAdvice?: true },
  place: Place = {},
): Promise<RunId> {
  const { text, candidates, isAdvice } = query;
  requireShortNote(text);
  if (text.trim() === "" && candidates === undefined) throw new UsageError("the note is empty");
  return (await send(query, place, { type: "note", text, candidates, isAdvice })).runId;
}

/** Interrupts a run as Ctrl-C would, and waits until it has ended. */
export async function stopRun(query: RunQuery, place: Place = {}): Promise<RunId> {
  const location = await send(query, place, { type: "stop" });
  for (const until = Date.now() + PATIENCE_MS; isLive(location) && Date.now() < until; ) await sleep(POLL_MS);
  return location.runId;
}

export function questionOf({ id, cwd }: RunQuery, { home }: Place = {}): Question | undefined {
  const location = findRun(stateFolder(home), cwd, id);
  // It is written by this run's driver a moment ago, and is only shown: the driver checks the response.
  return isLive(location) ? (readLeft(questionFile(location)) as Question | undefined) : undefined;
}

/** `question` is the id of what the person was shown, so that they never approve anything else. */
export async function respond(
  query: RunQuery & { question: string; response: Response },
  place: Place = {},
): Promise<void> {
  await send(query, place, { type: "respond", question: query.question, response: query.response });
}

async function send({ id, cwd }: RunQuery, { home }: Place, request: Request): Promise<RunLocation> {
  const { error: fault } = Request.safeParse(request);
  if (fault) throw new UsageError(fault.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; "));
  const location = findRun(stateFolder(home), cwd, id);
  const { runId } = location;
  const advice = request.type === "note" ? `; go on with \`twokey --resume ${runId} --note "..."\`` : "";
  const notLive = new UsageError(`run ${runId} is not running${advice}`);
  if (!isLive(location)) throw notLive;
  const file = path.join(controlFolder(location), `${Date.now()}-${randomUUID()}.request`);
  leave(file, request);
  try {
    for (const until = Date.now() + PATIENCE_MS; Date.now() < until; await sleep(POLL_MS)) {
      const wasLive = isLive(location);
      const reply = Reply.safeParse(readLeft(`${file}.reply`)).data;
      if (reply?.error !== undefined) throw new UsageError(reply.error);
      if (reply) return location;
      if (!wasLive) throw notLive;
    }
    throw new UsageError(`run ${runId} does not answer; it may be suspended, or driven by an older twokey`);
  } finally {
    for (const own of [file, `${file}.reply`]) fs.rmSync(own, { force: true });
  }
}
