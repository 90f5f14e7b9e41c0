import { FleetError } from "@muster/api";
import type {
  Change,
  ClusterInfo,
  Fault,
  Fleet,
  GpuPool,
  Ref,
  Rollout,
  Status,
  StatusTree,
  WatchEvent,
} from "@muster/api";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chat, collect, readerOf, statusOf, streamOf, thenSilence } from "../../test/fleet.js";
import type { Right } from "../access/hub.js";
import { restrict } from "./restrict.js";

// Whatever alice may not see has this word in it.
const secret = /secret/i;

const at = (cluster: string, namespace: string, name = "chat"): Ref => ({ ...statusOf(name).ref, cluster, namespace });
const mine = at("east", "ml");
const myPod = at("east", "ml", "worker");
const driver = at("east", "secret-ops", "secret-driver");
const node = at("east", "", "secret-node");
const neighbour = at("east", "secret-team");
const abroad = at("secret-west", "ml");

const fault = (ref: Ref, message = `${ref.name} is broken`): Fault => ({
  ref,
  message,
  reason: secret.test(ref.name) ? "SecretReason" : "Broken",
  state: "failing",
  waitsForCapacity: true,
  hint: `kubectl -n ${ref.namespace} logs ${ref.name}`,
  count: 1,
  alike: [],
});
const blocked = statusOf("", { ref: mine, blocker: fault(driver) });
const tree = (ref: Ref, fields: Partial<StatusTree> = {}): StatusTree => ({
  ...statusOf("", { ref, message: `${ref.name} is broken` }),
  ...{ count: 1, repeated: false, children: [], ...fields },
});
const change = (ref: Ref, subject: Ref, held = ""): Change => ({
  ...{ action: "create", controller: "mnnvl", summary: "wanted", managed: false, diff: `+ name: ${ref.name}` },
  ...{ ref, subject, held },
});
const cluster = (name: string): ClusterInfo => ({
  name,
  state: "degraded",
  message: "cannot list in secret-ops",
  kinds: [{ group: "", kind: "Pod", state: "forbidden", message: "secret-ops", objects: 12 }],
  labels: {},
  server: "https://secret.test",
  missingPermissions: ["secret"],
  takenAt: "",
  lastContact: "",
});

const named = (namespace: string, name: string) => [namespace, name].map((text) => ({ text, namespace }));

const statuses = [blocked, ...[neighbour, node, abroad].map((ref) => statusOf("", { ref }))];
const unsynced = ["east", "secret-west"];
const sent = (status: Status): WatchEvent => ({ type: "status", status });

/** It heeds no filter, so only the checks on its answers stand between it and the caller. */
const careless: Fleet = {
  listClusters: () => Promise.resolve(unsynced.map(cluster)),
  listStatuses: () => Promise.resolve({ items: statuses, unsynced }),
  getStatus: () => Promise.resolve(blocked),
  getHistory: () => Promise.resolve({ ...blocked, transitions: [{ at: "", status: blocked }] }),
  listTransitions: () =>
    Promise.resolve({
      items: statuses.map((status) => ({ at: "", status })),
      unsynced,
      starts: unsynced.map((cluster) => ({ cluster, at: "" })),
    }),
  waitReady: () => streamOf(blocked),
  watchStatuses: () =>
    thenSilence<WatchEvent>(...statuses.map(sent), { type: "removed", ref: driver }, { type: "synced", unsynced }),
  listCauses: () =>
    Promise.resolve({
      unsynced,
      items: [
        { ...fault(driver), blocks: [neighbour, mine] },
        { ...fault(myPod), blocks: [mine, neighbour], count: 2, alike: [driver] },
        { ...fault(node), blocks: [mine] },
        { ...fault(abroad), blocks: [abroad] },
      ],
    }),
  explain: () =>
    Promise.resolve({
      ...blocked,
      warnings: ["its own", "a secret warning", "secret-driver restarts", "no ConfigMap secret-queue/settings"],
      mentions: named("secret-queue", "settings"),
      workloads: [mine, neighbour].map((ref) => ({ ref, pods: 1, gpus: 8 })),
      rollouts: [driver, mine, myPod].map(
        (ref) =>
          ({
            ref,
            owner: ref === myPod ? at("east", "", "all") : ref,
            undo: ref === mine ? "undo" : "a secret way",
          }) as Rollout,
      ),
      rootCauses: [driver, myPod, node].map((ref) => ({
        ...fault(ref),
        alsoBlocks: [neighbour, at("east", "ml", "b")],
      })),
      children: [
        tree(myPod, {
          message: "waits: secret-node is broken",
          children: [tree(driver, { warnings: ["a secret warning"], children: [tree(node)] }), tree(node)],
        }),
      ],
    }),
  listGpus: () =>
    Promise.resolve({ unsynced, items: unsynced.map((cluster) => ({ cluster, product: "secret" }) as GpuPool) }),
  preflight: () =>
    Promise.resolve({
      unsynced,
      items: [mine, neighbour, abroad].map((ref) => ({
        ref,
        fits: "later",
        reasons: ["held by Deployment/secret-model in secret-team"],
        mentions: named("secret-team", "secret-model"),
      })),
    }),
  compare: () =>
    Promise.resolve({
      unsynced,
      items: [mine, abroad].map((ref) => ({
        ref,
        outcome: "present",
        message: "",
        uid: "",
        generation: 1,
        warnings: [],
      })),
    }),
  plan: () =>
    Promise.resolve({
      unsynced,
      changes: [
        { ...change(myPod, mine, "Pod secret-ops/x comes first"), mentions: named("secret-ops", "x") },
        change(driver, mine),
        change(myPod, node),
      ],
      notes: [mine, neighbour].map((ref) => ({ ref, controller: "mnnvl", reason: "No", message: "no Pod ml/a" })),
    }),
};

const inMl: Right[] = [
  { resource: "clusters", cluster: "east" },
  { resource: "statuses", cluster: "east", namespace: "ml" },
];

/** As RBAC has it: a grant covers whatever it leaves unnamed. */
function asAlice(fleet: Partial<Fleet> = {}, grants: () => Right[] = () => inMl) {
  const may = vi.fn(async (right: Right) =>
    (await Promise.resolve(grants())).some((grant) =>
      Object.entries(grant).every(([key, value]) => right[key as keyof Right] === value),
    ),
  );
  return Object.assign(restrict({ ...careless, ...fleet }, { name: "alice", recheckMs: 5, may }), { may });
}

const jobIn = (namespace: string) => ({ apiVersion: "batch/v1", kind: "Job", metadata: { name: "a", namespace } });

const questions: Record<keyof Fleet, (fleet: Fleet) => Promise<unknown>> = {
  listClusters: (fleet) => fleet.listClusters(),
  listStatuses: (fleet) => fleet.listStatuses({}),
  listCauses: (fleet) => fleet.listCauses({}),
  getStatus: (fleet) => fleet.getStatus(chat),
  explain: (fleet) => fleet.explain(chat),
  getHistory: (fleet) => fleet.getHistory(chat),
  listTransitions: (fleet) => fleet.listTransitions({}),
  plan: (fleet) => fleet.plan({}),
  listGpus: (fleet) => fleet.listGpus({}),
  preflight: (fleet) => fleet.preflight({ manifests: [jobIn("ml")] }),
  compare: (fleet) => fleet.compare({ objects: [{ ...chat, namespace: "ml" }] }),
  waitReady: (fleet) => collect(fleet.waitReady(chat)),
  async watchStatuses(fleet) {
    const events = [];
    for await (const event of fleet.watchStatuses({})) if (events.push(event) && event.type === "synced") break;
    return events;
  },
};

describe.each(Object.entries(questions))("%s", (method, ask) => {
  it("tells nothing of what is hidden", async () => {
    expect(JSON.stringify(await ask(careless))).toMatch(secret);
    const answer = JSON.stringify(await ask(asAlice()));
    expect(answer).toContain("east");
    expect(answer).not.toMatch(secret);
  });

  it("tells all to whoever may see everything", async () => {
    const admin = asAlice({}, () => [{ resource: "clusters" }, { resource: "statuses" }]);
    expect(await ask(admin)).toEqual(await ask(careless));
  });

  it.each(["not-found", "ambiguous", "unavailable", "internal"] as const)("rewords a %s error", async (code) => {
    const error = new FleetError(code, "did you mean secret?");
    const failing = method.startsWith("wa")
      ? () => ({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(error) }) })
      : () => Promise.reject(error);
    await expect(ask(asAlice({ [method]: failing }))).rejects.toMatchObject({
      code,
      message: expect.not.stringMatching(secret),
    });
  });

  it("fails if there is no telling", async () => {
    const alice = asAlice({}, () => {
      throw new FleetError("unavailable", "no hub");
    });
    await expect(ask(alice)).rejects.toThrow("no hub");
  });
});

const standIn = { ref: { cluster: "east", name: "(hidden)" }, reason: "Hidden" };

it("keeps the caller's part of an explanation, with one stand-in for the rest", async () => {
  const others = [{ name: "b" }];
  expect(await asAlice().explain(chat)).toMatchObject({
    message: blocked.message,
    blocker: { ...standIn, waitsForCapacity: true },
    warnings: ["its own", "no ConfigMap (hidden)"],
    rollouts: [{ ref: mine, undo: "undo" }, { ref: myPod }],
    rootCauses: [
      { ...standIn, alsoBlocks: others },
      { ...fault(myPod), alsoBlocks: others },
    ],
    children: [{ ref: myPod, children: [{ ...standIn, children: [] }] }],
  });
});

it("withholds the message of an unknown object, which may be that of any child", async () => {
  const getStatus = () => Promise.resolve({ ...blocked, state: "unknown" as const, message: "a secret child's" });
  expect(JSON.stringify(await asAlice({ getStatus }).getStatus(chat))).not.toMatch(secret);
});

describe("a text", () => {
  const seenBy = (fields: Partial<Status>, grants = inMl) =>
    asAlice(
      {
        getStatus: () => Promise.resolve(statusOf("", { ref: mine, ...fields })),
        listStatuses: () => Promise.resolve({ items: [blocked], unsynced: [] }),
      },
      () => grants,
    ).getStatus(chat);

  it.each(["Unschedulable: 0/3 nodes are available", "Model meta-llama/llama-3 not found"])(
    "stays whole if it only looks like a name: %s",
    async (message) =>
      expect(await seenBy({ message, warnings: [message] })).toMatchObject({ message, warnings: [message] }),
  );

  it("loses what it mentions of hidden namespaces, and no other word", async () => {
    const mentions = [...named("ops", "gpu"), ...named("ml2", "b"), { text: "it ran out of memory", namespace: "ops" }];
    const message = "gpu-7 has ops/gpu. It says: it ran out of memory; see ml2/b";
    const status = await seenBy({ message, mentions, warnings: ["it ran out of memory", "mine"] }, [
      ...inMl,
      { resource: "statuses", namespace: "ml2" },
    ]);
    expect(status).toMatchObject({ message: "gpu-7 has (hidden). It says: (hidden); see ml2/b", warnings: ["mine"] });
    expect(status).not.toHaveProperty("mentions");
  });

  it("hides a holder and its namespace as one", async () => {
    const message = "held by Job/train in namespace ops (8), Deployment/chat (4)";
    expect((await seenBy({ message, mentions: named("ops", "train") })).message).toBe(
      "held by Job/(hidden) (8), Deployment/chat (4)",
    );
  });

  it.each(["ClusterUnreachable", "Disconnected", "WorkerLost"])(
    "tells nothing of the connection: %s",
    async (reason) => {
      const lost = { reason, message: "the proxy at secret:3128 refused" };
      const fields = { ...lost, state: "unknown" as const, blocker: { ...lost, ref: mine, waitsForCapacity: false } };
      expect(JSON.stringify(await seenBy(fields))).not.toMatch(secret);
      expect(await seenBy(fields, [inMl[0], { resource: "statuses", cluster: "east" }])).toMatchObject(fields);
    },
  );

  it("never has the server's address, even if nothing marks it", async () => {
    const status = await seenBy({ message: "https://secret.test answered 500", warnings: ["no host secret.test"] });
    expect(status).toMatchObject({ message: "(hidden) answered 500", warnings: ["no host (hidden)"] });
  });
});

it("merges hidden causes, and keeps the caller's causes, changes and notes", async () => {
  expect((await asAlice().listCauses({})).items).toMatchObject([
    { ...standIn, blocks: [mine] },
    { ...fault(myPod), blocks: [mine] },
  ]);
  expect(await asAlice().plan({})).toMatchObject({
    changes: [change(myPod, mine, "Pod (hidden) comes first")],
    notes: [{ ref: mine, message: "no Pod ml/a" }],
    unsynced: ["east"],
  });
});

describe("requests", () => {
  it("go only to the caller's clusters, and to none if there are none", async () => {
    const listStatuses = vi.fn(() => Promise.resolve({ items: [], unsynced: [] }));
    await asAlice({ listStatuses }).listStatuses({ kind: "pods" });
    const nobody = asAlice({ listStatuses }, () => [{ resource: "statuses" }]);
    await expect(nobody.listStatuses({})).rejects.toMatchObject({ code: "permission-denied" });
    await expect(asAlice({ listStatuses }).listStatuses({ namespace: "x" })).rejects.toMatchObject({
      code: "permission-denied",
    });
    expect(listStatuses.mock.calls).toEqual([[{ kind: "pods", clusters: ["east"] }, undefined]]);
  });

  it("fail alike for what is hidden and what is not there", async () => {
    const failure = (answer: Promise<unknown>) =>
      answer.catch((error: unknown) => `${(error as FleetError).code} ${error}`);
    const alice = (...items: Status[]) => asAlice({ listStatuses: () => Promise.resolve({ items, unsynced: [] }) });
    expect(await failure(alice(...statuses.slice(1)).explain(chat))).toBe(await failure(alice().explain(chat)));
    for (const name of ["secret-west", "nowhere"]) {
      expect(await failure(alice().plan({ clusters: [name] }))).toBe(
        `not-found FleetError: no cluster "${name}" among those that alice may see: east`,
      );
    }
  });

  it("never call an object absent while one of the caller's clusters is out of sync", async () => {
    const alice = asAlice({ listStatuses: () => Promise.resolve({ items: [], unsynced }) });
    await expect(alice.getStatus(chat)).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringMatching(/: east$/),
    });
  });

  it("are ambiguous only among visible objects", async () => {
    const items = [...statuses, statusOf("", { ref: at("east", "ml2") })];
    const alice = asAlice({ listStatuses: () => Promise.resolve({ items, unsynced }) }, () => [
      ...inMl,
      { resource: "statuses", namespace: "ml2" },
    ]);
    await expect(alice.getStatus(chat)).rejects.toThrow(/in 2 places.*\n.*namespace ml\n.*namespace ml2$/);
  });

  it("may wait for an object that Muster has not seen yet, unless it turns out to be cluster-scoped", async () => {
    const wait = (status: Status) => {
      const listStatuses = () => Promise.resolve({ items: [], unsynced: [] });
      return collect(
        asAlice({ listStatuses, waitReady: () => streamOf(status) }).waitReady({ ...chat, namespace: "ml" }),
      );
    };
    expect(await wait(blocked)).toMatchObject([{ ref: mine }]);
    await expect(wait(statusOf("", { ref: node }))).rejects.toMatchObject({ code: "not-found" });
  });

  it("cost a question for each place, and not for each object", async () => {
    const items = Array.from({ length: 1000 }, (_, index) => statusOf(String(index), { ref: myPod }));
    const alice = asAlice({ listStatuses: () => Promise.resolve({ items, unsynced }) });
    expect((await alice.listStatuses({})).items).toHaveLength(1000);
    expect(alice.may.mock.calls.length).toBeLessThan(10);
  });
});

describe("an open stream", () => {
  const ended = () => {
    const controller = new AbortController();
    onTestFinished(() => controller.abort());
    return controller;
  };
  async function* until<T>(signal: AbortSignal | undefined, ...items: T[]) {
    yield* items;
    await vi.waitUntil(() => signal!.aborted, { interval: 2, timeout: 20_000 });
    throw FleetError.from(signal!.reason);
  }
  const live: Partial<Fleet> = {
    watchStatuses: (_filter, options) =>
      until<WatchEvent>(options?.signal, ...statuses.map(sent), { type: "synced", unsynced: [] }),
    waitReady: (_target, options) => until(options?.signal, blocked),
  };

  it("gains and loses objects with the caller's rights", async () => {
    let grants = inMl;
    const read = readerOf(asAlice(live, () => grants).watchStatuses({}, ended()));
    expect(await read(2)).toMatchObject([{ status: { ref: mine } }, { type: "synced" }]);
    grants = [inMl[0], { resource: "statuses", namespace: neighbour.namespace }];
    expect(await read(3)).toMatchObject([
      { status: { ref: neighbour } },
      { type: "removed", ref: mine },
      { type: "synced" },
    ]);
    grants = [];
    await expect(read(1)).rejects.toMatchObject({ code: "permission-denied" });
  });

  it("takes in a cluster that joins", async () => {
    const clusters = [cluster("east")];
    const watchStatuses = vi.fn(live.watchStatuses);
    const alice = asAlice({ watchStatuses, listClusters: () => Promise.resolve([...clusters]) }, () => [
      { resource: "clusters" },
    ]);
    const read = readerOf(alice.watchStatuses({}, ended()));
    await read(1);
    clusters.push(cluster("north"));
    await read(1);
    expect(watchStatuses.mock.lastCall![0]).toEqual({ clusters: ["east", "north"] });
  });

  it("fails when the rights can no longer be checked, also for one who saw everything", async () => {
    const alice = asAlice(live, () => [{ resource: "clusters" }, { resource: "statuses" }]);
    const read = readerOf(alice.waitReady(chat, ended()));
    await read(1);
    alice.may.mockRejectedValue(new FleetError("unauthenticated", "expired"));
    await expect(read(1)).rejects.toMatchObject({ code: "unauthenticated" });
  });

  it("stops checking when it is aborted, even if nobody reads it", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const controller = ended();
    await readerOf(asAlice().watchStatuses({}, controller))(1);
    expect(vi.getTimerCount()).toBe(1);
    controller.abort();
    expect(vi.getTimerCount()).toBe(0);
  });
});

it("judges no manifests of which one is for a hidden namespace, since it would show in the others' answers", async () => {
  const preflight = vi.fn<Fleet["preflight"]>();
  const asked = asAlice({ preflight }).preflight({ manifests: [jobIn("other"), jobIn("ml")] });
  await expect(asked).rejects.toMatchObject({ code: "permission-denied" });
  expect(preflight).not.toHaveBeenCalled();
});

it("gives the history of a deleted object only to those who could have seen it", async () => {
  const deletedAt = (ref: Ref) =>
    asAlice({
      listStatuses: () => Promise.resolve({ items: [], unsynced: [] }),
      listTransitions: () =>
        Promise.resolve({ items: [{ at: "", status: { ...blocked, ref } }], unsynced, starts: [] }),
      getHistory: () => Promise.resolve({ ...blocked, ref, transitions: [], deletedAt: "noon" }),
    }).getHistory(chat);
  expect(await deletedAt(mine)).toMatchObject({ deletedAt: "noon" });
  await expect(deletedAt(neighbour)).rejects.toThrow('no dgd "chat" that you may see');
});
