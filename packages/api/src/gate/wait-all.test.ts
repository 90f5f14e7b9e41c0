import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { FleetError, forGate, waitAll } from "../fleet/index.js";
import type { Comparison, GateFleet, GateProgress, Status, WatchEvent } from "../fleet/index.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const ref = { cluster: "east", apiVersion: "apps/v1", kind: "Deployment", namespace: "ml", name: "chat" };
const present: Comparison = { ref, outcome: "present", message: "", uid: "u", generation: 2, warnings: [] };
const ready: Status = {
  ...{ ref, state: "ready", ready: true, reason: "Available", message: "" },
  ...{ drift: false, generation: 2, since: "2026-01-01T00:00:00Z", warnings: [] },
};
const failing: Status = { ...ready, state: "failing", ready: false, reason: "CrashLoopBackOff" };

/** A fleet whose watch, cluster and specs can each be told something else. */
function open(stableForMs = 0, change: Partial<typeof world> = {}) {
  const world = { compared: [present], unsynced: [] as string[], watched: ready, live: ready, isAway: false };
  Object.assign(world, change);
  const queue: (WatchEvent | Error)[] = [];
  let wake = (): void => undefined;
  let watches = 0;
  const fleet: GateFleet = {
    compare: () =>
      world.isAway
        ? Promise.reject(new FleetError("unavailable", "away"))
        : Promise.resolve({ items: world.compared, unsynced: world.unsynced }),
    async *watchStatuses(_, options) {
      watches++;
      options!.signal!.addEventListener("abort", () => watches--);
      yield* [
        { type: "status", status: world.watched },
        { type: "synced", unsynced: [] },
      ] as WatchEvent[];
      for (;;) {
        for (const event of queue.splice(0)) {
          if (event instanceof Error) throw event;
          yield event;
        }
        if (queue.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      }
    },
    async *waitReady() {
      await new Promise((resolve) => setTimeout(resolve, 500));
      yield world.live;
    },
  };
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const seen: GateProgress[] = [];
  const ended = (async () => {
    const request = { objects: [{ kind: "deploy", name: "chat" }] };
    for await (const progress of waitAll(fleet, request, { stableForMs, signal: stop.signal })) seen.push(progress);
  })().catch((error: unknown) => error);
  return {
    ...{ world, stop, ended, watches: () => watches },
    send(...events: (Status | Error)[]) {
      queue.push(...events.map((one) => (one instanceof Error ? one : { type: "status" as const, status: one })));
      wake();
    },
    async after(seconds: number) {
      await vi.advanceTimersByTimeAsync(seconds * 1000);
      return seen.at(-1)!;
    },
  };
}

const waiting = (reason: string) => ({ stage: "waiting", items: [{ ready: false, reason }] });

it("passes, and leaves nothing open", async () => {
  const gate = open();
  expect(await gate.after(1)).toMatchObject({ stage: "passed", items: [ready] });
  expect([await gate.ended, gate.watches(), vi.getTimerCount()]).toEqual([undefined, 0, 0]);
});

it("takes no verdict on an earlier generation than the one that holds the manifest", async () => {
  const gate = open(0, { watched: { ...ready, generation: 1 } });
  expect(await gate.after(60)).toMatchObject(waiting("GenerationNotSeen"));
  gate.send(ready);
  expect((await gate.after(1)).stage).toBe("passed");
});

it("does not pass on a watch that the cluster contradicts", async () => {
  const gate = open(0, { live: failing });
  expect(await gate.after(1)).toMatchObject(waiting("CrashLoopBackOff"));
  expect((await gate.after(60)).stage).not.toBe("passed");
  gate.world.live = ready;
  expect((await gate.after(3)).stage).toBe("passed");
});

it("does not pass if the release is rolled back while it makes sure", async () => {
  const gate = open();
  expect((await gate.after(0.2)).stage).toBe("confirming");
  gate.world.compared = [{ ...present, outcome: "differs" }];
  expect(await gate.after(60)).toMatchObject(waiting("SpecDiffers"));
});

it("does not pass while a cluster cannot be seen", async () => {
  const gate = open(0, { unsynced: ["west"] });
  expect(await gate.after(60)).toMatchObject({ stage: "waiting", items: [ready], unsynced: ["west"] });
  gate.world.unsynced = [];
  expect((await gate.after(6)).stage).toBe("passed");
});

it.each<[string, (gate: ReturnType<typeof open>) => unknown]>([
  ["a lapse between two looks", (gate) => gate.send(failing, ready)],
  ["a lapse that the watch has merged away", (gate) => gate.send({ ...ready, since: "2026-01-01T00:05:00Z" })],
  ["a watch that fails", (gate) => gate.send(new FleetError("unavailable", "lost"))],
  ["a successor of the same name", (gate) => (gate.world.compared = [{ ...present, uid: "other" }])],
  [
    "a server that is away",
    async (gate) => {
      gate.world.isAway = true;
      expect(await gate.after(6)).toMatchObject(waiting("Disconnected"));
      gate.world.isAway = false;
    },
  ],
])("starts the time to be stable again after %s", async (_, disturb) => {
  const gate = open(60_000);
  expect((await gate.after(50)).stage).toBe("stabilizing");
  await disturb(gate);
  expect((await gate.after(59)).stage).toBe("stabilizing");
  expect((await gate.after(8)).stage).toBe("passed");
});

it("keeps the time when an autoscaler only raises the generation", async () => {
  const gate = open(60_000);
  await gate.after(50);
  gate.send({ ...ready, generation: 3 });
  gate.world.compared = [{ ...present, generation: 3 }];
  expect((await gate.after(11)).stage).toBe("passed");
});

it("fails if no cluster is selected, if the server was never there, and when it is aborted", async () => {
  expect(await open(0, { compared: [] }).ended).toMatchObject({ code: "not-found" });
  expect(await open(0, { isAway: true }).ended).toMatchObject({ code: "unavailable" });
  const gate = open(0, { watched: failing });
  await gate.after(1);
  gate.stop.abort();
  await gate.after(1);
  expect([await gate.ended, gate.watches(), vi.getTimerCount()]).toMatchObject([{ code: "cancelled" }, 0, 0]);
});

const manifest = (kind: string, metadata = {}) => ({ apiVersion: "v1", kind, metadata: { name: "a", ...metadata } });

it("sends no Secret, ConfigMap, CRD or hook", () => {
  const hooks = ["helm.sh/hook", "argocd.argoproj.io/hook"].map((key) =>
    manifest("Pod", { annotations: { [key]: "x" } }),
  );
  const dropped = ["Secret", "SealedSecret", "ConfigMap", "CustomResourceDefinition"].map((kind) => manifest(kind));
  expect(forGate({ manifests: [...hooks, ...dropped, manifest("Job")] }).manifests).toEqual([manifest("Job")]);
});

it("sends no data of a Secret whose kind is misspelt", () => {
  expect(forGate({ manifests: [{ ...manifest("Secert"), stringData: { a: "b" } }] }).manifests).toEqual([
    manifest("Secert"),
  ]);
});

it.each([
  [{ manifests: [manifest("Job", { name: "job-x7", generateName: "job-" })] }, "has no name"],
  [{ manifests: [{ ...manifest("Job"), spec: JSON.parse("[".repeat(200) + "]".repeat(200)) }] }, "nested"],
  [{ manifests: [manifest("Deployment.")] }, "is no kind"],
  [{ objects: [{ name: "chat" }] }, "needs a kind"],
  [{ objects: Array(201).fill({ kind: "pod" }) }, "at most 200"],
])("refuses a bad request", (request, message) => expect(() => forGate(request)).toThrow(message));
