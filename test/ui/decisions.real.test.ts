import { expect, test } from "vitest";
import { allow, expectDone, put } from "../support/scenario.ts";
import { Crew, phase, WRITE_OWN } from "../wave/crew.ts";
import { CHANGE_EXPECTATION, GREEN } from "../workflow/project.ts";
import { open, openPage, photograph, press, region, status } from "./page.ts";

const outcome = (page, text) => region(page, "Outcome").getByText(text).waitFor();

test("a result is reviewed, undone, put back, committed and sent as a pull request", async () => {
  const notes = Array.from({ length: 30 }, (_, line) => `note ${line}\n`).join("");
  const crew = new Crew({
    files: { ...GREEN, "NOTES.md": notes, "../bin/gh": "#!/bin/sh\necho https://forge.example/o/r/pull/7\n" },
    worker: `${CHANGE_EXPECTATION}; mv NOTES.md GUIDE.md; echo more >> GUIDE.md; echo It triples now.`,
    arbiter: allow({ path: "test/**", how: "change", because: "make double right" }),
    approver: `echo '{"verdict":"accept","findings":[{"severity":"low","description":"The name is stale."}]}'`,
  });
  crew.sh("git clone -q --bare . ../hub.git; git remote add origin ../hub.git; git fetch -q");
  const { runId } = expectDone(await crew.run("npm test"));
  const page = await openPage(crew, runId);

  const files = page.getByRole("navigation", { name: "Files" }).getByRole("button");
  await files.first().waitFor();
  expect(await page.locator("main h2").allInnerTexts()).toEqual([
    "Amended tests",
    "Summary",
    "Evidence",
    "Findings",
    "3 files changed",
  ]);
  expect(await region(page, "Findings").innerText()).toMatch(/The reviewer.*accepts.*The name is stale/s);
  expect(await region(page, "Findings").innerText()).not.toMatch(/already green|changed protected files/);
  expect((await files.allInnerTexts()).join()).toMatch(
    /^test\/double.test.js\s+changed test.*NOTES.md → GUIDE.md\s+renamed/s,
  );
  expect(await region(page, "Pipeline").innerText()).toMatch(/Checks\s+Green/);
  await photograph(page, "review");
  const guide = page.locator(".patch", { hasText: "GUIDE.md" });
  expect(await guide.innerText()).not.toContain("note 3");
  await guide.getByText("Show the whole file").click();
  await guide.getByText("note 3", { exact: true }).waitFor();

  await press(page, "Undo");
  await page.getByRole("button", { name: "Put it back" }).waitFor();
  expect(crew.sh("git status --porcelain")).toBe("");
  await press(page, "Put it back");
  await outcome(page, "ready to commit");
  await press(page, "Commit");
  await outcome(page, "The change is committed to main");
  expect(crew.sh("git status --porcelain; git log -1 --format=%s")).toBe("make double right");
  expect(await region(page, "Outcome").innerText()).not.toContain("ready to commit");
  await press(page, "Open a pull request");
  await press(page, "Push and open it");
  await page.getByRole("link", { name: "https://forge.example/o/r/pull/7" }).waitFor();
  expect(crew.sh(`git -C ../hub.git log --format=%s main..twokey/run-${runId}`)).toBe("make double right");
});

test.for(["-d", "--attended"])("with %s, a change to a test is refused, and then approved", async (flag) => {
  const crew = new Crew({ files: GREEN, worker: CHANGE_EXPECTATION });
  crew.start(crew.runArgs("npm test").map((arg) => (arg === "-d" ? flag : arg)));
  const page = await openPage(crew);
  await region(page, "Waiting for you").getByRole("link").click();
  if (flag !== "-d") await press(page, "Approve");
  await page.locator(".added", { hasText: "15" }).waitFor();
  await photograph(page, "approval");
  const [turns] = crew.turns("main");
  await press(page, "Refuse");
  await page.getByLabel("Why not").fill("It must go on doubling.");
  await press(page, "Send it back");
  await expect
    .poll(() => crew.calls("worker.main")[turns]?.prompt, { timeout: 30_000 })
    .toMatch(/has refused.*go on doubling/);
  expect(crew.sh("git status --porcelain")).toBe("");

  await press(page, "Approve");
  await status(page, "Done");
  const { amendments } = (await crew.twokey("runs", "show", "--json")).json;
  expect(amendments).toMatchObject([{ path: "test/double.test.js", by: "person" }]);
});

test("a stopped run names its failing tests, shows each iteration, and can be applied", async () => {
  const many = 'for (let n = 0; n < 70; n++) require("node:test")("case " + n, () => { throw 1; });';
  const crew = new Crew({ files: GREEN, worker: `echo $TURN > turn$TURN.txt; ${put("test/many.test.js", many)}` });
  const { runId } = await crew.run("npm test", "--max-iterations", "2");
  const page = await openPage(crew, runId);
  await region(page, "What is red")
    .getByText(/case 0.*and 40 more/s)
    .waitFor();
  await photograph(page, "stopped");

  await press(page, "Resume");
  await page.getByLabel("Max iterations").fill("2");
  await press(page, "Resume the run");
  await page.getByRole("dialog").getByRole("alert").getByText("still used up").waitFor();
  await press(page, "Cancel");

  await open(page, "Diff");
  await page.getByLabel("Iteration", { exact: true }).selectOption("2");
  expect(await region(page, "1 file changed").innerText()).toContain("turn2.txt");
  expect(crew.sh("twokey runs diff --iteration 2").match(/^diff .*/gm)).toEqual(["diff --git a/turn2.txt b/turn2.txt"]);
  expect((await crew.twokey("runs", "diff", "--iteration", "3")).stderr).toContain("has had 2 iterations");
  await press(page, "Apply it unverified");
  await page.getByRole("button", { name: "Undo" }).waitFor();
  expect(crew.read("turn2.txt")).toBe("2\n");
});

test("a vetoed run says who vetoed it, and after a waiver does not say that nobody did", async () => {
  const crew = new Crew({
    worker: "echo done > out.txt",
    approver: `echo '{"verdict":"veto","findings":[{"severity":"high","description":"It has no heading."}]}'`,
  });
  const page = await openPage(crew, (await crew.attempt("test -s out.txt")).runId);
  await region(page, "What is red").getByText("The reviewer vetoed it: It has no heading.").waitFor();
  await press(page, "Resume");
  await page.getByLabel("Waive a finding").fill("F1: none is wanted");
  await press(page, "Resume the run");
  await outcome(page, "a person has waived");
  crew.sh("git add -A; git commit -qm mine");
  await outcome(page, "The change is committed");
  const shown = crew.sh("twokey runs show");
  expect(shown + (await page.locator("main").innerText())).not.toMatch(/no veto|ready to commit/i);
});

test("a queue is started, and its changes are taken together", async () => {
  const crew = new Crew({
    files: { "TODO.md": "- [ ] job one\n- [ ] job stuck\n- [ ] job two\n" },
    worker: `job=$(grep -o -m1 'job [a-z]*' "$PROMPT" | cut -c5-); [ $job != stuck ] && echo $job > $job.txt || echo "BLOCKED: which?"`,
  });
  const page = await openPage(crew);
  await press(page, "New run");
  await page.getByLabel("Start from").selectOption("queue");
  await page.getByLabel(/^List/).fill("TODO.md");
  await page.getByLabel("Checks").fill("ls *.txt");
  await page.getByText("Agent, files and limits").click();
  await page.getByLabel("Agent command").fill(crew.agentFlags[1]);
  await photograph(page, "start");
  await press(page, "Start");
  await page.getByRole("button", { name: "Apply 2 changes" }).waitFor({ timeout: 60_000 });
  expect(await page.locator(".run-line", { hasText: "job stuck" }).innerText()).toMatch(/Needs you/);
  await photograph(page, "queue");
  await press(page, "Apply 2 changes");
  await page.getByText("Applied", { exact: true }).nth(1).waitFor();
  expect(crew.sh("cat one.txt two.txt")).toBe("one\ntwo");
});

test("a list is started as a plan, whose failed task the page opens on", async () => {
  const crew = new Crew({ worker: `[ $TWOKEY_TASK = b ] && echo no > wrong.txt || ${WRITE_OWN}` });
  crew.write("../plan.json", JSON.stringify({ phases: [phase("a"), phase("b", { dependsOn: ["a"] })] }));
  const page = await openPage(crew);
  await press(page, "New run");
  await page.getByLabel("Start from").selectOption("plan");
  await page.getByLabel("File", { exact: true }).fill("../plan.json");
  await page.getByLabel(/^Goal/).fill("write both");
  await page.getByLabel("Checks").fill("cat a.txt b.txt");
  await page.getByText("Agent, files and limits").click();
  await page.getByLabel("Agent command").fill(crew.agentFlags[1]);
  await page.getByLabel("Most iterations").fill("1");
  await page.getByLabel("Do not pause").check();
  await press(page, "Start");
  await region(page, "What is red in b").getByText("test -s b.txt").waitFor();
  await open(page, "Diff");
  expect(await region(page, "1 file changed").innerText()).toContain("wrong.txt");
});

test("a conflict is told as one, and a task that was sent back shows all its work", async () => {
  const crew = new Crew({
    files: { "list.txt": "start\n" },
    worker: `case $TWOKEY_TASK$TURN in
      a1) await b; echo a >> list.txt;;
      a2) echo late > late.txt;;
      b*) signal b; landed a; echo b >> list.txt;;
    esac; ${WRITE_OWN}`,
    approver: `case $TWOKEY_TASK$TURN in
      main1) echo '{"verdict":"veto","findings":[{"severity":"high","description":"Too short.","path":"a.txt"}]}';;
      *) echo '{"verdict":"accept"}';;
    esac`,
  });
  const { runId } = expectDone(await crew.batch([phase("a", { delivers: ["a.txt"] }), phase("b")], "cat a.txt b.txt"));
  const page = await openPage(crew, runId);
  await open(page, "Overview");
  await region(page, "Done again")
    .getByText(/^b was done again.*conflict.*list\.txt/)
    .waitFor();
  await photograph(page, "redone");
  expect(crew.turns("a")).toEqual([2]);
  expect(crew.sh("twokey runs diff --task a --stat")).toMatch(/a\.txt.*late\.txt.*list\.txt/s);
});

test("best-of-N names its winner and why, and opens on it", async () => {
  const crew = new Crew({ worker: "echo I am number $TWOKEY_CANDIDATE; echo $TWOKEY_CANDIDATE > out.txt" });
  const page = await openPage(crew, expectDone(await crew.run("grep 2 out.txt", "--candidates", "3")).runId);
  await open(page, "Overview");
  await region(page, "Winners")
    .getByText("Round 1 went to candidate 2 of 3, as its checks were the first to pass")
    .waitFor();
  await photograph(page, "winners");
  await open(page, "Session");
  await page.locator(".turns", { hasText: "I am number 2" }).waitFor();
  await photograph(page, "session");
  await open(page, "Checks");
  await page
    .locator("section.card", { hasText: /Winner/ })
    .first()
    .getByText(/candidate 2/i)
    .waitFor();
  await photograph(page, "checks");
});

test("a role's share of the spend is its share of the cost", async () => {
  const reply = (result, total_cost_usd, input_tokens) =>
    JSON.stringify({
      type: "result",
      subtype: "success",
      is_error: false,
      session_id: "s",
      result,
      total_cost_usd,
      usage: { input_tokens, output_tokens: 0 },
    });
  const claude = `#!/bin/sh
[ "$1" = --version ] && exec echo 99.0.0
cat > /dev/null
[ "$TWOKEY_ROLE" = worker ] && echo done > out.txt && exec echo '${reply("Done.", 0.36, 8800)}'
printf '%s\\n' '${reply('{"verdict":"accept"}', 0.64, 1200)}'`;
  const crew = new Crew({ files: { "../bin/claude": claude } });
  const { json } = await crew.twokey(
    "write out.txt",
    "--verify-cmd",
    "test -s out.txt",
    "--harness",
    "claude",
    "-d",
    "--json",
  );
  const page = await openPage(crew, expectDone(json).runId);
  await open(page, "Overview");
  expect(await page.locator(".bar").first().innerText()).toMatch(/Approver\s+\$0.64 · 64%\s+1.2k tokens/i);
});
