// What a log proves, worked out from its events alone. Nothing here may import the reducer.

export const isGreen = ({ rungs }) => rungs.every(({ status }) => status === "pass");

export const isAnswer = ({ type, review }) => type === "review.finished" && review.status === "answered";

export const isSignOff = ({ verdict, findings }) =>
  verdict === "accept" && findings.every(({ severity }) => severity === "low" || severity === "medium");

export const eventsOf = (log, id) => log.filter(({ type, task }) => task === id && type !== "run.stopped");

/** Whether the task ended on a tree whose last ladder was green, and which every gate then signed off, in order. */
export function provesBothKeys(log, { id, contract }) {
  const events = eventsOf(log, id);
  const { type, tree } = events.at(-1);
  const climb = events.findLast((event) => event.type === "ladder.finished");
  if (type !== "task.finished" || climb?.tree !== tree || !isGreen(climb.ladder)) return false;
  const since = events.slice(events.indexOf(climb));
  const answers = since.filter(isAnswer).slice(-contract.gates.length);
  return (
    since.every((event) => event.type !== "tree.changed") &&
    contract.gates.every(({ name }, index) => {
      const answer = answers[index];
      return answer?.gate === name && answer.tree === tree && isSignOff(answer.review);
    })
  );
}

export function tokensIn(log) {
  const counts = log.flatMap(({ usage }) =>
    usage ? [usage.input, usage.output, usage.cacheRead, usage.cacheWrite] : [],
  );
  return counts.reduce((sum, count) => sum + count, 0);
}
