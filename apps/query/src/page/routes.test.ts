import { once } from "node:events";
import { get } from "node:http";
import { FleetError, type Change, type Fleet } from "@muster/api/fleet";
import { expect, it, onTestFinished, vi } from "vitest";
import { hangingFleet, statusOf } from "../../test/fleet.js";
import { createGuard, pageRoutes, serveHttp, type Security } from "../index.js";
import { limits } from "../limits.js";

const { ref } = statusOf("chat");
const about = new URLSearchParams({ ...ref }).toString();

async function start(fleet: Partial<Fleet>, security?: Security) {
  const routes = pageRoutes(new URL("../../../page/public/", import.meta.url));
  const serving = await serveHttp(fleet as Fleet, {
    listen: "127.0.0.1:0",
    security,
    ...routes,
    metrics: (_request, response) => void response.end(),
  });
  onTestFinished(() => serving.close());
  return `http://${serving.address}`;
}

it("opens the assets to anyone, under a strict policy, and the data to nobody unknown", async () => {
  const guard = createGuard({ cacheMs: 1000, reviewToken: () => Promise.resolve(undefined) });
  const base = await start({}, { guard });
  const page = await fetch(base);
  expect(page.status).toBe(200);
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self'; /);
  for (const path of ["events", "explain", "history", "plan", "gpus"]) {
    const { status, headers } = await fetch(`${base}/api/${path}?${about}`);
    expect([status, headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  }
});

it("refuses a foreign Host, a write and an incomplete question", async () => {
  const base = await start({});
  for (const path of ["/", "/api/events", "/metrics"]) {
    const [response] = await once(get(base + path, { headers: { host: "fleet.example" } }), "response");
    expect(response.statusCode).toBe(403);
  }
  expect((await fetch(`${base}/api/plan?${about}`, { method: "POST" })).status).toBe(405);
  const incomplete = await fetch(`${base}/api/explain?cluster=a`);
  expect([incomplete.status, await incomplete.text()]).toEqual([400, "the parameter apiVersion is missing\n"]);
});

it("puts an object's own changes first, and counts those that it leaves out", async () => {
  const changeFor = (name: string) => ({ ref, subject: { ...ref, name } }) as Change;
  const changes = [...Array.from({ length: 60 }, (_, index) => changeFor(`other-${index}`)), changeFor("chat")];
  const plan = vi.fn<Fleet["plan"]>().mockResolvedValue({ changes, notes: [], unsynced: [] });
  const answer = await (await fetch(`${await start({ plan })}/api/plan?${about}`)).json();
  expect(answer).toMatchObject({ changes: [changes[60], ...changes.slice(0, 49)], omitted: 11 });
  expect(plan.mock.calls[0]?.[0]).toEqual({ clusters: ["us-east"], namespace: "ml" });
});

it("says why a stream ends", async () => {
  const listClusters = () => Promise.reject(new FleetError("unavailable", "the hub is gone"));
  const events = await fetch(`${await start({ ...hangingFleet().fleet, listClusters })}/api/events`);
  expect(await events.text()).toMatch(
    /event: failure\ndata: \{"code":"unavailable","message":"the hub is gone"\}\n\n$/,
  );
});

it("refuses a page beyond the limit, until another has left", async () => {
  const { fleet, seen } = hangingFleet();
  const url = `${await start({ ...fleet, listClusters: () => Promise.resolve([]) })}/api/events`;
  const pages = Array.from({ length: limits.pages }, () => get(url).on("error", () => undefined));
  await expect.poll(() => seen.open, { timeout: 30_000 }).toBe(limits.pages);
  expect((await fetch(url)).status).toBe(429);
  for (const page of pages) page.destroy();
  await expect.poll(() => seen.open, { timeout: 30_000 }).toBe(0);
  expect((await fetch(url)).status).toBe(200);
});
