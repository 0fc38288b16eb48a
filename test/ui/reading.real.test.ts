import { expect, test } from "vitest";
import { Crew, phase } from "../wave/crew.ts";
import { open, openPage, photograph, press, region } from "./page.ts";

/** A plan that stops at its first task, so that a large one is quick to make. */
async function stoppedPlan(phases) {
  const crew = new Crew({ worker: 'echo "BLOCKED: not today"' });
  return openPage(crew, (await crew.plan(phases, "test -s out.txt")).runId);
}

test("an edge that skips a column runs behind no task", async () => {
  const needs = { a: [], b: ["a"], c: ["b"], x: [], d: ["c", "x"], y: ["a"], z: ["x", "b"] };
  const page = await stoppedPlan(Object.entries(needs).map(([id, dependsOn]) => phase(id, { dependsOn })));
  await page.locator(".graph .node").first().waitFor();
  const drawn = await page.evaluate(() => {
    const boxes = [...document.querySelectorAll(".graph .node")];
    const isCovered = ({ x, y }) =>
      boxes.some(
        (box) =>
          x > box.offsetLeft + 1 &&
          x < box.offsetLeft + box.offsetWidth - 1 &&
          y > box.offsetTop &&
          y < box.offsetTop + box.offsetHeight,
      );
    return [...document.querySelectorAll(".graph > div > svg path")].map((edge) =>
      Array.from({ length: 200 }, (_, step) => edge.getPointAtLength((edge.getTotalLength() * step) / 200)).some(
        isCovered,
      ),
    );
  });
  expect(drawn).toEqual(Array(10).fill(false));
  await photograph(page, "graph");
});

test("tasks whose long names differ at the end show that end", async () => {
  const page = await stoppedPlan(
    Array.from({ length: 45 }, (_, n) => phase(`the-page-of-a-valued-customer-${100 + n}`, { dependsOn: undefined })),
  );
  const isEndShown = await page
    .locator(".tiles .tail")
    .first()
    .evaluate((name) => {
      const [text, box] = [name.firstElementChild, name].map((part) => part.getBoundingClientRect());
      return text.width > box.width && text.right <= box.right + 1;
    });
  expect(isEndShown).toBe(true);
  await photograph(page, "tiles");
});

test("a diff spells out control characters, and a tab recovers when the server is back", async () => {
  const crew = new Crew({ worker: String.raw`printf 'kept\r also kept \033[2K too\n' > out.txt` });
  const page = await openPage(crew, (await crew.run("test -s out.txt")).runId);
  await open(page, "Overview");
  await page.route("**/api/**", (route) => route.abort());
  await open(page, "Diff");
  await expect.poll(() => page.getByRole("alert").count(), { timeout: 30_000 }).toBe(2);
  await page.unroute("**/api/**");
  expect(await region(page, "1 file changed").locator(".added").last().innerText()).toContain(
    "kept<U+000D> also kept <U+001B>[2K too",
  );
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a search matches words in any order, takes filters, and is there after Back", async () => {
  const crew = new Crew({ worker: "echo $TURN > out.txt" });
  const run = (goal, check) => crew.twokey(goal, ...crew.runArgs(check, "--max-iterations", "1").slice(1));
  await run("fix the date parser", "test -s out.txt");
  await run("speed up the parser", "test -s none.txt");
  crew.cwd = `${crew.top}/other`;
  crew.write("../other/file", "");
  await run("drop the old date format", "test -s out.txt");
  const page = await openPage(crew);
  const listed = () => expect.poll(() => page.locator(".run-line b").allInnerTexts(), { timeout: 30_000 });

  await page.getByRole("searchbox").fill("PARSER fix");
  await listed().toEqual(["fix the date parser"]);
  await page.locator(".run-line").click();
  await page.getByRole("heading", { name: "fix the date parser" }).waitFor();
  await page.goBack();
  await listed().toEqual(["fix the date parser"]);
  await page.getByRole("searchbox").fill("date");
  await page.getByLabel("Project").selectOption(crew.cwd);
  await listed().toEqual(["drop the old date format"]);
  await page.getByLabel("Project").selectOption("");
  await page.getByRole("searchbox").fill("parser");
  await press(page, "Stopped 1");
  await listed().toEqual(["speed up the parser"]);
});
