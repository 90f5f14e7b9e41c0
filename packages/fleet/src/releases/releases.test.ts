import { findDestination } from "@muster/api/fleet";
import type { Explanation, Fleet, Status } from "@muster/api/fleet";
import { expect, it } from "vitest";
import { crashing, merge, object, pod, under, unschedulable } from "../../../readiness/test/build.js";
import { application, appResource, deployedTo, resource, workload } from "../../../readiness/test/releases.js";
import { fleetOfDumps } from "../../test/dumps.js";
import { followDestinations } from "./index.js";

const target = { kind: "app", name: "app" };
const both = [resource("chat"), resource("router")];
const onCpus = { spec: { template: { spec: { containers: [{ name: "main" }] } } } };
const full = unschedulable("0/1 nodes are available: 1 Insufficient nvidia.com/gpu.");
const rollout = object("example.com/v1", "Rollout", "chat");
const gpuPod = merge(workload("chat", crashing)[2]!, under(rollout));

const scenes: [string, object[], object, object[]][] = [
  ["all ready", both, {}, [...workload("chat"), ...workload("router", undefined, onCpus)]],
  ["a crashing router", both, {}, [...workload("chat"), ...workload("router", crashing, onCpus)]],
  ["a wait for GPUs", [resource("chat")], {}, workload("chat", full)],
  ["a wait for GPUs beside a crash", both, {}, [...workload("chat", full), ...workload("router", crashing)]],
  ["an absent member", both, {}, workload("chat")],
  ["out of sync", [resource("chat")], { status: { sync: { status: "OutOfSync" } } }, workload("chat")],
  [
    "its own error",
    [resource("chat")],
    { status: { conditions: [{ type: "ComparisonError" }] } },
    workload("chat", crashing),
  ],
  [
    "an owner of a kind without a rule",
    [
      resource("chat", { group: "example.com", kind: "Rollout" }),
      resource("chat", { group: "example.com", kind: "Monitor" }),
    ],
    {},
    [rollout, gpuPod],
  ],
];

function gist({ state, reason, message, drift, warnings, serving, blocker, rootCauses, children }: Explanation) {
  const causes = rootCauses.map(({ ref, reason, hint }) => [ref.name, reason, hint]);
  const below = children.map(({ ref, state }) => [ref.name, state]);
  const waits = blocker?.waitsForCapacity;
  return { state, reason, message, drift, warnings, serving, blocker: blocker?.ref.name, waits, causes, below };
}

it.each(scenes)(
  "judges alike whether the members are here or in another cluster: %s",
  async (_about, members, patch, objects) => {
    const here = await fleetOfDumps({ hub: [application("app", members, patch), ...objects] });
    const apart = await fleetOfDumps({ hub: [application("app", members, patch, deployedTo("east"))], east: objects });
    const explanation = await apart.explain(target);
    expect(gist(explanation)).toEqual(gist(await here.explain(target)));
    expect(explanation).toMatchObject(await apart.getStatus(target));
    expect(await followDestinations(apart).explain(target)).toEqual(explanation);
  },
);

const remote = application("app", [resource("chat")], deployedTo("east"));

async function collect(statuses: AsyncIterable<Status>) {
  const all = [];
  for await (const status of statuses) all.push(status.state);
  return all;
}

it("looks into a destination that the request did not select", async () => {
  const fleet = await fleetOfDumps({ hub: [remote], east: workload("chat") }, { only: ["hub"] });
  expect(await collect(fleet.waitReady(target))).toEqual(["ready"]);
  expect((await fleet.listStatuses({ kind: "apps", notReady: true })).items).toEqual([]);
});

it("is unknown while the destination is not in the fleet, whatever the hub has of that name", async () => {
  const fleet = await fleetOfDumps({ hub: [remote, ...workload("chat")] });
  expect(await fleet.getStatus(target)).toMatchObject({ state: "unknown", reason: "DestinationNotVisible" });
});

it("is unknown while the destination cannot answer, even with no member to ask for", async () => {
  const fleet = await fleetOfDumps({ hub: [application("app", [], deployedTo("east"))], east: [pod("a")] });
  expect(await fleet.getStatus(target)).toMatchObject({ ready: true });
  const silent = { listStatuses: () => Promise.resolve({ items: [], unsynced: ["east"] }) } as Partial<Fleet> as Fleet;
  const reach = { clusters: () => fleet.listClusters(), fleetOf: () => Promise.resolve(silent) };
  expect(await followDestinations(fleet, reach).getStatus(target)).toMatchObject({ reason: "DestinationNotVisible" });
});

it("follows Applications of Applications across clusters, also in a circle", async () => {
  const fleet = await fleetOfDumps({
    hub: [
      application("root", [appResource("app")]),
      merge(remote, { status: { resources: [resource("chat"), appResource("back")] } }),
    ],
    east: [...workload("chat", crashing), application("back", [appResource("root")], deployedTo("hub"))],
  });
  const cause = { ref: { cluster: "east", name: "chat-1-a" } };
  expect(await fleet.explain({ kind: "app", name: "root" })).toMatchObject({
    state: "failing",
    blocker: cause,
    rootCauses: [cause],
    children: [{ ref: { name: "app" }, children: [{ ref: { cluster: "east", name: "chat" } }] }],
  });
  const { items } = await fleet.listCauses({ kind: "apps", clusters: ["hub"] });
  expect(items).toMatchObject([{ ...cause, blocks: [{ name: "app" }, { name: "root" }] }]);
});

it("sends a watch's marker only after the releases that it covers", async () => {
  const fleet = await fleetOfDumps({ hub: [remote, application("local", [])], east: workload("chat", crashing) });
  const seen = [];
  for await (const event of fleet.watchStatuses({ kind: "applications" })) {
    if (event.type !== "status") break;
    seen.push(`${event.status.ref.name} ${event.status.state}`);
  }
  expect(seen.sort()).toEqual(["app failing", "local ready"]);
});

it("knows a destination by its server however that is spelt, and never by a name beside a server", () => {
  const clusters = [
    { name: "dump", server: "" },
    { name: "east", server: "https://East.example:443/" },
  ];
  expect(findDestination(clusters, { name: "", server: "https://east.example" })).toBe("east");
  expect(findDestination(clusters, { name: "east", server: "https://west.example" })).toBeUndefined();
});
