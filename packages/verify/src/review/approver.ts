import fs from "node:fs";
import path from "node:path";
import type { Caveat, LadderResult, ObjectId, Review, Usage } from "@twokey/core";
import type { TurnOutcome, TurnRequest } from "@twokey/harness-kit";
import { boundedDiff, type CleanRoom } from "@twokey/workspace";
import type { Bar } from "../bar.ts";
import { Fence } from "../fence.ts";
import { isSnapshot, isTestPath } from "../protection/conventions.ts";
import { invocationOf } from "../trace/invocation.ts";
import { parseShell } from "../trace/shell.ts";
import { approverPrompt } from "./prompt.ts";
import { REPLY_SCHEMA, readReply } from "./reply.ts";

export interface ReviewRequest {
  bar: Bar;
  /** Where the reviewer reads, so that nothing it does can reach the user's folder. */
  room: CleanRoom;
  tree: ObjectId;
  ladder: LadderResult;
  caveats: readonly Caveat[];
  notes: readonly string[];
  /** The reviewer's own command line, if it has one. The worker must not have edited a file that it names. */
  command?: string;
  /** The names of files and folders that the reviewer would obey, and so must not find. */
  agentConfig?: readonly string[];
  /** Calls the reviewing agent. No session is ever passed: it starts afresh each time. */
  ask(
    request: Pick<TurnRequest, "prompt" | "cwd" | "role" | "access" | "replySchema">,
  ): Promise<TurnOutcome & { model?: string }>;
}

/** About 80,000 tokens, which leaves room in a model's context for the goal and for reading files. */
const DIFF_BUDGET = 320_000;
const GENERATED = /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|go\.sum)$|\.(?:lock|min\.js|map)$/;

/** Asks an independent reviewer whether there is a reason to block a tree whose ladder is green. */
export async function askApprover(request: ReviewRequest): Promise<{ review: Review; usage?: Usage; model?: string }> {
  const { bar, room, tree, ladder, caveats, notes, command = "", agentConfig = [], ask } = request;
  const { store, tree: start } = bar.files;
  const changes = await store.changes(start, tree);
  const ownFiles = scriptsNamedBy(command, bar);
  const rewritten = changes.find((change) => ownFiles.includes(change.path));
  if (rewritten) {
    return { review: { status: "crashed", detail: `it runs ${rewritten.path}, which has changed since Seal` } };
  }

  const edited = new Set(ladder.protectedEdits);
  const isAboutTests = (file: string) => edited.has(file) || isTestPath(file) || isSnapshot(file);
  const weight = (file: string) => (GENERATED.test(file) ? 0.1 : isAboutTests(file) ? 2 : 1);
  const [patches, root] = await Promise.all([
    boundedDiff(store, { from: start, to: tree }, { budget: DIFF_BUDGET, weight }),
    agentConfig.length > 0 ? room.readingCopy(tree, agentConfig) : room.hold(tree, changes).then(() => room.root),
  ]);

  const fence = new Fence();
  const testPatches = patches.filter((patch) => isAboutTests(patch.path));
  const otherPatches = patches.filter((patch) => !isAboutTests(patch.path));
  const brief = {
    goal: bar.contract.goal,
    notes,
    hidden: agentConfig,
    rungs: ladder.rungs,
    caveats,
    testPatches,
    otherPatches,
  };
  const cwd = path.join(root, bar.project.folder);
  fs.mkdirSync(cwd, { recursive: true });
  const outcome = await ask({
    prompt: approverPrompt(brief, fence),
    cwd,
    role: "approver",
    access: "read",
    replySchema: REPLY_SCHEMA,
  });
  const { usage, model, session: _session, ...result } = outcome;
  return { review: result.status === "completed" ? readReply(fence.strip(result.reply)) : result, usage, model };
}

function scriptsNamedBy(command: string, { project }: Bar): string[] {
  return parseShell(command).flatMap(({ words }) => {
    const { invocation } = invocationOf(words);
    if (invocation.kind !== "script") return [];
    return path.relative(project.root, path.resolve(project.root, project.folder, invocation.file));
  });
}
