import type { Contract } from "./contract.ts";

// What follows from the person's own words. An agent that could say these things itself could lower its bar with them.

export const FLAKY_REPEATS = 20;

const FLAKY =
  /\bflake?y\b(?! (?:network|connection|link|wi-?fi|api|endpoint|server|service|upstream|download|request|sensor|hardware|disk)s?\b(?! (?:test|spec)))|\bflakiness\b|\bde-?flak|\b(?:tests?|specs?|ci) flakes?\b/i;
const SOMETIMES_FAILS =
  /\b(?:intermittent|sporadic|occasional|random|non-?deterministic)\w*(?: \S+){0,2} (?:fail|red|time-?out)|\b(?:fail|times? out)\w*(?: \S+){0,2} (?:intermittently|sporadically|occasionally|randomly|sometimes|at random|now and then)|\bsometimes (?:fails|times out)/i;
const ABOUT_TESTS = /test|\bspecs?\b|\bsuite\b|\bci\b/i;
const GREEN_SUITE =
  /\b(?:make|get|until)(?: \S+){0,3} (?:tests|specs|suite|ci|build)(?: \S+)? (?:pass|green)|\bfix(?: \S+){0,3} (?:tests|specs|test suite|test failures|ci)\b|\b(?:all|every)(?: \S+){0,2} tests?(?: \S+)? pass/i;

/** How many greens in a row the command checks need. */
export function repeatsOf({ repeat, goal }: Pick<Contract, "repeat" | "goal">): number {
  const isAboutFlake = FLAKY.test(goal) || (SOMETIMES_FAILS.test(goal) && ABOUT_TESTS.test(goal));
  return repeat ?? (isAboutFlake ? FLAKY_REPEATS : 1);
}

/** Under such a goal, a test that failed at Seal is work still to be done, and no known failure. */
export function asksForGreenSuite(goal: string): boolean {
  return GREEN_SUITE.test(goal);
}

const PRESERVES =
  /\b(?:refactor|restructur|reorgani[sz]|simplif|dedup|clean[- ]?up|tidy|reformat|renam)|\b(?:preserv|keep|retain|same|unchanged|without (?:chang|alter|break)|no change)\w*[^.]{0,40}\bbehaviou?r|\bbehaviou?r[^.]{0,30}\b(?:same|unchanged|preserv|identical|not change)/i;

const ASKS_FOR_MORE = /\b(?:add|build|create|fix|implement|introduce|support|write)\b/i;

export function preservesBehaviour(goal: string): boolean {
  const at = goal.search(PRESERVES);
  // What is asked first decides: "add a rename command" keeps nothing, and "refactor the build" adds nothing.
  return at !== -1 && !ASKS_FOR_MORE.test(goal.slice(0, at));
}
