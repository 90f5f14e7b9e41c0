// What the real Alertmanager cannot be made to do. The rest is in e2e/alerts.slow.test.ts.
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { silent } from "@muster/engine";
import { expect, it, onTestFinished, vi } from "vitest";
import { alertmanagerAt } from "./alertmanager.js";
import type { PostedAlert } from "./alertmanager.js";
import { Sender } from "./sender.js";
import { timingsOf } from "./settings.js";

const alert = (cause: string, summary = "") => ({
  labels: { cause },
  annotations: { summary },
  startsAt: "2020-01-01T00:00:00Z",
});

async function serve(answer: (response: ServerResponse, alerts: PostedAlert[]) => void) {
  const requests: { request: IncomingMessage; alerts: PostedAlert[] }[] = [];
  const server = createServer((request, response) => {
    void json(request).then((alerts) => {
      requests.push({ request, alerts: alerts as PostedAlert[] });
      answer(response, alerts as PostedAlert[]);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function run(url: string, first: ReturnType<typeof alert>[]) {
  const warn = vi.fn();
  const sender = new Sender(alertmanagerAt(url), timingsOf({ forMs: 120 }), { ...silent, warn });
  const stopping = new AbortController();
  sender.set("east", first);
  const running = sender.run(stopping.signal);
  onTestFinished(() => (stopping.abort(), running));
  return { sender, warn };
}

it("has one request open at a slow Alertmanager, and then sends only the present state", async () => {
  const held: ServerResponse[] = [];
  const { host, requests } = await serve((response) => held.push(response));
  const { sender } = run(`http://${host}`, [alert("stays"), alert("goes")]);
  await expect.poll(() => held.length).toBe(1);
  for (let at = 0; at < 1000; at++) sender.set("east", [alert("stays", String(at))]);
  held[0]!.end();

  await expect.poll(() => requests.length).toBe(2);
  const told = requests[1]!.alerts.map((one) => [one.annotations.summary, Date.parse(one.endsAt) > Date.now()]);
  expect(told).toEqual([
    ["999", true],
    ["", false],
  ]);
});

it("gets the others through when one alert is always refused", async () => {
  const taken = new Set<string | undefined>();
  const { host } = await serve((response, alerts) => {
    for (const { labels } of alerts) if (labels.cause !== "0") taken.add(labels.cause);
    response.writeHead(alerts.some(({ labels }) => labels.cause === "0") ? 400 : 200).end();
  });
  const many = Array.from({ length: 1000 }, (_, at) => alert(String(at)));
  run(`http://${host}`, many);
  await expect.poll(() => taken.size).toBe(999);
});

it("takes no redirect for a delivery, and warns once, without credentials", async () => {
  const { host, requests } = await serve((response) => response.writeHead(302, { location: "/login" }).end());
  const { warn } = run(`http://bob:p%40ss@${host}/am/?key=hidden`, [alert("a")]);
  await expect.poll(() => requests.length).toBeGreaterThan(2);

  expect(requests[0]!.request).toMatchObject({
    url: "/am/api/v2/alerts?key=hidden",
    headers: { authorization: `Basic ${btoa("bob:p@ss")}` },
  });
  expect(warn.mock.calls).toEqual([
    [{ alertmanager: `http://${host}/am`, detail: "it answered with status 302" }, "cannot send alerts"],
  ]);
});

it("reads the token for each request", async () => {
  const folder = await mkdtemp(join(tmpdir(), "muster-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const { host, requests } = await serve((response) => response.end());
  const alertmanager = alertmanagerAt(`http://${host}`, join(folder, "token"));
  for (const token of ["old\n", "new\r\n"]) {
    await writeFile(join(folder, "token"), token);
    await alertmanager.post([], new AbortController().signal);
  }
  expect(requests.map(({ request }) => request.headers.authorization)).toEqual(["Bearer old", "Bearer new"]);
});
