import { clip, counted, formatDuration, listOf, MAIN_TASK, OPERATOR, shellWord } from "@twokey/core/internal";
import type { RunResult } from "@twokey/runs";
import { caveatsToShow, doneMessage, hasWaiver, oneLine, plain } from "@twokey/runs/internal";
import { describeAgent, describeAgents } from "./agents.ts";
import { amendmentLines, approvalLines, DIFF_SHOWN, summaryLines } from "./amendment-lines.ts";
import { ladderLines, reviewLines } from "./event-lines.ts";
import { type NextStep, nextStep } from "./next-step.ts";
import { criteriaLines, goalLines, sandboxLines } from "./outline.ts";
import { printJson, printLines } from "./print.ts";
import { paintStatus } from "./status.ts";
import { field, fromHome, type Palette, paletteFor, wrapped } from "./text.ts";

const FILES_SHOWN = 12;
const SUMMARY_SHOWN = 15;

export interface ResultStyle {
  json?: boolean;
  /** Also say what the run was, for a reader who did not watch it. */
  detailed?: boolean;
  next?: NextStep;
}

export function printResult(result: RunResult, { json, detailed = false, next = nextStep(result) }: ResultStyle): void {
  if (json) printJson({ ...result, next });
  else printLines(process.stdout, resultLines(result, next, detailed, paletteFor(process.stdout)));
}

function resultLines(result: RunResult, next: NextStep, detailed: boolean, palette: Palette): string[] {
  const { status, reason, review, checks, evidence, approval } = result;
  const done = `${doneMessage(result)} ${evidence?.message ?? ""}`;
  const verdict = reason?.message ?? (status === "DONE" ? done : "");
  const log = checks.find((check) => check.status !== "pass")?.logPath;
  return [
    ...wrapped(`${palette.bold(paintStatus(status, palette))}  ${clip(oneLine(verdict), 2000)}`.trimEnd(), palette),
    "",
    ...(detailed ? identityLines(result, palette) : []),
    ...field("Tasks", taskLines(result, detailed, palette), palette),
    ...field(
      "Mode",
      result.modeChanges.map(({ from, to, at }) => `${from} to ${to}, ${new Date(at).toLocaleString()}`),
      palette,
    ),
    ...field(
      result.isApplied || result.isUndone || result.changes.length === 0 ? "Changed" : "Not applied",
      changeLines(result, detailed ? Number.POSITIVE_INFINITY : FILES_SHOWN, palette),
      palette,
    ),
    ...overwrittenLines(result, palette),
    ...field("Checks", ladderLines(checks, palette), palette),
    ...field("Amended", amendmentLines(result.amendments), palette),
    ...field("Criteria", criteriaLines(result.criteria, palette), palette),
    ...field("Output", log ? [fromHome(log)] : [], palette),
    ...field(
      "Review",
      review ? reviewLines(review.verdict === "accept", review.findings, palette, hasWaiver(result)) : [],
      palette,
    ),
    ...summaryLines(result.summary, palette, detailed ? Infinity : SUMMARY_SHOWN),
    ...field("Notes", noteLines(result, detailed), palette),
    ...field("Reports", result.reportsPath ? [fromHome(result.reportsPath)] : [], palette),
    ...field("Played by", castLines(result), palette),
    ...sandboxLines(result.settings?.sandbox, palette),
    ...field(
      "Beware",
      caveatsToShow(result).map((message) => palette.yellow(oneLine(message))),
      palette,
    ),
    ...field("Time", [`${formatDuration(result.elapsedMs)}, ${counted(result.iterations, "iteration")}`], palette),
    ...field("Spend", spendLines(result, palette), palette),
    ...field("Receipt", result.receiptPath ? [fromHome(result.receiptPath)] : [], palette),
    ...field("Worktree", [], palette, result.worktree ? fromHome(result.worktree.path) : undefined),
    ...field("Branch", branchLines(result, palette), palette),
    ...deliveryLines(result, palette),
    ...(approval ? [...approvalLines(approval, palette, detailed ? Infinity : DIFF_SHOWN), ""] : []),
    ...field("Next", [next.advice], palette, next.command && palette.cyan(plain(next.command))),
    ...field(
      "Or",
      isLeftAside(result) ? ["Take its work as it is, unverified:"] : [],
      palette,
      isLeftAside(result) ? `twokey runs apply ${result.runId}` : undefined,
    ),
  ];
}

function identityLines(
  { runId, goal, folder, contractHash, settings, startedAt, logPath, snapshots, plan }: RunResult,
  palette: Palette,
): string[] {
  return [
    ...field("Run", [`${runId}, started ${new Date(startedAt).toLocaleString()}`], palette),
    ...field("Folder", folder ? [fromHome(folder)] : [], palette),
    ...field("Goal", goal ? goalLines(goal) : [], palette),
    ...field("Contract", contractHash ? [contractHash] : [], palette),
    ...field("Plan", plan ? [`${plan.planHash}, in ${plan.mode} mode`] : [], palette),
    ...field("Agents", settings ? [describeAgents(settings)] : [], palette),
    ...field("Log", [fromHome(logPath)], palette),
    ...field("Diff", [], palette, snapshots ? `twokey runs diff ${runId}` : undefined),
  ];
}

/** A long plan is cut down to the tasks that there is something to say about. */
function taskLines({ plan }: RunResult, detailed: boolean, palette: Palette): string[] {
  const tasks = plan?.tasks ?? [];
  const isShown = ({ status, setbacks }: (typeof tasks)[number]) =>
    detailed || tasks.length <= FILES_SHOWN || setbacks.length > 0 || (status !== "DONE" && status !== "PENDING");
  const shown = tasks.filter(isShown);
  const column = Math.max(0, ...shown.map(({ id }) => id.length));
  const lines = shown.flatMap(({ id, status, iterations, tokens, setbacks, reason, waves }) => {
    const facts = [
      id === MAIN_TASK && "acceptance",
      waves ? counted(waves, "wave") : iterations > 0 && counted(iterations, "iteration"),
      tokens > 0 && counted(tokens, "token"),
    ];
    const notes = [...setbacks.map(({ message }) => `Done again: ${message}`), ...(reason ? [reason.message] : [])];
    return [
      `${id.padEnd(column)}  ${paintStatus(status, palette)}  ${palette.dim(facts.filter(Boolean).join(", "))}`.trimEnd(),
      ...notes.map((note) => palette.dim(`  ${clip(oneLine(note), 300)}`)),
    ];
  });
  const rest = ["DONE", "PENDING"].flatMap((status) => {
    const count = tasks.filter((task) => task.status === status && !isShown(task)).length;
    return count > 0 ? `${counted(count, shown.length > 0 ? "other task" : "task")} ${status}` : [];
  });
  return [...lines, ...rest];
}

function branchLines({ worktree, status }: RunResult, palette: Palette): string[] {
  if (!worktree) return [];
  const { branch, commit, error } = worktree;
  if (commit) return [`${branch}, at ${commit.slice(0, 10)}`];
  if (status !== "DONE") return [`${branch}; nothing is committed before DONE`];
  return [palette.yellow(`${branch}; NOT committed${error ? `: ${oneLine(error)}` : ""}`)];
}

function deliveryLines({ delivery, worktree }: RunResult, palette: Palette): string[] {
  if (!delivery) return [];
  const { commit, branch, leftOut, pullRequest, error } = delivery;
  const failure = error === null ? [] : [palette.yellow(`NOT ${commit ? "opened" : "committed"}: ${oneLine(error)}`)];
  const caution =
    leftOut.length > 0 ? [palette.yellow(`The checks also saw your uncommitted ${oneLine(listOf(leftOut))}.`)] : [];
  const made = commit ? [`${commit.slice(0, 10)}, on ${oneLine(branch ?? "a detached HEAD")}`, ...caution] : failure;
  return [
    ...field("Commit", worktree ? [] : made, palette),
    ...field("PR", commit ? failure : [], palette, pullRequest ? oneLine(pullRequest.url) : undefined),
  ];
}

function overwrittenLines({ overwritten, snapshots }: RunResult, palette: Palette): string[] {
  const [first] = overwritten;
  if (!first || !snapshots) return [];
  const names = oneLine(listOf(overwritten.map(({ path }) => path)));
  const command = `git --git-dir ${shellWord(snapshots.gitDir)} show ${shellWord(`${first.tree.slice(0, 10)}:${first.path}`)}`;
  return field("Replaced", [palette.yellow(`your ignored ${names}; to get one back:`)], palette, plain(command));
}

/** Those that a person may have to act on, unless the whole board is asked for. */
function noteLines({ notes }: RunResult, detailed: boolean): string[] {
  return notes
    .filter(({ isOpen, blocking, addressee }) => detailed || (isOpen && (blocking || addressee === OPERATOR)))
    .map(({ message }) => clip(oneLine(message), 600));
}

/** Whether a stopped run has work that the user could take. */
function isLeftAside({ reason, isApplied, changes, iterations }: RunResult): boolean {
  const hasWork = reason !== null && !isApplied && changes.length > 0 && iterations > 0;
  return hasWork && reason.code !== "collision" && reason.code !== "other-branch";
}

export function changeLines({ changes }: Pick<RunResult, "changes">, most: number, palette: Palette): string[] {
  const lines = changes.slice(0, most).map(({ path, change, lines }) => {
    const counts = lines
      ? `${palette.green(`+${lines.added}`)} ${palette.red(`-${lines.removed}`)}`
      : palette.dim("binary");
    return `${change.charAt(0).toUpperCase()} ${oneLine(path)}  ${counts}`;
  });
  if (changes.length > most) lines.push(`… and ${counted(changes.length - most, "more file")}`);
  return lines.length > 0 ? lines : ["nothing"];
}

function castLines({ agents, sameModel }: RunResult): string[] {
  const [workers, reviewer] = [(agents.worker ?? []).map(describeAgent).join(" and "), agents.approver?.at(-1)];
  if (!reviewer) return workers ? [`${workers} worked`] : [];
  const reviewed = describeAgent(reviewer);
  if (!workers) return [`${reviewed} reviewed`];
  return [
    reviewed === workers ? `${workers} worked and reviewed` : `${workers} worked; ${reviewed} reviewed`,
    ...(sameModel
      ? ["Worker and reviewer were the same model. --llm-provider or --llm-model gets a second opinion."]
      : []),
  ];
}

function spendLines({ spend }: RunResult, palette: Palette): string[] {
  const { tokens, usd, calls, unknownCalls, unpricedCalls, tokensByKind, tokensByRole } = spend;
  if (calls === 0) return ["nothing"];
  if (unknownCalls === calls) return [`${counted(calls, "agent call")}, with no usage reported`];
  const gaps = [
    unknownCalls > 0 && `${unknownCalls} reported no usage`,
    usd !== undefined && unpricedCalls > 0 && `${unpricedCalls} had no price`,
  ].filter(Boolean);
  const cost = usd === undefined ? "" : `, ${gaps.length > 0 ? "at least " : ""}$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
  const byRole = Object.entries(tokensByRole).map(([role, count]) => `${role} ${count.toLocaleString("en")}`);
  return [
    `${counted(tokens, "token")}${cost}, in ${counted(calls, "agent call")}${gaps.length > 0 ? `, of which ${gaps.join(" and ")}` : ""}`,
    palette.dim(`${byRole.join(", ")}; ${tokensByKind.cacheRead.toLocaleString("en")} read from cache`),
  ];
}
