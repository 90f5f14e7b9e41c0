import { once } from "node:events";
import { setImmediate as turnOfLoop } from "node:timers/promises";
import type { ApiRequest } from "@muster/kube";
import { Event } from "@muster/readiness/rules";
import { expect, it, vi } from "vitest";
import { Gate } from "./gate.js";

const write: ApiRequest = { method: "POST", resource: Event, query: { fieldManager: "muster" } };

function gateWith(
  remainingMs: number,
  answer: (signal: AbortSignal) => Promise<unknown> = () => Promise.resolve("ok"),
) {
  const lease = { remainingMs };
  const requests: ApiRequest[] = [];
  const request = (sent: ApiRequest, signal: AbortSignal) => (requests.push(sent), answer(signal));
  return { lease, requests, gate: new Gate({ request }, 1000, new AbortController().signal, lease) };
}

it("holds writes back without a lease, but not reads", async () => {
  const { gate, lease, requests } = gateWith(0);
  const granted = vi.fn();
  const turn = gate.turn().then(granted);
  await expect(gate.send(write)).rejects.toThrow("time to write has run out");
  await gate.send({ method: "GET", resource: Event });
  await turnOfLoop();
  expect(requests.map(({ method }) => method)).toEqual(["GET"]);
  expect(granted).not.toHaveBeenCalled();

  lease.remainingMs = 5000;
  await turn;
});

it("tells the server how long it has, and checks again as the request leaves", async () => {
  const { gate, lease, requests } = gateWith(5000.5);
  await gate.send(write);
  const { query, beforeSending } = requests[0]!;
  expect(query).toEqual({ fieldManager: "muster", timeout: "5000ms" });
  expect(beforeSending).not.toThrow();
  lease.remainingMs = 0;
  expect(beforeSending).toThrow("run out");
});

it("cancels a write when its time is up, and is drained only then", async () => {
  const order: string[] = [];
  const { gate } = gateWith(50, async (signal) => {
    await once(signal, "abort");
    order.push("cancelled");
    signal.throwIfAborted();
  });
  const failed = expect(gate.send(write)).rejects.toThrow("run out");
  await gate.drain();
  order.push("drained");
  await failed;
  expect(order).toEqual(["cancelled", "drained"]);
});

it("lets no write through once it is drained", async () => {
  const { gate, requests } = gateWith(5000);
  await gate.drain();
  await expect(gate.send(write)).rejects.toThrow("run out");
  expect(requests).toEqual([]);
});
