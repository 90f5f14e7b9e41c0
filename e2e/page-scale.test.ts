// The page over 1,000 clusters and 20,000 workloads. It prints the figures of docs/page.md.
import { pathToFileURL } from "node:url";
import { pageRoutes, serveHttp } from "@muster/query";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { clusterName, generateFleet } from "../apps/query/test/generated-fleet.js";
import { openTab, startBrowser, textOf } from "./support/browser.js";
import { distFolder } from "./support/muster.js";

let browser: Browser;
beforeAll(async () => (browser = await startBrowser()));
afterAll(() => browser.close());

/** Measures the CPU time of the page's thread, which a busy machine hardly changes, and the time that passed. */
async function meterOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function cpuMs() {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration")!.value;
  }
  return async (work: () => Promise<unknown>, times = 1) => {
    const [cpu, wall] = [await cpuMs(), performance.now()];
    await work();
    const passedMs = Math.round((performance.now() - wall) / times);
    return { cpuMs: Math.round(((await cpuMs()) - cpu) / times), passedMs };
  };
}

it.each([
  ["the same 20 in each cluster", false],
  ["no two alike", true],
])("stays quick with 20,000 workloads, %s", async (shape, distinct) => {
  const { fleet, set, cutOff, asked } = generateFleet({ clusters: 1000, workloadsEach: 20, distinct });
  for (let cluster = 0; cluster < 1000; cluster += 20)
    set(cluster, cluster % 7, cluster % 200 ? "progressing" : "failing");
  set(5, 3, "ready", { flapping: true });
  cutOff(7);
  const routes = pageRoutes(pathToFileURL(`${distFolder}/page/`));
  const serving = await serveHttp(fleet, { listen: "127.0.0.1:0", ...routes });
  onTestFinished(() => serving.close());
  const page = await openTab(browser);
  await page.goto(`http://${serving.address}/icon.svg`);
  const measure = await meterOf(page);
  const headline = (notReady: number) =>
    textOf(page, "h1").toEqual([`${notReady} of 20,000 workloads not ready, 1 cluster not in sync`]);

  const firstScreen = await measure(() => page.goto(`http://${serving.address}`).then(() => headline(70)));
  await page.getByText("of 50 causes").waitFor();
  const focused = await page.locator(".cell").first().getAttribute("href");
  await page.locator(".cell").first().focus();
  const change = await measure(() => {
    for (let workload = 0; workload < 20; workload++) set(999, workload, "failing");
    return headline(90);
  });
  await textOf(page, ".causes li:first-child :is(.weight b, p > .place)").toEqual([
    "20",
    "cluster-0999 · gpu-operator",
  ]);
  await textOf(page, ".cell .cluster").toContain(clusterName(999));
  expect(await page.locator(":focus").getAttribute("href")).toBe(focused);
  expect(new Set(asked).size).toBe(51);
  const elements = await page.locator("main *").count();

  await page
    .getByRole("grid")
    .locator("..")
    .getByRole("button", { name: distinct ? "Next rows" : "more" })
    .first()
    .click();
  if (distinct) await textOf(page, ".pager").toContainEqual(expect.stringMatching(/^26–50 of 20,000/));
  else await textOf(page, "tbody tr:first-child .cell").toHaveLength(54);
  await page.keyboard.press("/");
  const keystroke = await measure(() => page.keyboard.type("model-"), 6);
  await page.getByRole("searchbox").fill("");
  await page.getByRole("button", { name: "flapping" }).click();
  await textOf(page, ".cell").toEqual([expect.stringMatching(/^ready\ncluster-0005\nflapping$/)]);

  console.info(shape, { firstScreen, change, keystroke, elements });
  expect(elements).toBeLessThan(4000);
  expect(keystroke.cpuMs).toBeLessThan(300);
});
