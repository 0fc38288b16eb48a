import { Dice } from "./dice.ts";
import { CRASHES } from "./model/disk.ts";
import { type Mishap, simulate } from "./simulate.ts";

const SWEEP_EVERY = 200;

/** Plays `count` seeds, with their logs in `folder`. `events` counts each type of event that was logged. */
export async function playSeeds(first: number, count: number, folder: string, onSeed: (totals) => void) {
  const totals = { seeds: 0, runs: 0, processes: 0, events: {}, failures: [] };
  for (let seed = first; seed < first + count; seed += 1) {
    const play = async (mishaps: Mishap[]) => {
      const played = await simulate(seed, mishaps, folder);
      totals.runs += 1;
      totals.processes += played.processes;
      for (const { type } of played.log) totals.events[type] = (totals.events[type] ?? 0) + 1;
      if (played.error) totals.failures.push({ seed, mishaps, ...played });
      return played.error ? undefined : played.log;
    };
    const dice = new Dice(-seed);
    const log = await play(Array.from({ length: dice.int(0, 5) }, (_, life) => drawMishap(dice, life === 0)));
    const writes = (log && seed % SWEEP_EVERY === 0 && (await play([]))?.length) || 0;
    for (let at = 1; at <= writes; at += 1)
      if (!(await play([{ at, kind: dice.pick(...CRASHES, "full") }, drawMishap(dice, false)]))) break;
    totals.seeds += 1;
    onSeed(totals);
  }
  return totals;
}

/** After the first, half come so early in their process that they meet its recovery. */
function drawMishap(dice: Dice, isFirst: boolean): Mishap {
  const at = !isFirst && dice.chance(0.5) ? dice.int(1, 3) : dice.int(1, dice.pick(10, 40));
  const kind = dice.pick(...CRASHES, "full", "interrupt");
  return kind === "full"
    ? { kind, at, writes: dice.pick(1, 2, 1000) }
    : { kind, at: kind === "interrupt" ? at * 2 : at };
}
