import { PassThrough } from "node:stream";
import type { SourceEvent } from "@muster/kube/source";
import type { KubeObject, Resource } from "@muster/predicates";
import { catalog } from "@muster/readiness/rules";
import { expect, it } from "vitest";
import { normal, pod, warning } from "../../../readiness/test/build.js";
import { followEvents, mostNormalEvents } from "./follow-events.js";

const warnings = "type=Warning";
const kills = "type=Normal,involvedObject.kind=Pod,reason=Killing";
const pulls = "type=Normal,involvedObject.kind=Pod,reason=Pulling";
const ofSets = "type=Normal,involvedObject.kind=LeaderWorkerSet";

const listed = (...objects: KubeObject[]): SourceEvent => ({ type: "listed", objects });
const lost: SourceEvent = { type: "lost", reason: "forbidden", message: "no" };
const mount = warning(pod("a"), "FailedMount", "no volume");
const kill = normal(pod("a"), "Killing", "Container main failed liveness probe, will be restarted");

/** What a cache is told when each watch, named by its selector, brings these changes. */
async function told(changes: Record<string, SourceEvent[]>) {
  const selectors: unknown[] = [];
  const follow = ({ fieldSelector = "" }: Resource) => {
    selectors.push(fieldSelector);
    const stream = new PassThrough({ objectMode: true });
    for (const change of changes[fieldSelector] ?? [listed()]) stream.write(change);
    return stream.end();
  };
  const all: SourceEvent[] = [];
  const { signal } = new AbortController();
  for await (const change of followEvents({ follow }, catalog.hooks.normalEvents, (one) => one, signal))
    all.push(change);

  let held = new Set<KubeObject>();
  for (const change of all) {
    if (change.type === "listed") held = new Set(change.objects);
    if (change.type === "applied") held.add(change.object);
    if (change.type === "deleted") held.delete(change.object);
  }
  return { all, held, selectors };
}

it("asks only for the Normal Events that systems declare, and first answers when all are listed", async () => {
  const stop = normal(pod("b"), "Killing", "Stopping container main");
  const { all, selectors } = await told({ [warnings]: [listed(mount)], [kills]: [listed(kill, stop)] });
  const scaling = ["TriggeredScaleUp", "NotTriggerScaleUp", "Nominated"].map((why) => kills.replace("Killing", why));
  expect(selectors).toEqual([
    warnings,
    ...scaling,
    kills,
    pulls,
    ofSets,
    ofSets.replace("LeaderWorkerSet", "RayCluster"),
  ]);
  expect(all).toEqual([listed(mount, kill)]);
});

it("keeps one watch's Events when another lists again", async () => {
  const { held } = await told({
    [warnings]: [listed(mount), listed()],
    [kills]: [listed(), { type: "applied", object: kill }],
  });
  expect(held).toEqual(new Set([kill]));
});

it("becomes unreadable with the Warnings, and not with the others", async () => {
  expect((await told({ [warnings]: [listed(mount)], [kills]: [lost] })).all).toEqual([listed(mount)]);
  expect((await told({ [warnings]: [lost], [kills]: [listed(kill)] })).all).toEqual([lost]);
});

it("lags with the Warnings, and goes on taking the others' lists afterwards", async () => {
  const lagging: SourceEvent = { type: "lagging", message: "late" };
  const behind = await told({ [warnings]: [listed(mount), lagging], [kills]: [listed(), listed(), listed(kill)] });
  expect([behind.all.at(-1), behind.held]).toEqual([lagging, new Set([mount, kill])]);
  const after = await told({
    [warnings]: [listed(mount), lagging, { type: "caught-up" }],
    [kills]: [listed(), listed(), listed(), listed(kill), lagging],
  });
  expect(after.all.at(-1)).toEqual(listed(mount, kill));
});

it("bounds each sort by itself", async () => {
  const flood = Array.from({ length: mostNormalEvents + 50 }, (_, at) =>
    normal(pod(`p${at}`), "Pulling", "Pulling", 1),
  );
  const { held } = await told({ [warnings]: [listed(mount)], [kills]: [listed(kill)], [pulls]: [listed(...flood)] });
  expect([held.size, held.has(mount), held.has(kill)]).toEqual([mostNormalEvents + 2, true, true]);
});
