import fs from "node:fs";
import path from "node:path";
import { Fence } from "@twokey/contract/internal";
import type { Contract, ObjectId, Usage } from "@twokey/core";
import { type Answer, checksOf, type Review, reviewStatus } from "@twokey/core/internal";
import { isTestPath } from "@twokey/ecosystems";
import { invocationOf } from "@twokey/ecosystems/internal";
import { addUsage, type TurnOutcome, type TurnRequest } from "@twokey/harness-kit";
import { boundedDiff, type CleanRoom } from "@twokey/workspace";
import { type Bar, previewBar } from "../bar.ts";
import { parseShell } from "../trace/shell.ts";
import { briefsWithin, joinParts } from "./parts.ts";
import { type ReviewBrief, reviewPrompt } from "./prompt.ts";
import { readReply, replySchemaFor } from "./reply.ts";

export interface PanelRequest
  extends Omit<ReviewBrief, "contract" | "testPatches" | "otherPatches" | "heldOut" | "protectedFiles" | "part"> {
  bar: Bar;
  /** Where the reviewers read, so that nothing they do can reach the user's folder. */
  room: CleanRoom;
  tree: ObjectId;
  /** What the change is shown from, if that is not the bar's own tree. */
  base?: ObjectId;
  protectedEdits: readonly string[];
}

export interface Reviewer {
  seat: number;
  /** Its own command line, if it has one. The worker must not have edited a file that it names. */
  command?: string;
  /** What its harness gives as `promptBytes`. A change that does not fit is shown in parts, with a call for each. */
  promptBytes?: number;
  /** Calls the reviewing agent. No session is ever passed: it starts afresh each time. */
  ask(
    request: Pick<TurnRequest, "prompt" | "cwd" | "role" | "access" | "replySchema">,
    usedBefore?: Usage,
  ): Promise<TurnOutcome & { model?: string }>;
}

export interface Vote {
  review: Review;
  usage?: Usage;
  model?: string;
}

/** About 80,000 tokens, which leaves room in a model's context for the goal and for reading files. */
const DIFF_BUDGET = 320_000;
const GENERATED = /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|go\.sum)$|\.(?:lock|min\.js|map)$/;

/** Lays out a tree and its evidence for one stage. Any number of reviewers may then be asked, at the same time. */
export async function convene({
  bar,
  room,
  tree,
  base,
  protectedEdits,
  ...facts
}: PanelRequest): Promise<(reviewer: Reviewer) => Promise<Vote>> {
  const { store, tree: start } = bar.files;
  const { stage, hidden = [] } = facts;
  const changes = await store.changes(start, tree);
  const edited = new Set(protectedEdits);
  const isAboutTests = (file: string) => edited.has(file) || isTestPath(file);
  const weight = (file: string) => (GENERATED.test(file) ? 0.1 : isAboutTests(file) ? 2 : 1);
  const [patches, root, heldOut] = await Promise.all([
    boundedDiff(store, { from: base ?? start, to: tree }, { budget: DIFF_BUDGET, weight }),
    room.readingCopy(tree, hidden),
    // A critic's findings go to the author or the user. Every other reviewer's reach the worker.
    stage.role === "critic" ? heldOutTexts(bar) : [],
  ]);
  const testPatches = patches.filter((patch) => isAboutTests(patch.path));
  const otherPatches = patches.filter((patch) => !isAboutTests(patch.path));
  const protectedFiles = stage.role === "critic" ? (await previewBar(bar)).protected : undefined;
  const brief: ReviewBrief = { ...facts, contract: bar.contract, heldOut, protectedFiles, testPatches, otherPatches };
  const cwd = path.join(root, bar.project.folder);
  fs.mkdirSync(cwd, { recursive: true });

  return async ({ seat, command = "", promptBytes = Infinity, ask }) => {
    const ownFiles = scriptsNamedBy(command, bar);
    const rewritten = changes.find((change) => ownFiles.includes(change.path));
    if (rewritten)
      return { review: { status: "crashed", detail: `it runs ${rewritten.path}, which has changed since Seal` } };
    const fence = new Fence();
    const promptFor = (one: ReviewBrief) => reviewPrompt(one, seat, fence);
    const briefs = briefsWithin(promptBytes, brief, promptFor);
    if (briefs.length === 0) {
      const detail = `its context window holds ${promptBytes} bytes of prompt, which is too little for a review: give its model a larger one, or choose another reviewer`;
      return { review: { status: "crashed", detail } };
    }
    const request = { cwd, role: stage.role, access: "read", replySchema: replySchemaFor(stage.role) } as const;
    const answers: Answer[] = [];
    let spent: Omit<Vote, "review"> = {};
    for (const one of briefs) {
      const {
        usage,
        model,
        session: _session,
        ...result
      } = await ask({ ...request, prompt: promptFor(one) }, spent.usage);
      spent = { usage: usage ? addUsage(spent.usage, usage) : spent.usage, model };
      const review =
        result.status === "completed" ? readReply(fence.strip(result.reply), commandsOf(bar.contract)) : result;
      if (review.status !== "answered") return { review, ...spent };
      answers.push(review);
      if (reviewStatus(review) === "fail") break;
    }
    return { review: joinParts(answers), ...spent };
  };
}

export function commandsOf(contract: Contract): string[] {
  return checksOf(contract, "command").map(({ run }) => run);
}

function heldOutTexts({ contract, files }: Bar): Promise<{ path: string; content: string }[]> {
  const read = async ({ path: file, id }: { path: string; id: ObjectId }) => ({
    path: file,
    content: (await files.textOf({ mode: "100644", id })) ?? "",
  });
  return Promise.all((contract.holdout?.files ?? []).map(read));
}

function scriptsNamedBy(command: string, { project }: Bar): string[] {
  return parseShell(command).flatMap(({ words }) => {
    const { invocation } = invocationOf(words);
    if (invocation.kind !== "script") return [];
    return path.relative(project.root, path.resolve(project.root, project.folder, invocation.file));
  });
}
