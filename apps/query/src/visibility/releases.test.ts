import type { Fleet } from "@muster/api";
import { expect, it } from "vitest";
import { followDestinations } from "../../../../packages/fleet/src/releases/index.js";
import { fleetOfDumps } from "../../../../packages/fleet/test/dumps.js";
import { crashing } from "../../../../packages/readiness/test/build.js";
import {
  application,
  appResource,
  deployedTo,
  resource,
  workload,
} from "../../../../packages/readiness/test/releases.js";
import { collect } from "../../test/fleet.js";
import type { Right } from "../access/hub.js";
import { restrict } from "./restrict.js";

const inArgocd: Right[] = [
  { resource: "clusters", cluster: "hub" },
  { resource: "statuses", cluster: "hub", namespace: "argocd" },
];
const wholeHub: Right[] = [...inArgocd, { resource: "statuses", cluster: "hub" }];
const knowsEast: Right = { resource: "clusters", cluster: "secret-east" };
const inServing: Right = { resource: "statuses", namespace: "serving" };

/** `root` holds `app`, which holds one Deployment. */
async function seenWith(grants: Right[], destination: string, podPatch?: object) {
  const members = workload("secret-model", podPatch);
  const apps = [
    application("root", [appResource("app")]),
    application("app", [resource("secret-model")], deployedTo(destination)),
  ];
  const fleet = await fleetOfDumps({ hub: [...apps, ...members], "secret-east": members });
  const may = (right: Right) =>
    Promise.resolve(
      grants.some((grant) => Object.entries(grant).every(([key, value]) => right[key as keyof Right] === value)),
    );
  return followDestinations(restrict(fleet, { name: "alice", recheckMs: 60_000, may }));
}

async function allAnswers(fleet: Fleet, name: string) {
  const target = { cluster: "hub", kind: "app", namespace: "argocd", name };
  const filter = { clusters: ["hub"], kind: "app", name, notReady: true };
  return Promise.all([
    fleet.getStatus(target),
    fleet.explain(target),
    fleet.listStatuses(filter),
    fleet.listCauses(filter),
    collect(fleet.watchStatuses(filter), 2),
    collect(fleet.waitReady(target), 1),
  ]);
}

it.each([
  ["another namespace", inArgocd, "in-cluster"],
  ["a hidden cluster", wholeHub, "secret-east"],
  ["a hidden namespace of a known cluster", [...wholeHub, knowsEast], "secret-east"],
])("tells nothing of members in %s, not even how they are", async (_about, grants, destination) => {
  for (const name of ["app", "root"]) {
    const broken = await allAnswers(await seenWith(grants, destination, crashing), name);
    expect(broken[0]).toMatchObject({ state: "unknown", reason: "Hidden" });
    expect(JSON.stringify(broken)).not.toMatch(/secret|"serving"/);
    expect(await allAnswers(await seenWith(grants, destination), name)).toEqual(broken);
  }
});

it("answers alike for a hidden destination and one that is not there", async () => {
  const hidden = await allAnswers(await seenWith(wholeHub, "secret-east"), "app");
  expect(await allAnswers(await seenWith(wholeHub, "nowhere"), "app")).toEqual(hidden);
});

it.each([
  ["in-cluster", "hub"],
  ["secret-east", "secret-east"],
])("gives the verdict to a caller who may see the members' namespace: %s", async (destination, cluster) => {
  const grants = [...inArgocd, knowsEast, inServing];
  const [status, explanation] = await allAnswers(await seenWith(grants, destination, crashing), "root");
  expect(status).toMatchObject({ state: "failing", serving: { ready: 0, desired: 1 } });
  expect(explanation.rootCauses).toMatchObject([{ ref: { cluster, name: "secret-model-1-a" } }]);
  const healthy = await seenWith(grants, destination);
  expect(await collect(healthy.waitReady({ kind: "app", name: "root" }))).toMatchObject([{ ready: true }]);
});
