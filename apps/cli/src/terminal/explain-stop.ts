import type { StopReason } from "@twokey/core";

/** What each stop means, for someone who is new to twokey. The result gives the details and the next step. */
export const STOP_MEANS: Readonly<Record<StopReason["code"], string>> = {
  "max-iterations": "The agent has had all the tries it was allowed. Its work is kept, and you can give it more.",
  "no-diff":
    "The agent ended a try without changing a file, so another would likely go the same way. A hint from you may get it going.",
  "repeated-failure": "Try after try has failed in the same way. The agent seems stuck, and may need a hint from you.",
  oscillation: "The agent keeps undoing and redoing the same changes. Two of the requirements may be at odds.",
  "harness-crash": "The agent's own program keeps crashing or timing out. This says nothing about the work itself.",
  outage: "The service behind the agent has been down for an hour. This says nothing about the work, which is kept.",
  unevaluable:
    "A check could not be run to its end, so nobody knows if the work is right. It is not the agent's fault.",
  "reviewer-error":
    "The reviewing agent gave no answer that could be read. Silence is never taken for approval, so a review is still owed.",
  budget:
    "A limit that you set on tokens, money or time is used up. The work so far is kept, and you can raise the limit.",
  auth: "An agent is not logged in, or its key was refused. Once that is put right, the run can go on from here.",
  blocked: "The agent says that it cannot go on without you. It may be right or wrong: read what it said, and answer.",
  "contract-unsound":
    "The checks themselves are at fault: passing them would not show that the goal is met. They have to be replaced.",
  "needs-approval":
    "The work passes only if some of your tests are changed, removed or left failing, and that is for you to allow. Read what it did, and approve it or send it back.",
  "setup-failed": "The project's dependencies could not be installed, so the checks could not have run.",
  "only-green-in-place":
    "The checks do better in your folder than in a clean copy of it. They lean on something that the copy lacks, such as an ignored file or an edit to a protected one, so that result cannot be trusted.",
  "plan-unsound": "No workable way to split the goal into tasks was found. Nothing in your folder has changed.",
  collision: "You and the agents changed the same parts of a file. Your version stays, and their work is kept aside.",
  "red-merge": "The work passes by itself, but not together with what you have edited since. Your folder is unchanged.",
  "other-branch": "The work is finished, but you have switched to another branch, so your folder is unchanged.",
  "script-failed": "A script that does one of the tasks failed. No agent was involved in that task.",
  "batch-rejected": "A task asked for more tasks, and that request had errors, so none of them was started.",
  "missing-input": "A task needs files that are not there. Usually an earlier task was meant to make them.",
  "max-waves":
    "A task that repeats until a condition holds has repeated as often as it may, and it still does not hold.",
  "gave-up": "The command that decides whether a repeating task goes on has said that there is no point.",
  "cluster-failed":
    "The other machines, or the way to them, could not be used. All that had finished is saved, and it can go on here or there.",
  "seal-rejected": "What was proposed did not get your approval, so no work was done on it.",
  interrupted: "The run was told to stop. All that had finished is saved, and it can go on from here.",
  "internal-error": "twokey itself met an error. This says nothing about the work, and all that had finished is saved.",
  "log-damaged": "The file in which twokey records this run was altered or damaged, so it can no longer be trusted.",
};
