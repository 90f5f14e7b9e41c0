import type { ClusterInfo, Fleet, GateRequest } from "@muster/api/fleet";
import { expect, it } from "vitest";
import type { Right } from "../access/hub.js";
import { restrict } from "./restrict.js";

const manifestIn = (namespace: string, kind = "Job") => ({
  apiVersion: "batch/v1",
  kind,
  metadata: { name: "a", namespace },
});

/** The selector `canary` takes east alone. A Queue has no namespace. */
function asAlice(...grants: Right[]) {
  const compared: string[] = [];
  const fleet: Partial<Fleet> = {
    listClusters: () => Promise.resolve(["east", "west"].map((name) => ({ name }) as ClusterInfo)),
    compare({ clusters = ["east", "west"], clusterSelector, manifests = [] }) {
      const selected = clusters.filter((cluster) => !clusterSelector || cluster === "east");
      if (manifests.length > 0) compared.push(...selected);
      const { kind = "", metadata: { namespace = "", name = "" } = {} } = manifests[0] ?? {};
      const at = { apiVersion: "", kind, name, namespace: kind === "Queue" ? "" : namespace };
      const item = { outcome: "present", message: "", uid: "", generation: 1, warnings: [] } as const;
      return Promise.resolve({
        unsynced: [],
        items: selected.map((cluster) => ({ ...item, ref: { cluster, ...at } })),
      });
    },
  };
  const may = (right: Right) =>
    Promise.resolve(
      grants.some((grant) => Object.entries(grant).every(([key, value]) => right[key as keyof Right] === value)),
    );
  const alice = restrict(fleet as Fleet, { name: "alice", recheckMs: 5, may });
  return { compared, compare: (request: GateRequest) => alice.compare(request) };
}

const knows: Right = { resource: "clusters" };
const inMl = (resource: Right["resource"]): Right => ({ resource, cluster: "east", namespace: "ml" });
const refused = (text: string) => ({ code: "permission-denied", message: expect.stringContaining(text) });

it("compares no manifest for one who may only see statuses, even all of them", async () => {
  const alice = asAlice(knows, { resource: "statuses" });
  await expect(alice.compare({ manifests: [manifestIn("ml")] })).rejects.toMatchObject(refused("specs.muster.dev"));
  expect(alice.compared).toEqual([]);
  expect((await alice.compare({ objects: [{ labelSelector: "a=b" }] })).items).toHaveLength(2);
});

it("refuses a selected cluster that is closed to the caller, where a list would leave it out", async () => {
  const alice = asAlice(knows, inMl("statuses"), inMl("specs"));
  const manifests = [manifestIn("ml")];
  await expect(alice.compare({ manifests })).rejects.toMatchObject(refused('namespace "ml" of cluster west'));
  expect((await alice.compare({ manifests, clusterSelector: "canary" })).items).toMatchObject([
    { ref: { cluster: "east" } },
  ]);
  expect(alice.compared).toEqual(["east"]);
});

it.each([
  { manifests: [manifestIn("ml"), manifestIn("other")] },
  { manifests: [manifestIn("ml", "Queue")] },
  { objects: [{ kind: "job", name: "a" }] },
])("refuses what reaches outside the caller's namespace: %j", async (request) => {
  const alice = asAlice(knows, inMl("statuses"), inMl("specs"));
  await expect(alice.compare({ ...request, clusters: ["east"] })).rejects.toMatchObject(refused("may not see"));
});
