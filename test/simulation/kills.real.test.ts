import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { Dice } from "./dice.ts";
import { CRASHES } from "./model/disk.ts";
import {
  expectNoProcessLeft,
  expectNothingPaidTwice,
  expectOneContract,
  logOf,
  withUserWork,
} from "./real/aftermath.ts";
import { SUBJECTS } from "./real/subjects.ts";

const SABOTEUR = fileURLToPath(new URL("real/saboteur.cjs", import.meta.url));
const RESUME = ["run", "--resume", "last", "--json"];
const SHAPES = Object.keys(SUBJECTS);

const IS_SOAK = process.env.SOAK_REAL !== undefined;
const FIRST = Number(process.env.SOAK_FIRST ?? 1);
const SEEDS = Array.from({ length: Number(process.env.SOAK_REAL ?? SHAPES.length) }, (_, place) => FIRST + place);

// Each process is struck a little later than the last one got, so the blows walk through the whole log. The soak
// strikes at every write; the quick set takes longer strides.
test.each(SEEDS.map((seed) => [seed, SHAPES[seed % SHAPES.length]]))(
  "seed %i: %s is killed again and again, and ends DONE",
  { timeout: 900_000 },
  async (seed, shape) => {
    const dice = new Dice(seed);
    const { app, args, made } = SUBJECTS[shape]();
    const expectUserWork = withUserWork(app);
    let [result, blows, at, furthest] = [undefined, 0, 1, 0];
    for (; result?.status !== "DONE"; blows += 1) {
      expect(blows, `no end; npm run soak -- --seed ${seed} --real 1`).toBeLessThan(300);
      const kind = dice.pick(...CRASHES, "after", "full");
      Object.assign(app.env, { NODE_OPTIONS: `--require "${SABOTEUR}"`, SABOTAGE: JSON.stringify({ at, kind }) });
      const { code, json, stderr } = await app.twokey(...(blows === 0 ? args : RESUME));
      result = json;
      if (code !== null && json?.status !== "DONE") expect(stderr + JSON.stringify(json)).toContain("ENOSPC");
      expectUserWork();
      const reached = logOf(app).filter(isProgress).length;
      at = reached > furthest ? (IS_SOAK ? dice.int(1, 2) : dice.int(1, 8)) : at + (IS_SOAK ? 1 : 3);
      furthest = reached;
    }

    expectOneContract(app, expectDone(result));
    expect([blows > 1, made.filter((file) => !app.has(file))]).toEqual([true, []]);
    expectNothingPaidTwice(app);
    await expectNoProcessLeft(app);
  },
);

/** Not what every resume logs anew. */
function isProgress({ type, turn }) {
  if (type === "turn.finished") return turn.status === "completed";
  return [
    "ladder.finished",
    "review.finished",
    "merge.landed",
    "round.started",
    "round.finished",
    "plan.sealed",
  ].includes(type);
}
