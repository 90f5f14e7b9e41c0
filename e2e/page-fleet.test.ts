// The page over dumps of 44 clusters with long names, as people on call use it.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openFleet, type LocalFleet } from "@muster/fleet";
import { createGuard, pageRoutes, serve, serveHttp, type Serving } from "@muster/query";
import type { Loose } from "@muster/testing";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { accessibilityFaults, openTab, startBrowser, textOf } from "./support/browser.js";
import { clusterNames, writeLargeFleet } from "./support/large-fleet.js";
import { distFolder, musterJson } from "./support/muster.js";

let browser: Browser;
let fleet: LocalFleet;
let servers: Record<"open" | "guarded" | "grpc", Serving>;
const withdrawn = new Set<string>();

beforeAll(async () => {
  const folder = await mkdtemp(join(tmpdir(), "muster-page-"));
  [browser, fleet] = await Promise.all([startBrowser(), openFleet(await writeLargeFleet(folder), { plans: true })]);
  // The fleet shares this thread with its servers, so its first evaluation must not keep a caller waiting.
  await fleet.listCauses({});
  const listen = "127.0.0.1:0";
  const routes = pageRoutes(pathToFileURL(`${distFolder}/page/`));
  // A token is the name of the one namespace that its holder may see.
  const guard = createGuard({
    cacheMs: 100,
    reviewToken: (user) => Promise.resolve(withdrawn.has(user) ? undefined : { user, groups: [] }),
    reviewAccess: ({ user }, { resource, namespace }) => Promise.resolve(resource === "clusters" || namespace === user),
  });
  servers = {
    open: await serveHttp(fleet, { listen, ...routes }),
    guarded: await serveHttp(fleet, { listen, security: { guard }, ...routes }),
    grpc: await serve(fleet, { listen }),
  };
  return async () => {
    await Promise.all([browser, ...Object.values(servers)].map((one) => one.close()));
    fleet.close();
    await rm(folder, { recursive: true });
  };
});

const wide = { viewport: { width: 1280, height: 800 } };
const phone = { viewport: { width: 375, height: 700 } };

async function visit(query = "", options: BrowserContextOptions = wide) {
  const page = await openTab(browser, options);
  await page.goto(`http://${servers.open.address}/${query}`);
  await page.locator("table").waitFor();
  return page;
}

async function signIn(page: Page, token: string) {
  await expect.poll(() => focusIn(page)).toBe("token");
  await page.keyboard.insertText(token);
  await page.keyboard.press("Enter");
}

async function visitAs(token: string, query = "") {
  const page = await openTab(browser, wide);
  await page.goto(`http://${servers.guarded.address}/${query}`);
  await signIn(page, token);
  return page;
}

const focusIn = (page: Page) => page.evaluate("document.activeElement.id || document.activeElement.tagName");
const open = (cluster: number, path: string) => `?open=${clusterNames[cluster]}/${path}`;
const byCause = async (...flags: string[]): Promise<Loose[]> =>
  (await musterJson(["status", "--by-cause", "--server", servers.grpc.address, ...flags])).items;
const titleOf = ({ ref, count }: Loose) => `${ref.kind}/${ref.name}${count > 1 ? ` and ${count - 1} more` : ""}`;

/** The texts that are cut off, or reach beyond the window. */
const clipped = (page: Page, selector: string) =>
  page.evaluate(`[...document.querySelectorAll(${JSON.stringify(selector)})].filter((element) => {
    const box = element.closest("th, td, .entry, li");
    const overflows = [element, element.parentElement, box].some((one) => one.scrollWidth > one.clientWidth);
    return overflows || element.getBoundingClientRect().right > innerWidth;
  }).map((element) => element.textContent)`);

const llama = "llama-3-1-70b-instruct-fp8";

it.each([
  ["dgd", "search-llama"],
  // These two share a cause, which is named after the other's pod.
  ["deployment", "search-embedder"],
])("blames a searched %s's own pod, as the command does", async (kind, name) => {
  const [cause] = await byCause(`${kind}/${name}`);
  const page = await visit(`?q=${name}`);
  expect(cause.ref.name).toContain(name);
  await textOf(page, ".causes h3").toEqual([titleOf(cause)]);
  await textOf(page, ".causes .hint code").toEqual([cause.hint]);
  expect(await page.locator("main").innerText()).not.toContain("ads-");
});

it("shows the part of a long name that differs, and the namespace, also on a phone", async () => {
  const page = await visit("?q=embed-bge");
  await textOf(page, ".cell .cluster").toEqual([
    "us-east-1/inference-green",
    "prod/us-east4/inference-a",
    "prod/us-west1/inference-b",
  ]);
  expect(await page.locator(".cell").first().getAttribute("title")).toContain(clusterNames[25]);
  const options = await page.getByLabel("Cluster", { exact: true }).locator("option").allInnerTexts();
  expect(new Set(options.map((text) => text.slice(0, 36))).size).toBe(45);

  await page.setViewportSize(phone.viewport);
  await page.getByRole("searchbox").fill(llama);
  await textOf(page, "tbody th").toEqual(
    [
      "prefill\nteam-search-staging",
      "decode\nteam-search-production",
      "prefill\nteam-search-production",
      "decode\nteam-search-staging",
    ].map((rest) => `${llama}-${rest} Deployment`),
  );
  expect(await clipped(page, ".name, .namespace, .cluster")).toEqual([]);
});

it("names in each row where it is broken, under headings that stay in sight", async () => {
  const page = await visit("?columns=2");
  const { items } = await fleet.listStatuses({ notReady: true });
  const named = new Set<string>();
  for (let rows = 1; rows <= 3; rows++) {
    await textOf(page, ".pager.below").toEqual([expect.stringMatching(`^${25 * rows - 24}–`)]);
    for (const title of await page.evaluate<string[]>(`[...document.querySelectorAll(".cell")].map((a) => a.title)`))
      named.add(title.split("\n")[0]!);
    expect(await clipped(page, ".cell")).toEqual([]);
    await page.getByRole("button", { name: "Next rows" }).last().click();
  }
  const places = items.map(({ ref }) => `${ref.kind}/${ref.name} in ${ref.cluster} / ${ref.namespace}`);
  expect(places.filter((place) => !named.has(place))).toEqual([]);

  await page.goBack();
  await page.locator("tbody tr").nth(24).scrollIntoViewIfNeeded();
  expect(await page.locator("thead th").first().boundingBox()).toMatchObject({ y: 0 });
});

it("gives true totals under a filter on states", async () => {
  const { items } = await fleet.listStatuses({ notReady: true });
  const headline = [expect.stringMatching(`^${items.length} of 369 workloads not ready, \\d+ down$`)];
  const page = await visit("?show=ready");
  await textOf(page, "h1").toEqual(headline);
  await textOf(page, "h1 + p").toEqual([`Showing ${369 - items.length} of them, by state`]);
  await page.goto(page.url().replace("show=ready", "q=failing"));
  await textOf(page, "h1").toEqual(headline);
  await textOf(page, "tr:has-text('embed-bge-large') .tally").toEqual(["41 of 44"]);
});

it("ranks and folds causes as the command does", async () => {
  const causes = await byCause();
  const page = await visit();
  expect(causes.slice(0, 24).map(({ reason }) => reason)).toEqual(
    expect.arrayContaining(["CrashLoopBackOff", "Fragmented"]),
  );
  for (let at = 0; at < 24; at += 4) {
    const shown = causes.slice(at, at + 4);
    await textOf(page, ".causes h3").toEqual(shown.map(titleOf));
    await textOf(page, ".causes .weight b").toEqual(shown.map(({ blocks }) => String(blocks.length)));
    await page.getByRole("button", { name: "Next causes" }).click();
  }
});

it("shows warnings at once, and opens a cause's whole message and the object that it names", async () => {
  const page = await visit();
  await textOf(page, ".warnings .message").toContainEqual(expect.stringContaining("advertises 6 of its 8"));
  await page.getByRole("searchbox").fill("team-search-staging/prefill");
  const height = async () => (await page.locator(".story > div:has(.message)").boundingBox())!.height;
  const folded = await height();
  await page.getByRole("button", { name: "Show all" }).click();
  await expect.poll(height).toBeGreaterThan(2 * folded);

  await page.locator(".causes h3 a").click();
  await textOf(page, "dialog h2").toEqual([expect.stringMatching(`^Pod/${llama}-prefill-`)]);
  await textOf(page, "dialog .links a").toEqual([`Deployment/${llama}-prefill in team-search-staging`]);
});

it("finds states, short names of kinds, paths, classes and log lines", async () => {
  const page = await visit();
  const { items } = await fleet.listStatuses({});
  for (const [query, test] of [
    ["failing", ({ state }) => state === "failing"],
    ["not ready", ({ ready }) => !ready],
    ["drift", ({ drift }) => drift],
  ] satisfies [string, (status: Loose) => boolean][]) {
    await page.getByRole("searchbox").fill(query);
    await textOf(page, "h1 + p").toEqual([`Showing ${items.filter(test).length} of them, by state`]);
  }
  for (const [query, names] of [
    ["lws", ["completer", "reranker", "llama"]],
    ["dgd/reasoner", ["reasoner"]],
    ["ModelAccessDenied", [`${llama}-decode`]],
    ["CUDA out of memory", ["embed-bge-large"]],
    ["team-search/lws/llama", ["llama"]],
    [
      "team-search/llama",
      [...["prefill", "decode", "prefill", "decode"].map((part) => `${llama}-${part}`), "llama"].sort(),
    ],
  ] as const) {
    await page.getByRole("searchbox").fill(query);
    await expect
      .poll(async () => (await page.locator("tbody .name").allInnerTexts()).sort())
      .toEqual([...names].sort());
  }
});

it("gives namespaces and reasons in the panel, and the next step on a phone's first screen", async () => {
  const page = await visit(open(4, "team-search/LeaderWorkerSet.v1.leaderworkerset.x-k8s.io/llama"), phone);
  await textOf(page, ".plan .note .line").toEqual([
    "NamingDiffers\nLeaderWorkerSet/llama in team-search\nlws-workloads",
  ]);
  await textOf(page, ".plan li:not(.note) .place").toEqual([" in team-search", " in team-search"]);

  await page.goto(new URL(open(5, "team-safety/Deployment.v1.apps/prompt-guard"), page.url()).href);
  await textOf(page, "dialog .links a").toContain(`Deployment/${llama}-decode in team-search-production`);

  await page.goto(new URL(open(37, `team-search-staging/Deployment.v1.apps/${llama}-prefill`), page.url()).href);
  await page.locator(".tree").getByRole("button", { name: "Show all" }).first().waitFor();
  const { y, height } = (await page.locator(".next .hint").boundingBox())!;
  expect(y + height).toBeLessThan(phone.viewport.height);
});

it("tells a restricted viewer what they may see of a hidden cause, and offers no advice for copying", async () => {
  const page = await visitAs("team-safety", "?q=prompt-guard+failing");
  await textOf(page, ".causes h3").toEqual([expect.stringMatching(/^Pod\/prompt-guard-/)]);
  await textOf(page, ".causes .message").toEqual([expect.stringContaining("its node gke-h100-pool-1 is not ready")]);
  await page.locator(".cell.failing").click();
  await textOf(page, ".advice").toEqual(Array(2).fill("Ask someone who may see the whole cluster"));
  expect(await page.getByRole("button", { name: "Copy", includeHidden: true }).count()).toBe(0);
  expect(await page.content()).not.toMatch(/\(hidden\)|Kubelet stopped/);
});

it("puts what is down first, and gives a cause's class, log and change", async () => {
  const page = await visit("?namespace=platform");
  await textOf(page, "main h2").toEqual(["Down", "Root causes", "Workloads"]);
  await textOf(page, ".outages .extent").toEqual(["in 3 of 44 clusters"]);
  await textOf(page, ".outages :is(.share, .reasons)").toEqual(["0 of 1 ready", "GpuOutOfMemory"]);
  await textOf(page, ".causes .class").toEqual(["GpuOutOfMemory"]);
  await textOf(page, ".causes samp").toContainEqual(expect.stringContaining("CUDA out of memory"));
  await textOf(page, ".causes .changed").toEqual([expect.stringMatching(/^Changed 51m ago .*8192 → 131072/)]);
  await textOf(page, "[role=status]").toEqual(["44 dumps, not live"]);
  await page.locator(".outages").getByRole("link", { name: "embed-bge-large" }).click();
  await textOf(page, ".verdict .serving").toEqual(["down, 0 of 1 ready"]);
});

it("counts each cluster's GPUs, and leads to a sick node", async () => {
  const page = await visit();
  await page.getByRole("link", { name: "GPUs" }).click();
  const [pool] = (await fleet.listGpus({ clusters: [clusterNames[5]!] })).items;
  const row = page.getByRole("rowgroup").filter({ hasText: "prod/us-central1/inference-b" });
  const { inUse, free, lost, wanted } = pool!;
  await expect
    .poll(() => row.locator("tr:first-child td").allInnerTexts())
    .toEqual(["", inUse, free, lost, wanted].map(String));
  await row.getByRole("link", { name: /^Node/ }).click();
  await textOf(page, ".verdict .message").toEqual([expect.stringContaining("Kubelet stopped posting")]);
  await textOf(page, ".node-use li .name").toContain("Deployment/prompt-guard");
});

it("keeps an open diff and the scroll position while hidden, and the panel under a dragged selection", async () => {
  const page = await visit();
  await page.locator(".causes").waitFor();
  const setHidden = async (hidden: boolean) => {
    await page.evaluate(`Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"))`);
    await textOf(page, ".link-state").toEqual([hidden ? "Connecting" : "44 dumps, not live"]);
  };
  await page.getByRole("searchbox").fill("team-search");
  await page.getByRole("grid").getByTitle(`LeaderWorkerSet/llama in ${clusterNames[4]}`).click();
  await page
    .getByText(/^Difference/)
    .first()
    .click();
  const scrolled = `[scrollY, document.querySelector("dialog").scrollTop]`;
  await page.evaluate(`document.querySelector("dialog").scrollTop = 200`);
  const before = await page.evaluate<number[]>(scrolled);
  expect(Math.min(...before)).toBeGreaterThan(0);
  await setHidden(true);
  await textOf(page, "dialog h3").toContain("PENDING CHANGES, AS LAST HEARD");
  await setHidden(false);
  await textOf(page, "dialog h3").toContain("PENDING CHANGES");
  expect(await page.locator("details[open] .diff").count()).toBe(1);
  expect(await page.evaluate(scrolled)).toEqual(before);

  await page.mouse.move(900, 400);
  await page.mouse.down();
  await page.mouse.move(100, 300);
  await page.mouse.up();
  expect(page.url()).toContain("open=");
  await page.mouse.click(100, 300);
  await textOf(page, "dialog").toEqual([]);
});

it("makes one step back of a typed search, and one of a run of arrow keys", async () => {
  const page = await visit();
  await page.keyboard.type("/zzz");
  await page.keyboard.press("Tab");
  for (let times = 0; times < 3; times++) await page.keyboard.press("ArrowDown");
  await page.getByRole("link", { name: "Clear the filters" }).press("Enter");
  await expect.poll(() => focusIn(page)).toBe("workloads");
  for (const search of [/^\?q=zzz&cluster=/, /^\?q=zzz$/, /^$/]) {
    await page.goBack();
    expect(new URL(page.url()).search).toMatch(search);
  }
});

it("says who is signed in, that rights may be why nothing is listed, and that a token has expired", async () => {
  const page = await visitAs("nobody");
  await textOf(page, ".user").toEqual([expect.stringMatching(/^Signed in as\s+nobody$/)]);
  await textOf(page, ".empty").toEqual([expect.stringContaining("a matter of rights: only what nobody may see")]);
  await page.getByRole("link", { name: "GPUs" }).click();
  await textOf(page, "h1, .empty").toEqual(["No GPUs to show", expect.stringContaining("a matter of rights")]);
  withdrawn.add("nobody");
  await textOf(page, "[role=alert]").toEqual([expect.stringMatching(/^The token of nobody is no longer accepted/)]);

  const expired = `header.${btoa(JSON.stringify({ exp: 1_600_000_000 }))}.signature`;
  withdrawn.add(expired);
  await signIn(page, expired);
  await textOf(page, "[role=alert]").toEqual([expect.stringMatching(/^The token expired on Sep 1\d, 2020/)]);
  await signIn(page, "system:serviceaccount:team-search-production:on-call");
  await page.getByRole("link", { name: "Workloads" }).click();
  expect((await page.getByRole("searchbox").boundingBox())!.width).toBeGreaterThan(300);
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect.poll(() => focusIn(page)).toBe("token");
});

it.each([
  ["light", phone],
  ["dark", wide],
] as const)("passes an accessibility check in %s, with all its parts", async (colorScheme, size) => {
  const page = await visit("?q=team-s", { colorScheme, ...size });
  for (const [view, part] of [
    ["Workloads", ".changed"],
    ["GPUs", ".sick"],
  ] as const) {
    if (view === "GPUs") await page.getByRole("link", { name: view }).click();
    await page.locator(part).first().waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(size.viewport.width);
  }
});
