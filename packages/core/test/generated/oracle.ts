// What a log proves, worked out from its events alone. Nothing here may import the reducer.

export const isGreen = ({ rungs }) => rungs.every(({ status }) => status === "pass");

export const isAnswer = ({ type, review }) => type === "review.finished" && review.status === "answered";

export const eventsOf = (log, id) => log.filter(({ type, task }) => task === id && type !== "run.stopped");

/** The contract that was last put forward before the task was sealed. */
export function sealedContract(log, spec) {
  const events = eventsOf(log, spec.id);
  const seal = events.findIndex(({ type }) => type === "contract.sealed");
  const offered = events.slice(0, seal).flatMap((event) => event.contract ?? event.draft?.contract ?? []);
  return seal === -1 ? undefined : (offered.at(-1) ?? spec.contract);
}

/**
 * Whether the task ended on a tree whose last ladder was green or had leave, and on which each stage had a majority of its seats
 * without a veto, but for findings that were waived.
 */
export function provesBothKeys(log, spec) {
  const events = eventsOf(log, spec.id);
  const { type, tree } = events.at(-1);
  const climb = events.findLast((event) => event.type === "ladder.finished");
  if (type !== "task.finished" || climb?.tree !== tree || !(isGreen(climb.ladder) || hasLeave(events, climb)))
    return false;
  const waived = events.flatMap(({ finding }) => finding?.description ?? []);
  const stands = ({ description }) => !waived.includes(description);
  const isGrave = (finding) => ["high", "critical"].includes(finding.severity) && stands(finding);
  const isSignOff = ({ verdict, findings }) =>
    !findings.some(isGrave) && (verdict === "accept" || !findings.some(stands));
  if (
    climb.ladder.findings?.some(isGrave) ||
    events.slice(events.indexOf(climb)).some((event) => event.type === "tree.changed")
  )
    return false;

  const isIteration = ({ turn }) => turn?.status === "completed" || turn?.status === "blocked";
  const since = events.slice(events.findLastIndex((event) => isIteration(event) || event.type === "tree.changed") + 1);
  const answers = since.filter((event) => isAnswer(event) && event.tree === tree);
  const { rubric, adversarial, gates, quorum = 1 } = sealedContract(log, spec);
  const stages = [
    ...(rubric ? [["judge", 1]] : []),
    ...(adversarial ? [["refuter", 3]] : []),
    ...gates.map(({ name }) => [name, quorum]),
  ];
  return stages.every(([name, seats]) => {
    const votes = answers.filter(({ gate }) => gate === name);
    const seatsInFavour = new Set(votes.filter(({ review }) => isSignOff(review)).map(({ seat = 0 }) => seat));
    return seatsInFavour.size * 2 > seats;
  });
}

/** Whether the arbiter, within its powers, or a person who was shown this very content allowed every proposal. */
export function hasLeave(events, { ladder: { proposals } }) {
  const byArbiter = events.flatMap(({ ruling }) => ruling?.allowed ?? []);
  const shown = events.flatMap(({ type, task, tree }, at) => {
    if (type !== "amendments.approved") return [];
    const isShown = (event) => event.ladder?.proposals && event.task === task && event.tree === tree;
    return events
      .slice(0, at)
      .filter(isShown)
      .flatMap(({ ladder }) => ladder.proposals);
  });
  return proposals?.every(
    ({ id, how, content, personOnly }) =>
      shown.some((other) => other.id === id && other.content === content) ||
      (!personOnly && byArbiter.some((leave) => leave.id === id && (leave.how === "remove" || how === "change"))),
  );
}

export function tokensIn(log) {
  const counts = log.flatMap(({ usage }) =>
    usage ? [usage.input, usage.output, usage.cacheRead, usage.cacheWrite] : [],
  );
  return counts.reduce((sum, count) => sum + count, 0);
}
