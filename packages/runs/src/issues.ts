import { UsageError } from "@twokey/core";
import { findProgram } from "@twokey/process";
import * as z from "zod";
import { call } from "./call.ts";

const Issue = z.object({ title: z.string(), body: z.string().nullish(), url: z.string() });
const FIELDS = ["--json", "number,title,body,url"];
const MOST_ISSUES = 200;

/** An issue on GitHub. Its text is a stranger's, and is only ever a goal. */
export interface IssueGoal {
  goal: string;
  url: string;
}

export async function readIssue(cwd: string, which: string): Promise<IssueGoal> {
  const name = which.trim().replace(/^#/, "");
  if (!/^(?:\d+|https?:\/\/\S+)$/.test(name))
    throw new UsageError(`"${which}" is no issue; give its number or its URL`);
  return goalOf(await ask(cwd, ["view", name], Issue));
}

/** The open ones, oldest first. */
export async function readIssues(cwd: string, label: string): Promise<IssueGoal[]> {
  const issues = await ask(
    cwd,
    ["list", "--label", label, "--state", "open", "--limit", `${MOST_ISSUES}`],
    z.array(Issue),
  );
  return issues.toSorted((a, b) => a.url.localeCompare(b.url, "en", { numeric: true })).map(goalOf);
}

async function ask<Value>(cwd: string, args: readonly string[], schema: z.ZodType<Value>): Promise<Value> {
  if (!findProgram("gh", { cwd, path: process.env.PATH }))
    throw new UsageError(
      "reading an issue needs GitHub's `gh`, which is not on PATH; install it, or give the goal yourself",
    );
  const { stdout, fault } = await call(cwd, "gh", ["issue", ...args, ...FIELDS]);
  if (fault) throw new UsageError(`\`gh issue ${args[0]}\` failed: ${fault}`);
  try {
    return schema.parse(JSON.parse(stdout));
  } catch {
    throw new UsageError(`\`gh issue ${args[0]}\` printed no issue; upgrade gh`);
  }
}

/** GitHub does not show what is in an HTML comment, so whoever chose the issue has not read that. */
function goalOf({ title, body, url }: z.infer<typeof Issue>): IssueGoal {
  const shown = (body ?? "").replace(/\r\n?/g, "\n").replace(/(```[\s\S]*?```|`[^`\n]*`)|<!--[\s\S]*?(?:-->|$)/g, "$1");
  return { url, goal: [title.trim(), shown.trim(), `Issue: ${url}`].filter(Boolean).join("\n\n") };
}
