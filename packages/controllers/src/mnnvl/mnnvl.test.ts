import { computeDomainsFor, domainFinalizer } from "@muster/mnnvl";
import { createSnapshot, createView } from "@muster/predicates";
import type { Kind, KubeObject, LiveRead } from "@muster/predicates";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { anyShape, clique, cliqueSet, enabled, group } from "../../../mnnvl/test/build.js";
import type { Shape } from "../../../mnnvl/test/build.js";
import { ago, merge, now, object, pod, under } from "../../../readiness/test/build.js";
import { actions, carryOut, planFor, settle, setUp } from "../../test/simulate.js";
import { domainFields, setFields } from "./fields.js";
import { unconfirmed } from "./holds.js";
import { mnnvl } from "./index.js";

const driverFinalizer = "resource.nvidia.com/computeDomain";
const deleted = { metadata: { deletionTimestamp: ago(5) } };
const groveOff = { settings: { mnnvl: { groveMnnvlOff: true } } };

function set(shape: Shape = {}, ...patches: object[]) {
  const manifest = cliqueSet({ annotations: group("a"), ...shape });
  return object(manifest.apiVersion, manifest.kind, manifest.metadata.name, manifest, ...patches);
}

function domain(name: string, ...patches: object[]) {
  const fields = {
    metadata: { finalizers: [domainFinalizer] },
    spec: { channel: { resourceClaimTemplate: { name } } },
  };
  return object("resource.nvidia.com/v1beta1", "ComputeDomain", name, fields, ...patches);
}

const own = (name: string, ...patches: object[]) => domain(name, under(set()), ...patches);
const plan = (...objects: KubeObject[]) => planFor(mnnvl, objects);
const holds = (objects: KubeObject[], world = {}) => planFor(mnnvl, objects, world).changes.map(({ held }) => held);
const domainsIn = (objects: KubeObject[]) => objects.filter(({ kind }) => kind === "ComputeDomain");
const names = (objects: { metadata: { name: string } }[]) => objects.map(({ metadata }) => metadata.name).sort();
const covering = (kind: string, coverage: object) => ({
  coverage: (of: Kind) => (of.kind === kind ? (coverage as never) : undefined),
});
const forbidden = (kind: string) => covering(kind, { state: "forbidden", message: "no right" });

it("creates and deletes with Grove's finalizer and Events", () => {
  expect(plan(set(), own("s-1-a")).changes).toMatchObject([
    {
      write: { type: "delete", uid: "ComputeDomain-s-1-a", releasing: domainFinalizer },
      held: undefined,
      event: { reason: "ComputeDomainDeleteSuccessful", message: "Deleted ComputeDomain s-1-a" },
    },
    {
      write: { type: "create", object: computeDomainsFor(set())[0] },
      event: { reason: "ComputeDomainCreateSuccessful", message: "ComputeDomain serving/s-0-a created successfully" },
    },
  ]);
});

it("follows the setting for groups", () => {
  const objects = [set({ cliques: [clique("x", group("b"))] })];
  expect(names(domainsIn(settle(mnnvl, objects)))).toEqual(["s-0-b"]);
  expect(names(domainsIn(settle(mnnvl, objects, { settings: { mnnvl: { groups: "union" } } })))).toEqual([
    "s-0-a",
    "s-0-b",
  ]);
});

it("releases a required domain that was deleted, waits for the driver, and makes it again", () => {
  const lost = own("s-0-a", deleted, { metadata: { finalizers: [driverFinalizer, domainFinalizer] } });
  expect(domainsIn(settle(mnnvl, [set(), lost]))).toMatchObject([
    { metadata: { uid: lost.metadata.uid, finalizers: [driverFinalizer] } },
  ]);
  expect(domainsIn(settle(mnnvl, [set(), own("s-0-a", deleted)]))).toMatchObject([
    { metadata: { name: "s-0-a", uid: expect.stringMatching(/^created/) } },
  ]);
});

it("reports a name that another set has taken, and carries out the rest", () => {
  const other = set({ name: "s-0", replicas: 2, annotations: group("b") });
  const first = settle(mnnvl, [other]);
  const result = plan(...first, set({ replicas: 2, annotations: group("1-b") }));
  expect(actions(result)).toEqual(["create ComputeDomain/s-1-1-b"]);
  expect(result.notes).toMatchObject([
    { reason: "NameTaken", message: expect.stringMatching(/s-0-1-b.*PodCliqueSet\/s-0/) },
  ]);
});

it("plans nothing for an invalid set, until it is deleted", () => {
  const invalid = { cliques: [clique("x", group("Bad"))] };
  expect(plan(set(invalid), own("s-1-a"))).toMatchObject({ changes: [], notes: [{ reason: "InvalidSet" }] });
  expect(domainsIn(settle(mnnvl, [set(invalid, deleted), own("s-1-a")]))).toEqual([]);
});

it("points out an annotation that has no effect", () => {
  expect(plan(set({ annotations: { "grove.io/auto-mnnvl": "true" } }))).toMatchObject({
    changes: [],
    notes: [{ reason: "IgnoredAnnotation" }],
  });
});

it("says so when the cluster has no ComputeDomains, if the set needs any", () => {
  const world = covering("ComputeDomain", { state: "unserved" });
  expect(planFor(mnnvl, [set()], world)).toMatchObject({ changes: [], notes: [{ reason: "KindNotServed" }] });
  expect(planFor(mnnvl, [set({ annotations: {} })], world)).toEqual({ changes: [], notes: [] });
});

it.each(["ComputeDomain", "PodCliqueSet"])("changes nothing while it cannot see %ss", (kind) => {
  const { changes, notes } = planFor(mnnvl, [set(), own("s-1-a", deleted)], forbidden(kind));
  expect(changes).toEqual([]);
  expect(notes).toContainEqual(expect.objectContaining({ reason: "CannotSee" }));
});

describe("a set with both annotations", () => {
  const shape = { annotations: enabled, cliques: [clique("x"), clique("y", group("b"))] };
  const objects = [set(shape), own("s-1")];

  it("has its changes shown and held", () => {
    expect(holds(objects)).toEqual(Array(3).fill(expect.stringContaining("mnnvl.groveMnnvlOff")));
    expect(plan(...objects).notes).toMatchObject([{ reason: "MixedAnnotations" }]);
  });

  it("has them made where Grove's support is off", () => {
    expect(names(domainsIn(settle(mnnvl, objects, groveOff)))).toEqual(["s-0", "s-0-b"]);
  });

  it("loses its domains when it is deleted", () => {
    expect(domainsIn(settle(mnnvl, [set(shape, deleted), own("s-0")]))).toEqual([]);
  });
});

describe("a surplus domain", () => {
  const withoutGpus = { cliques: [clique("x", {}, 0)] };
  const labelled = (labels: object) => ({ metadata: { labels } });
  const user = (...patches: object[]) =>
    pod(
      "worker",
      labelled({ "app.kubernetes.io/part-of": "s", "grove.io/podcliqueset-replica-index": "0" }),
      { spec: { resourceClaims: [{ name: "mnnvl-claim", resourceClaimTemplateName: "s-0-a" }] } },
      ...patches,
    );

  it.each([
    ["runs", {}],
    ["is pending", { status: { phase: "Pending" } }],
    ["is draining", deleted],
  ])("is held while a pod of a remaining replica %s", (_, patch) => {
    expect(holds([set(withoutGpus), own("s-0-a"), own("s-0-b"), user(patch)])).toEqual([
      "Pod/worker still uses it",
      undefined,
    ]);
  });

  it.each([
    ["has failed", { status: { phase: "Failed" } }],
    ["is of a dropped replica", labelled({ "grove.io/podcliqueset-replica-index": "1" })],
    ["is of another set", labelled({ "app.kubernetes.io/part-of": "t" })],
    ["is in another namespace", { metadata: { namespace: "other" } }],
  ])("is not held for a pod that %s", (_, patch) => {
    expect(holds([set(withoutGpus), own("s-0-a"), user(patch)])).toEqual([undefined]);
  });

  it("is not held once no replica remains", () => {
    expect(holds([set({ replicas: 0 }), own("s-0-a"), user()], forbidden("Pod"))).toEqual([undefined]);
    expect(holds([set({}, deleted), own("s-0-a"), user()])).toEqual([undefined]);
  });

  it("is held while pods cannot be seen, which does not hold up creation", () => {
    expect(holds([set(), own("s-1-a")], forbidden("Pod"))).toEqual([expect.stringContaining("cannot see"), undefined]);
  });

  it("is kept when the set is deleted with --cascade=orphan", () => {
    expect(holds([set({}, deleted, { metadata: { finalizers: ["orphan"] } }), own("s-0-a")])).toEqual([
      expect.stringContaining("orphan"),
    ]);
  });

  describe("when the cached set may be behind", () => {
    function confirm(answer: LiveRead, ...surplus: KubeObject[]) {
      let asOf: string | undefined;
      const view = createView(
        { live: (...[, , key]: [Kind, object, string]) => ((asOf = key), answer) } as never,
        setFields.project(set()),
      );
      return { held: unconfirmed(surplus.map(domainFields.project), setFields.project(set()), view), asOf };
    }

    it.each<[LiveRead, string | undefined]>([
      [{ state: "found", object: set() }, undefined],
      [{ state: "found", object: set({ replicas: 2 }, { metadata: { generation: 2 } }) }, "the set has just changed"],
      [{ state: "pending" }, "until the set has been read again"],
      [{ state: "failed", message: "timeout" }, "the set could not be read again: timeout"],
    ])("waits for the API server to confirm the set (%#)", (answer, held) => {
      expect(confirm(answer, own("s-1-a")).held).toBe(held);
    });

    it("asks again for a newer surplus, and not at all without one", () => {
      const [older, newer] = [own("s-1-a"), own("s-2-a", { metadata: { creationTimestamp: ago(1) } })];
      const asOf = (...surplus: KubeObject[]) => confirm({ state: "pending" }, ...surplus).asOf;
      expect(asOf(older, newer)).not.toBe(asOf(older));
      expect(asOf(older, newer)).toBe(asOf(newer));
      expect(asOf()).toBeUndefined();
    });
  });
});

describe("a domain whose set is gone", () => {
  const successor = set({}, { metadata: { uid: "successor" } });

  it("is left to the garbage collector", () => {
    expect(plan(own("s-0-a"))).toEqual({ changes: [], notes: [] });
    expect(plan(successor, own("s-0-a"))).toMatchObject({ changes: [], notes: [{ reason: "EarlierDomainRemains" }] });
  });

  it("is released once it is terminating, and a new set of the same name gets its own", () => {
    expect(settle(mnnvl, [own("s-0-a", deleted)])).toEqual([]);
    expect(domainsIn(settle(mnnvl, [successor, own("s-0-a", deleted)]))).toMatchObject([
      { metadata: { ownerReferences: [{ uid: "successor" }] } },
    ]);
  });

  it.each([
    ["nobody", {}],
    ["another group's PodCliqueSet", under(object("example.com/v1", "PodCliqueSet", "s"))],
  ])("is only reported if %s controls it", (_, owner) => {
    expect(plan(domain("s-0-a", deleted, owner))).toMatchObject({
      changes: [],
      notes: [{ reason: "FinalizerStranded" }],
    });
  });
});

it("is not woken by the driver's reports, or by the set's status", () => {
  const objects = [set(), own("s-0-a")];
  const { affectedBy } = createSnapshot(objects, { now }).evaluate(setUp(mnnvl).planners[0].rule, objects[0]);
  for (const each of objects)
    expect(affectedBy(each, merge(each, { status: { status: "Ready", replicas: 1 } }))).toBe(false);
  expect(affectedBy(objects[1], undefined)).toBe(true);
});

describe("in any cluster", () => {
  const owners = [
    set(),
    set({ name: "s-0" }),
    set({}, { metadata: { uid: "earlier" } }),
    object("batch/v1", "Job", "s"),
  ];
  const anySet = (name: string) =>
    fc.tuple(anyShape, fc.constantFrom({}, {}, {}, deleted)).map(([shape, patch]) => set({ ...shape, name }, patch));
  const anyDomain = fc
    .tuple(
      fc.constantFrom("s-0", "s-1", "s-2", "s-0-b", "s-1-b", "s-0-1", "s-0-1-b", "s-0-0", "s-0-0-b", "other"),
      fc.constantFrom({}, under(owners[0]), ...owners.map(under)),
      fc.constantFrom({}, {}, deleted),
      fc.subarray([domainFinalizer, driverFinalizer], { minLength: 1 }),
    )
    .map(([name, owner, state, finalizers]) => domain(name, owner, state, { metadata: { finalizers } }));
  const anyCluster = fc.record({
    sets: fc.tuple(anySet("s"), anySet("s-0")),
    domains: fc.uniqueArray(anyDomain, { selector: ({ metadata }) => metadata.name }),
    groups: fc.constantFrom("nearest" as const, "union" as const),
  });
  const worldOf = (groups: string) => ({ settings: { mnnvl: { groups, groveMnnvlOff: true } } });
  const ownerOf = ({ metadata }: KubeObject) => (metadata.ownerReferences as { uid: string }[] | undefined)?.[0].uid;
  const runs = { seed: 4, numRuns: 200 };

  it("applying the plan leaves an empty one, no name missing and no surplus", () => {
    fc.assert(
      fc.property(anyCluster, ({ sets, domains, groups }) => {
        const after = settle(mnnvl, [...sets, ...domains], worldOf(groups));
        expect(planFor(mnnvl, after, worldOf(groups)).changes).toEqual([]);
        for (const each of sets) {
          const required = names(computeDomainsFor(each, { groups }));
          const living = domainsIn(after).filter(
            (one) => ownerOf(one) === each.metadata.uid && !one.metadata.deletionTimestamp,
          );
          expect(names(domainsIn(after))).toEqual(expect.arrayContaining(required));
          expect(required).toEqual(expect.arrayContaining(names(living)));
        }
      }),
      runs,
    );
  });

  it("no plan deletes what its set does not own or still requires, or touches a stranger", () => {
    fc.assert(
      fc.property(anyCluster, ({ sets: [subject], domains, groups }) => {
        const objects = [subject, ...domains];
        const result = planFor(mnnvl, objects, worldOf(groups));
        const required = names(computeDomainsFor(subject, { groups }));
        for (const { target } of result.changes.filter(({ write }) => write.type === "delete")) {
          expect(ownerOf(domains.find(({ metadata }) => metadata.name === target.name)!)).toBe(subject.metadata.uid);
          expect(required).not.toContain(target.name);
        }
        const strangers = domains.filter((one) =>
          one.metadata.deletionTimestamp
            ? !ownerOf(one) || ownerOf(one) === "Job-s"
            : ownerOf(one) !== subject.metadata.uid,
        );
        expect(carryOut(objects, result)).toEqual(expect.arrayContaining(strangers));
      }),
      runs,
    );
  });
});
