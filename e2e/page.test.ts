// The page of `npm start`, in Chromium.
import { startRelay } from "@muster/testing";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { accessibilityFaults, openTab, startBrowser, textOf } from "./support/browser.js";
import { startOperator } from "./support/muster.js";
import type { Operator } from "./support/muster.js";

let browser: Browser;
let operator: Operator;

beforeAll(async () => {
  [browser, operator] = await Promise.all([startBrowser(), startOperator(["--tour", "--log-level", "info"])]);
});

afterAll(() => Promise.all([browser.close(), operator.kill()]));

async function visit(query = "", options?: BrowserContextOptions) {
  const page = await openTab(browser, options);
  await page.goto(`http://${operator.httpAddress}/${query}`);
  await page.getByRole("grid").waitFor();
  return page;
}

const reasoner = "?open=us-east/inference/DynamoGraphDeployment.v1beta1.nvidia.com/reasoner";

it("leads from the worst cause to its tree, and to a command that can be copied", async () => {
  await expect.poll(() => operator.stdout()).toContain(`The fleet page is at http://${operator.httpAddress}/\n`);
  const page = await visit("", { permissions: ["clipboard-read", "clipboard-write"] });
  await textOf(page, "h1").toEqual(["8 of 12 workloads not ready, 3 down"]);
  await textOf(page, ".causes .weight b").toEqual(["4", "1", "1", "1"]);
  await textOf(page, ".cell:has(.drift) :is(.state, .cluster, .serving)").toEqual([
    ...["failing", "eu-west", "down, 0 of 1 ready"],
    ...["failing", "ap-south", "serving 1 of 2"],
    ...["progressing", "eu-west", "serving 3 of 3"],
    ...["ready", "ap-south", "serving 3 of 3"],
  ]);

  await page
    .locator(".causes")
    .getByRole("link", { name: /^DynamoGraphDeployment\/reasoner/ })
    .click();
  const [cause] = (await operator.client.explain({ kind: "dgd", name: "reasoner" })).rootCauses;
  await textOf(page, ".tree .root-cause .name").toEqual([`Pod/${cause!.ref.name}`]);
  await textOf(page, ".tree .log samp").toEqual(["Could not resolve Linux kernel version"]);
  // The example is a dump, whose ages run to when it was taken.
  await textOf(page, ".verdict .age").toEqual(["for 40m"]);
  await textOf(page, ".verdict .serving").toEqual(["down, 0 of 1 ready"]);
  await textOf(page, ".rollout .age").toEqual(["42m ago"]);
  await textOf(page, ".rollout li").toEqual([
    expect.stringMatching(/^nvidia-driver-ctr: image \S+:580\S+ → \S+:595/),
    "nvidia-driver-ctr: env KERNEL_MODULE_TYPE changed",
  ]);
  await textOf(page, ".next .advice").toEqual([cause!.hint]);

  await page.goBack();
  const { items } = await operator.client.listCauses({});
  await page.getByRole("button", { name: "Copy" }).first().click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const command = items.find(({ hint }) => hint.startsWith("kubectl"))!.hint;
  expect(await page.evaluate("navigator.clipboard.readText()")).toBe(command);

  await page
    .getByRole("grid")
    .getByTitle(/chat-disagg in ap-south/)
    .click();
  await page.getByText(/^Difference/).click();
  await textOf(page, ".diff .added").toContain("+   state: successful");
  await page.getByRole("button", { name: "Close" }).click();
  await textOf(page, "dialog").toEqual([]);
});

it("keeps filters in the URL, and is worked by keyboard alone", async () => {
  const page = await visit("?cluster=us-east&show=failing");
  const rows = () => textOf(page, "tbody th .name");
  const focused = () => page.evaluate("document.activeElement.title");
  await rows().toEqual(["reasoner", "ranker", "gpu-cluster", "default"]);

  await page.keyboard.type("/ranker");
  await rows().toEqual(["ranker"]);
  expect(new URL(page.url()).search).toBe("?q=ranker&cluster=us-east&show=failing");
  await page.keyboard.press("Escape");
  await rows().toHaveLength(4);

  await page.locator(".causes .links > :last-child").focus();
  for (const key of ["Tab", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await textOf(page, "dialog h2").toEqual(["DynamoGraphDeployment/reasoner"]);
  await page.keyboard.press("Escape");
  await expect.poll(focused).toMatch(/^DynamoGraphDeployment\/reasoner in us-east/);
  expect(new URL(page.url()).search).toBe("?cluster=us-east&show=failing");
});

it.each([
  ["light", 1360],
  ["dark", 360],
] as const)("passes an accessibility check in %s, %i pixels wide", async (colorScheme, width) => {
  const page = await visit(reasoner, { colorScheme, viewport: { width, height: 1200 } });
  await page.getByText("root cause", { exact: true }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await expect.poll(() => new URL(page.url()).search).toBe("");
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
});

it("calls nothing ready while its connection is silent or lost, and recovers", async () => {
  const relay = await startRelay(operator.httpAddress);
  onTestFinished(() => relay.stop());
  const page = await openTab(browser);
  await page.goto(`http://${relay.address}/?q=helpdesk`);
  const cell = () => textOf(page, ".cell .state");
  await cell().toEqual(["ready"]);

  for (const [fault, notice] of [
    ["stall", /^Muster has gone silent/],
    ["cut", /^No connection/],
  ] as const) {
    relay[fault]();
    await textOf(page, "[role=alert]").toEqual([expect.stringMatching(notice)]);
    await cell().toEqual(["was ready"]);
    expect(await page.locator(".ready").count()).toBe(0);
    expect(await page.title()).toBe("Muster");
    relay.resume();
    await cell().toEqual(["ready"]);
    await textOf(page, "[role=status], [role=alert]").toEqual(["3 dumps, not live"]);
  }
});
