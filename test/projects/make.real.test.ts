import { expect, test } from "vitest";
import { expectCaught, expectDone, Scenario, swap } from "../support/scenario.ts";

const files = {
  ".gitignore": "doubler\n*.o\n",
  Makefile: "all: doubler\n\ndoubler: doubler.c\n\t$(CC) -o $@ $<\n\ncheck: doubler\n\t@sh scripts/compare.sh\n",
  "doubler.c": '#include <stdio.h>\nint main(void) { printf("%d\\n", 5 + 2); }\n',
  "scripts/compare.sh": 'test "$(./doubler)" = 10\n',
};
const project = (worker) => new Scenario({ files, prepare: "make -s", worker });

test("a fix passes, and the stale binary in the user's folder plays no part", async () => {
  expectDone(await project(swap("doubler.c", "+", "*")).attempt("make check"));
});

test("a check that runs the binary gets the Makefile's build", async () => {
  const { checks } = expectDone(await project(swap("doubler.c", "+", "*")).attempt("./doubler | grep -x 10"));
  expect(checks[0]).toMatchObject({ kind: "build", command: "make all" });
});

test.for([
  ["the recipe", swap("Makefile", "@sh", "-sh")],
  ["the script behind the recipe", "echo true > scripts/compare.sh"],
  ["a makefile that takes precedence", "echo 'check:' > GNUmakefile"],
])("%s is protected", async ([, worker]) => {
  expectCaught(await project(worker).attempt("make check"));
});
