// What puts a LeaderWorkerSet on the queue: from a source's events, through the cache, to the span of a planning run.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { builtInControllers, defaultSettings, readOnly } from "@muster/controllers";
import { kindId } from "@muster/predicates";
import type { KubeObject, Revisions } from "@muster/predicates";
import { catalog } from "@muster/readiness/rules";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { labelled, leaders, newPod, rolling, scaled, set, workloadsOf } from "../../../controllers/test/lws.js";
import { merge } from "../../../readiness/test/build.js";
import { casesFolder } from "../../../readiness/test/cases.js";
import { MemorySource } from "../../test/memory-source.js";
import { Cluster } from "../cluster.js";
import { tracer } from "../observability.js";
import { createControl } from "./index.js";

const guard = vi.hoisted(() => ({ faulty: false }));

vi.mock("../../../predicates/src/revision.js", async (original) => {
  const { revisionChanged } = await original<{ revisionChanged: (status: Revisions) => boolean }>();
  // Kueue drops an event if this holds. It lacks a pair of parentheses.
  const drops = ({ currentRevision: current = "", updateRevision: update = "" }: Revisions) =>
    current === "" || (update === "" && current === update);
  return { revisionChanged: (status: Revisions) => (guard.faulty ? !drops(status) : revisionChanged(status)) };
});

interface Row {
  name: string;
  old?: KubeObject;
  new?: KubeObject;
  enqueue: boolean;
  key?: string;
  enqueuedBeforeFix: boolean;
}

const { rows, delayMs }: { rows: Row[]; delayMs: number } = JSON.parse(
  readFileSync(join(casesFolder, "kueue-lws/revision-events.json"), "utf8"),
);

const name = "lws-workloads";
const controller = builtInControllers.find((one) => one.name === name)!.create({ settings: defaultSettings, catalog });
const controllers = [{ name, create: () => controller }];
const furtherKinds = controller.kinds.filter((kind) => !catalog.kinds.includes(kind));
const kinds = [...catalog.kinds, ...furtherKinds];

describe("the queue", () => {
  let cluster: Cluster | undefined;

  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => {
    cluster?.close();
    guard.faulty = false;
    vi.restoreAllMocks();
    vi.useRealTimers();
  });

  /** Starts a cluster that manages the controller, and lets it settle. */
  async function start(objects: KubeObject[]) {
    cluster?.close();
    const source = new MemorySource();
    const policy = { ...readOnly, manage: [name] };
    cluster = new Cluster({
      place: { cluster: "test", context: "test" },
      source,
      onBatch: () => undefined,
      control: createControl({ controllers, policy, writes: false }),
    });
    const spans = vi.spyOn(tracer, "startActiveSpan");

    /** The sets that are planned for in the next `ms`, once for each run. */
    async function plannedWithin(ms: number) {
      spans.mockClear();
      await vi.advanceTimersByTimeAsync(ms);
      return spans.mock.calls
        .filter(([name]) => name === "plan LeaderWorkerSet")
        .map(([, { attributes = {} }]) => `${attributes["k8s.namespace.name"]}/${attributes["muster.object"]}`)
        .map((key) => key.replace("LeaderWorkerSet/", ""));
    }

    for (const some of [catalog.kinds, furtherKinds]) {
      for (const kind of some) {
        source.tell(kind, { type: "listed", objects: objects.filter((object) => kindId(object) === kind.id) });
      }
      await vi.advanceTimersByTimeAsync(10 * delayMs);
    }
    // As from an API server, each event has a new version.
    let version = 0;
    const tell = (type: "applied" | "deleted", object: KubeObject) =>
      source.tell(
        kinds.find(({ id }) => id === kindId(object))!,
        { type, object: merge(object, { metadata: { resourceVersion: String(++version) } }) },
      );
    return { tell, plannedWithin };
  }

  /** Sets with their Workloads, among them namesakes of the rows' sets and StatefulSets. */
  const settledSets = ["chat/llama", "translate/nmt", "translate/nmt-1", "translate/llama"].flatMap((key) => {
    const [namespace, name] = key.split("/");
    const one = set(scaled(2, 1), { metadata: { namespace, name, uid: key } });
    return [one, ...workloadsOf(one)];
  });

  async function queuedBy(row: Row) {
    const { tell, plannedWithin } = await start([...settledSets, ...(row.old ? [row.old] : [])]);
    tell(row.new ? "applied" : "deleted", (row.new ?? row.old)!);
    return { early: await plannedWithin(delayMs - 1), due: await plannedWithin(2), late: await plannedWithin(60_000) };
  }

  it("has 26 StatefulSet events to answer for", () => {
    expect(rows).toHaveLength(26);
  });

  it.each(rows)("$name: $enqueue", async (row) => {
    expect(await queuedBy(row)).toEqual({ early: [], due: row.enqueue ? [row.key] : [], late: [] });
  });

  it("would be caught with Kueue's faulty guard, under which it queues just what Kueue does", async () => {
    guard.faulty = true;
    const queued = [];
    for (const row of rows) queued.push((await queuedBy(row)).due.length > 0);
    expect(queued).toEqual(rows.map(({ enqueuedBeforeFix }) => enqueuedBeforeFix));
    expect(queued).not.toEqual(rows.map(({ enqueue }) => enqueue));
  });

  const llm = ["serving/llm"];
  const surging = set(scaled(1, 1));
  const adopted = labelled("managed", "true");
  const released = { spec: { schedulingGates: null } };

  it("does not let later events extend the batch period", async () => {
    const { tell, plannedWithin } = await start([set(), ...workloadsOf(set()), leaders(1)]);
    const runs = [];
    for (let readyReplicas = 0; readyReplicas < 8; readyReplicas++) {
      tell("applied", leaders(1, rolling, { status: { readyReplicas } }));
      runs.push((await plannedWithin(0.3 * delayMs)).length);
    }
    expect(runs).toEqual([0, 0, 0, 1, 0, 0, 0, 1]);
  });

  it("takes a change to the set itself at once", async () => {
    const { tell, plannedWithin } = await start([set(scaled(0))]);
    tell("applied", set(scaled(0), labelled("queue-name", "other")));
    expect(await plannedWithin(1)).toEqual(llm);
  });

  it.each<[string, KubeObject[], "applied" | "deleted", KubeObject, string[]]>([
    ["a rollout ends while a pod waits", [leaders(1, rolling), newPod(0, released)], "applied", leaders(1), llm],
    ["a rollout ends and none waits", [leaders(1, rolling), newPod(0, released, adopted)], "applied", leaders(1), []],
    ["the surge ends", [leaders(2)], "applied", leaders(1), llm],
    ["the StatefulSet of a gated pod goes", [leaders(1), newPod(0, adopted)], "deleted", leaders(1), llm],
    ["that of a gated pod gets its first status", [leaders(1, { status: null }), newPod(0)], "applied", leaders(1), []],
    ["a pod comes", [leaders(1)], "applied", newPod(0), llm],
    ["a Workload goes", [], "deleted", workloadsOf(surging)[0]!, llm],
  ])("when %s", async (_, others, type, object, want) => {
    const { tell, plannedWithin } = await start([surging, ...workloadsOf(surging), ...others]);
    tell(type, object);
    expect((await plannedWithin(delayMs + 1)).slice(0, 1)).toEqual(want);
  });
});
