import { Readable } from "node:stream";
import type { SourceEvent } from "@muster/kube/source";
import type { KubeObject } from "@muster/predicates";
import { expect, it } from "vitest";
import { pod, warning } from "../../../readiness/test/build.js";
import { newestEvents } from "./newest-events.js";

const mount = (secondsAgo: number, name = "a") => warning(pod(name), "FailedMount", "no volume", secondsAgo);
const applied = (object: KubeObject): SourceEvent => ({ type: "applied", object });
const listed = (...objects: KubeObject[]): SourceEvent => ({ type: "listed", objects });

/** The names of the Events that a cache would hold afterwards. */
async function kept(changes: SourceEvent[], limit?: number) {
  let names = new Set<string>();
  for await (const change of newestEvents(Readable.from(changes), limit)) {
    if (change.type === "listed") names = new Set(change.objects.map(({ metadata }) => metadata.name));
    if (change.type === "applied") names.add(change.object.metadata.name);
    if (change.type === "deleted") names.delete(change.object.metadata.name);
  }
  return [...names].sort();
}

it("keeps the newest Event per object and reason, listed or watched, in any order", async () => {
  const events = [mount(30), mount(10), mount(20), mount(40, "b"), warning(pod("a"), "Unhealthy", "503", 50)];
  const newest = ["a.FailedMount.10", "a.Unhealthy.50", "b.FailedMount.40"];
  expect(await kept([listed(...events)])).toEqual(newest);
  expect(await kept(events.map(applied))).toEqual(newest);
  expect(await kept(events.toReversed().map(applied))).toEqual(newest);
});

it("drops the oldest beyond its limit", async () => {
  const events = [mount(30, "a"), mount(20, "b"), mount(10, "c")];
  const newest = ["b.FailedMount.20", "c.FailedMount.10"];
  expect(await kept([listed(...events.toReversed())], 2)).toEqual(newest);
  expect(await kept(events.map(applied), 2)).toEqual(newest);
});

it("takes an older Event again once the newest has expired", async () => {
  const changes = [applied(mount(10)), { type: "deleted", object: mount(10) } as const, applied(mount(20))];
  expect(await kept(changes)).toEqual(["a.FailedMount.20"]);
});

it("keeps a liveness probe's Event beside a readiness probe's newer one", async () => {
  const probe = (type: string, secondsAgo: number) =>
    warning(pod("a"), "Unhealthy", `${type} probe failed`, secondsAgo);
  const events = [probe("Liveness", 40), probe("Liveness", 30), probe("Readiness", 10)];
  expect(await kept(events.map(applied))).toEqual(["a.Unhealthy.10", "a.Unhealthy.30"]);
});
