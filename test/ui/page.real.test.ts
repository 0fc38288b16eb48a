import { expect, test } from "vitest";
import { put } from "../support/scenario.ts";
import { Crew, phase, WRITE_OWN } from "../wave/crew.ts";
import { open, openPage, photograph, press, region, status } from "./page.ts";

test("a run is started, its contract edited and approved, and its limit raised", async () => {
  const crew = new Crew({ worker: "echo turn$TURN > out.txt" });
  const page = await openPage(crew);
  await page.getByText("No runs yet").waitFor();
  await page.keyboard.press("n");
  await page.getByLabel(/^Goal/).fill("write out.txt");
  await page.getByLabel("Checks").fill("test -s out.txt");
  await page.getByText("Agent, files and limits").click();
  await page.getByLabel("Agent command").fill(crew.agentFlags[1]);
  await page.getByLabel("Most iterations").fill("many");
  await press(page, "Start");
  await page.getByRole("alert").getByText('--max-iterations cannot be "many"').waitFor();
  await page.getByLabel("Most iterations").fill("1");
  await page.keyboard.press("Enter");

  await region(page, "Seal this contract").waitFor();
  await photograph(page, "seal");
  await press(page, "Edit");
  const file = page.getByLabel("contract.yml");
  const text = await file.inputValue();
  await file.fill(`${text}\nchekcs: []\n`);
  await press(page, "Save and review");
  await page.getByRole("alert").getByText("chekcs").waitFor();
  await file.fill(text.replace("test -s out.txt", "grep turn2 out.txt"));
  await press(page, "Save and review");
  await page.locator("code", { hasText: "grep turn2 out.txt" }).first().waitFor();
  expect(crew.turns("main")).toEqual([0]);
  await press(page, "Approve");

  await status(page, "Failed");
  await press(page, "Resume");
  expect(Number(await page.getByLabel("Max iterations").inputValue())).toBeGreaterThan(1);
  await press(page, "Resume the run");
  await status(page, "Done");
  expect(crew.read("out.txt")).toBe("turn2\n");
});

test("a batch plan from a terminal is sealed, answered and followed to DONE", async () => {
  const ask = `echo '{"kind":"question","to":"operator","text":"Tabs or spaces?","blocking":true}' > "$TWOKEY_OUTBOX"`;
  const crew = new Crew({ worker: `await go; [ $TWOKEY_TASK$TURN != docs1 ] || { ${ask}; exit; }\n${WRITE_OWN}` });
  const page = await openPage(crew);
  const phases = [phase("api"), phase("cli"), phase("docs", { dependsOn: ["api", "cli"] })];
  const args = crew.planArgs(phases, "test -s docs.txt", "--mode", "batch", "--attended");
  const { ended } = crew.start(args.filter((arg) => arg !== "-d"));

  await region(page, "Waiting for you").getByRole("link").click();
  await region(page, "Seal this contract").getByText("test -s docs.txt").waitFor();
  await press(page, "Approve");
  await region(page, "Seal this plan").getByText("test -s cli.txt").waitFor();
  await press(page, "Approve");
  const node = (name: RegExp) => region(page, "Tasks").getByRole("link", { name });
  for (const name of [/api Working/, /cli Working/, /docs Pending/]) await node(name).waitFor();
  await photograph(page, "plan");
  crew.write("../desk/go", "");

  await region(page, "docs has a question").getByText("Tabs or spaces?").waitFor();
  await page.getByLabel("Your answer").fill("Spaces, please.");
  await press(page, "Answer");
  await status(page, "Done");
  expect((await ended).code).toBe(0);
  expect(crew.calls("worker.docs")[1].prompt).toContain("Spaces, please.");
  expect(await region(page, "Tasks").getByRole("img", { name: "Done" }).count()).toBe(4);

  const [api, cli, docs] = await Promise.all(
    ["api", "cli", "docs"].map((name) =>
      page.locator(".lane", { hasText: name }).locator(".stage-work").first().boundingBox(),
    ),
  );
  expect(Math.max(api.x, cli.x)).toBeLessThan(Math.min(api.x + api.width, cli.x + cli.width));
  expect(docs.x).toBeGreaterThan(api.x + api.width);
});

test("markup and escape sequences from users, agents and checks are shown as text", async () => {
  const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  const hostile = `\x1b[31m${markup}\x1b]0;title\x07`;
  const findings = [{ severity: "low", description: hostile }];
  const crew = new Crew({
    worker: `${put("out.html", hostile)}cat out.html`,
    approver: `cat <<'EOF'\n${JSON.stringify({ verdict: "accept", findings })}\nEOF`,
  });
  const running = crew.twokey(hostile, ...crew.runArgs("cat out.html").slice(1));
  const page = await openPage(crew);
  await running;
  const expectAsText = async (place: string) => {
    await page.locator(place, { hasText: markup }).waitFor();
    expect(await page.locator("main img, main script").count()).toBe(0);
    expect(await page.locator("main").innerText()).not.toMatch(/(?<!<U\+001B>)(\[31m|\]0;title)/);
  };

  await expectAsText(".run-line");
  await page.locator(".run-line").click();
  await expectAsText("h1");
  await expectAsText(".finding");
  await open(page, "Checks");
  await region(page, "Iteration 1: ladder").getByText("cat out.html").click();
  await expectAsText(".log");
  await open(page, "Diff");
  await expectAsText(".added");
  expect(await page.locator(".added .t-tag").count()).toBeGreaterThan(0);
  await open(page, "Session");
  await page.getByRole("button", { name: /Worker/ }).click();
  await expectAsText(".turns");
});
