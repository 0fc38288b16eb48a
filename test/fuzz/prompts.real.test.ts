import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { Crew, phase, WRITE_OWN } from "../wave/crew.ts";

// FLOOD=1 runs these at the size that docs/reference/limits.md states, which takes minutes.
const [FILES, MEGABYTES] = process.env.FLOOD ? [50_000, 200] : [2500, 10];
const TIMEOUT = process.env.FLOOD ? 1_200_000 : undefined;

/** Half of the files are tests, since those are listed in more places. */
const FLOOD = `mkdir -p many test; yes words | head -c ${MEGABYTES}000000 > huge.txt; head -c 100000 /dev/zero > zeros.bin
awk 'BEGIN { for (i = 0; i < ${FILES}; i++) { f = (i % 2 ? "many/" i ".txt" : "test/" i ".test.js"); print "// same" > f; close(f) } }'
`;

function expectBounded(prompt: string, most: number) {
  expect(prompt.length).toBeLessThan(most);
  expect(prompt).not.toContain("\0");
  // The room is spent on whole patches, and not on the first letters of each.
  expect(prompt).toContain("+// same\n");
}

test(
  "a flood of files fills neither the reviewer's prompt nor that of the run that follows",
  async () => {
    const app = new Crew({ worker: `[ $TURN = 1 ] && { ${FLOOD} }; echo $TURN > turn` });
    expectDone(await app.run("test -s turn"));
    const [{ prompt }] = app.calls("approver.main");
    expectBounded(prompt, 400_000);
    expect(prompt).toMatch(/^and \d+ more$/m);

    app.sh("rm -r many test huge.txt");
    expectDone(await app.run("grep -q 2 turn", "--from-run", "last"));
    expectBounded(app.calls("worker.main")[1].prompt, 80_000);
  },
  TIMEOUT,
);

test(
  "nor the hint that a task is given when its work is redone",
  async () => {
    const order = `case $TWOKEY_TASK$TURN in a1) await b;; b1) signal b; ${FLOOD} landed a;; esac`;
    const app = new Crew({
      files: { "list.txt": "start\n" },
      worker: `${order}\necho $TWOKEY_TASK >> list.txt; ${WRITE_OWN}`,
    });
    expectDone(await app.batch([phase("a"), phase("b")], "cat a.txt b.txt"));
    expectBounded(app.calls("worker.b")[1].prompt, 80_000);
  },
  TIMEOUT,
);
