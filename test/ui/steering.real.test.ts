import { expect, test } from "vitest";
import { expectDone } from "../support/scenario.ts";
import { Crew } from "../wave/crew.ts";
import { openPage, photograph, press, region, status } from "./page.ts";

const CHECK = "test -s out.txt";

test("a run that stopped on a question needs you, and takes its answer", async () => {
  const crew = new Crew({ worker: '[ $TURN = 1 ] && echo "BLOCKED: Tabs or spaces?" || echo done > out.txt' });
  await crew.run(CHECK);
  const page = await openPage(crew);
  await page.getByRole("button", { name: "Need you 1" }).waitFor();
  await photograph(page, "dashboard");
  await region(page, "Waiting for you").getByText("Tabs or spaces?").click();
  await page.getByLabel("Your answer").fill("Spaces.");
  await photograph(page, "question");
  await press(page, "Answer");
  await status(page, "Done");
  expect(crew.calls("worker.main")[1].prompt).toContain("Spaces.");
});

test("a note answers no question, and one that asks for attempts gets them", async () => {
  const ask = '{"kind":"question","to":"operator","text":"May I drop the table?","blocking":true}';
  const crew = new Crew({
    worker: `[ -n "$TWOKEY_CANDIDATE" ] && echo done > out.txt || echo '${ask}' > "$TWOKEY_OUTBOX"`,
  });
  const page = await openPage(crew);
  const { ended } = crew.start(crew.runArgs(CHECK, "--attended").filter((arg) => arg !== "-d"));
  await region(page, "Waiting for you").getByRole("link").click();
  await press(page, "Approve");
  await page.getByText("May I drop the table?").first().waitFor();
  await press(page, "Send a note");
  await page.getByRole("dialog").getByLabel("Note").fill("Keep it short. Use 3 parallel attempts.");
  await press(page, "Send");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect((await crew.twokey("runs", "show", "--json")).json.awaits).toBe("note");

  await page.getByLabel("Your answer").fill("No.");
  await press(page, "Answer");
  expectDone((await ended).json);
  await region(page, "Winners").getByText("of 3").waitFor();
});

test("a goal that is edited at Seal outlasts feedback, and names the run and its commit", async () => {
  const crew = new Crew({ worker: "echo done > out.txt" });
  crew.play("author", `echo '{"checks":[{"run":"${CHECK}"}]}'`);
  const page = await openPage(crew);
  const { ended } = crew.start(["the old goal", ...crew.agentFlags, "--attended", "--commit", "--json"]);
  await region(page, "Waiting for you").getByRole("link").click();
  await region(page, "Run these commands").getByRole("button", { name: "Approve" }).click();
  await press(page, "Edit");
  const file = page.getByLabel("contract.yml");
  await file.fill((await file.inputValue()).replace("the old goal", "the new goal"));

  page.once("dialog", (warning) => warning.dismiss());
  await Promise.all([page.waitForEvent("dialog"), page.getByRole("link", { name: "Runs", exact: true }).click()]);
  expect(await file.inputValue()).toContain("the new goal");

  await press(page, "Save and review");
  await press(page, "Feedback");
  await page.getByLabel("Feedback").fill("look again");
  await press(page, "Send feedback");
  await expect.poll(() => crew.calls("author.main").length, { timeout: 30_000 }).toBe(2);
  await region(page, "Seal this contract").getByRole("button", { name: "Approve" }).click();
  expect(expectDone((await ended).json).goal).toBe("the new goal");
  await page.getByRole("heading", { name: "the new goal" }).waitFor();
  expect(crew.sh("git log -1 --format=%s")).toBe("the new goal");
});

test("a start that is under way cannot be cancelled, and its error comes into view", async () => {
  const page = await openPage(new Crew({}));
  await page.setViewportSize({ width: 800, height: 420 });
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/api/runs", (route) => held.then(() => route.continue()));
  await press(page, "New run");
  await page.getByText("Agent, files and limits").click();
  await page.getByLabel("Most iterations").fill("many");
  await page.getByLabel(/^Goal/).fill("write out.txt");
  await page.keyboard.press("Control+Enter");
  await page.getByRole("button", { name: "Cancel", disabled: true }).waitFor();
  await page.keyboard.press("Escape");
  release();

  const alert = page.getByRole("dialog").getByRole("alert");
  await expect.poll(async () => (await alert.boundingBox()).y, { timeout: 30_000 }).toBeLessThan(400);
});

test("a worktree's commit that is being made is not said to have failed", async () => {
  const crew = new Crew({ files: { ".gitattributes": "out.txt filter=slow\n" }, worker: "echo done > out.txt" });
  // Once the run is DONE, the filter holds its commit up.
  crew.write(
    "../bin/slow",
    `#!/bin/sh
twokey runs list --json | grep -q '"DONE"' || exec cat
: > "$DESK/committing"; while [ ! -e "$DESK/go" ] && [ -d "$DESK" ]; do sleep .1; done; cat`,
  );
  crew.sh("git config filter.slow.clean slow");
  const { ended } = crew.start(crew.runArgs(CHECK, "--worktree", "aside"));
  await crew.signalled("committing");
  const page = await openPage(crew, (await crew.twokey("runs", "show", "--json")).json.runId);
  await region(page, "Outcome").getByText("is being committed").waitFor();
  crew.write("../desk/go", "");
  expectDone((await ended).json);
  await region(page, "Outcome").getByText("twokey/aside").first().waitFor();
});
