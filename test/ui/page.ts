import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import type { Scenario } from "../support/scenario.ts";
import { launchChromium } from "./browser.ts";
import { openCenter } from "./center.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

/** The test fails if the page throws, breaks its content policy, or asks anything of another address. */
export async function openPage(scenario: Scenario, runId?: string) {
  const { address } = await openCenter(scenario);
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (line) => /Content Security|Trusted/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(address.origin) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address.href);
  if (runId) await page.goto(`${address.origin}/#/runs/${runId}`);
  return page;
}

export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
export const open = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).click();
export const status = (page: Page, text: string) => page.getByRole("status").getByText(text).waitFor();
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

const LOOKS = { dark: ["dark", 1280], narrow: ["light", 390], light: ["light", 1280] } as const;

/** With `SCREENSHOTS=DIR`, saves the screen there in each look. */
export async function photograph(page: Page, name: string) {
  for (const [look, [colorScheme, width]] of process.env.SCREENSHOTS ? Object.entries(LOOKS) : []) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    const path = `${process.env.SCREENSHOTS}/${name}-${look}.png`;
    await page.screenshot({ path, fullPage: true, animations: "disabled" });
  }
}
