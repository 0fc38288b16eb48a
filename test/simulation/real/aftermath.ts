import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import type { Crew } from "../../wave/crew.ts";

/** Gives the user work of every kind, and returns the function that says whether all of it is still there. */
export function withUserWork(app: Crew) {
  app.sh(`git branch side; echo mine > stashed.txt; git stash -q
echo mine > staged.txt; git add staged.txt; echo more >> staged.txt; echo mine > edited.txt; echo mine > untracked.txt`);
  const look = () =>
    app.sh(
      "git symbolic-ref HEAD; git show-ref --head; git stash list; git ls-files -s; cat edited.txt sta*.txt untracked.txt",
    );
  const before = look();
  return () => expect(look()).toBe(before);
}

export function logOf(app: Crew) {
  const lines = app.sh('cat "$TWOKEY_HOME"/projects/*/runs/*/log.jsonl; echo .').split("\n");
  return lines.slice(0, -1).map((line) => JSON.parse(line).event);
}

export function expectOneContract(app: Crew, { contractHash }) {
  const log = logOf(app);
  const seals = log.filter(({ type, task }) => type === "contract.sealed" && task === "main");
  expect(seals.map((seal) => seal.contractHash)).toEqual([contractHash]);
  expect(log.filter(({ type }) => type === "plan.sealed").length).toBeLessThanOrEqual(1);
}

/** Every agent here succeeds at once, so none may be called when its result is in the log. */
export function expectNothingPaidTwice(app: Crew) {
  const log = logOf(app);
  const callOf = ({ type, task = "", candidate, turn, review }) => {
    const who = `${task.replaceAll("/", "+")}${candidate ? `#${candidate}` : ""}`;
    if (type === "turn.finished" && turn.status === "completed") return `worker.${who}`;
    return type === "review.finished" && review.status === "answered" ? `approver.${who}` : undefined;
  };
  const calls = fs.readdirSync(app.desk).filter((name) => app.has(path.join(app.desk, name, "lines")));
  const repeats = calls.filter((name) => {
    const logged = log.slice(0, Number(app.read(path.join(app.desk, name, "lines"))));
    return logged.some((event) => callOf(event) === name.split("@")[0]);
  });
  expect([calls.length > 1, repeats]).toEqual([true, []]);
}

export async function expectNoProcessLeft(app: Crew) {
  const pids = app.read("../desk/pids").trim().split("\n").join(",");
  const alive = () => app.sh(`ps -o stat=,args= -p ${pids} | grep -v ^Z | grep 'sleep 600' || :`);
  await expect.poll(alive, { timeout: 10_000 }).toBe("");
}
