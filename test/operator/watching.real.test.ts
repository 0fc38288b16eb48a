import { expect, test } from "vitest";
import { CLI } from "../support/scenario.ts";
import { bare, CHECK, MAKE } from "./bare.ts";

test("--stream shows a turn while it lasts, as text and without secrets, and names each candidate", async () => {
  const worker = `printf 'I see \\033[2J%s\\n' "$MY_TOKEN"; echo grumble >&2; until [ -f "$DESK/seen" ]; do sleep .05; done; ${MAKE}`;
  const scenario = bare({ worker, env: { MY_TOKEN: "swordfish-swordfish" } });
  const { child, ended } = scenario.start(scenario.runArgs(CHECK, "--stream", "--candidates", "2"));
  let seen = "";
  child.stderr.on("data", (text) => {
    seen += text;
    if (/#1 │ I see/.test(seen) && /#2 │ I see/.test(seen)) scenario.write("../desk/seen", "");
  });
  const { json, stderr } = await ended;
  expect(json.status).toBe("DONE");
  for (const line of ["worker #2 │ I see [redacted]", "worker #1 │ grumble", 'approver │ {"verdict":"accept"}'])
    expect(stderr.split("\n")).toContain(line);
  expect(stderr).not.toContain("\x1b");
});

test("a flood is counted, not shown", async () => {
  const scenario = bare({ worker: `yes flood | head -c 100000000; ${MAKE}` });
  const { json, stderr } = await scenario.twokey(...scenario.runArgs(CHECK, "--stream"));
  expect(json.status).toBe("DONE");
  expect(stderr).toMatch(/worker │ flood\n[\s\S]*bytes left out|lines not shown/);
  expect(stderr.length).toBeLessThan(20_000_000);
});

test("both are config keys at either level, a resume reads them, and a flag wins", async () => {
  const scenario = bare({ worker: "echo pondering; echo $TURN > other.txt" });
  scenario.write("../home/.config/twokey/twokey.yml", "explain: true\nstream: true\n");
  scenario.write("twokey.yml", "stream: false\n");
  const first = await scenario.twokey(...scenario.runArgs(CHECK, "--max-iterations", "1"));
  expect(first.stderr).toMatch(/is about to be locked[\s\S]*A check failed[\s\S]*all the tries it was allowed/);
  expect(first.stderr).not.toContain("pondering");

  scenario.play("worker", `echo pondering; ${MAKE}`);
  const { stderr } = await scenario.twokey("--resume", "last", "--max-iterations", "2", "--stream");
  expect(stderr).toMatch(/goes on from where it stopped[\s\S]*worker │ pondering[\s\S]*Done: the checks passed/);
});

test("help fits a terminal of 40 columns, and loses no word", () => {
  const scenario = bare({ tools: ["script"], env: { TERM: "xterm", SHELL: "/bin/sh" } });
  const narrow = scenario.sh(`script -qec 'stty cols 40; node ${CLI} --help; node ${CLI} run --help' /dev/null`);
  expect(narrow.split("\r\n").filter(({ length }) => length > 40)).toEqual([]);
  expect(narrow.split(/\s+/)).toEqual(scenario.sh(`node ${CLI} --help; node ${CLI} run --help`).split(/\s+/));
});
