import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { anyShape, clique, cliqueSet, container, disabled, enabled, group } from "../test/build.js";
import type { Shape } from "../test/build.js";
import { claimTemplateName, groupOfClique, mixesAnnotations, requiredDomains } from "./index.js";
import type { Options, PodCliqueSet } from "./index.js";

const names = (set: PodCliqueSet, options?: Options) =>
  requiredDomains(set, options).map(({ metadata }) => metadata.name);
const both = (annotations: Record<string, string>) => [clique("x", annotations), clique("y", annotations)];
const within = (annotations: Record<string, string>) => [{ name: "g", annotations, cliqueNames: ["worker"] }];

describe("the domains of one replica", () => {
  it.each<[string, Shape, string[], string[]]>([
    ["no annotation", {}, [], []],
    ["set enabled", { annotations: enabled }, ["s-0"], ["s-0"]],
    ["set in a", { annotations: group("a") }, ["s-0-a"], ["s-0-a"]],
    ["set in default", { annotations: group("default") }, ["s-0-default"], ["s-0-default"]],
    ["set enabled and in a", { annotations: { ...enabled, ...group("a") } }, ["s-0-a"], ["s-0-a"]],
    ["set in none", { annotations: group("none") }, [], ["s-0-none"]],
    ["set in a, cliques in b", { annotations: group("a"), cliques: both(group("b")) }, ["s-0-b"], ["s-0-a", "s-0-b"]],
    ["set in a, cliques in none", { annotations: group("a"), cliques: both(group("none")) }, [], ["s-0-a", "s-0-none"]],
    ["set in a, no GPUs", { annotations: group("a"), cliques: [clique("x", {}, 0)] }, [], ["s-0-a"]],
    [
      "set enabled, one clique in b",
      { annotations: enabled, cliques: [clique("x"), clique("y", group("b"))] },
      ["s-0", "s-0-b"],
      ["s-0", "s-0-b"],
    ],
    ["set enabled, cliques disabled", { annotations: enabled, cliques: both(disabled) }, [], ["s-0"]],
    ["set in a, cliques disabled", { annotations: group("a"), cliques: both(disabled) }, [], ["s-0-a"]],
    ["set in a, cliques enabled", { annotations: group("a"), cliques: both(enabled) }, ["s-0"], ["s-0", "s-0-a"]],
    [
      "set in a, scaling group in b",
      { annotations: group("a"), scalingGroups: within(group("b")) },
      ["s-0-b"],
      ["s-0-a", "s-0-b"],
    ],
    [
      "scaling group in b, clique in c",
      { scalingGroups: within(group("b")), cliques: [clique("worker", group("c"))] },
      ["s-0-c"],
      ["s-0-b", "s-0-c"],
    ],
    [
      "set in a, a clique's switch misspelt",
      { annotations: group("a"), cliques: both({ "grove.io/auto-mnnvl": "Disabled" }) },
      ["s-0-a"],
      ["s-0-a"],
    ],
  ])("%s", (_, shape, nearest, union) => {
    expect(names(cliqueSet(shape))).toEqual(nearest);
    expect(names(cliqueSet(shape), { groups: "union" })).toEqual(union);
  });

  it("lets a group beat disabled on one layer, which a union refuses", () => {
    const set = cliqueSet({ annotations: { ...disabled, ...group("a") } });
    expect(names(set)).toEqual(["s-0-a"]);
    expect(() => names(set, { groups: "union" })).toThrow("contradicts grove.io/auto-mnnvl: disabled");
  });
});

it.each([
  [{ containers: [container("500m")] }, "a"],
  [{ containers: [{ resources: { requests: { "nvidia.com/gpu": 1 } } }] }, "a"],
  [{ containers: [container()], initContainers: [container(1)] }, "a"],
  [{ containers: [container("0"), container("0Ki"), {}] }, undefined],
  [{ containers: [{ resources: { limits: { "nvidia.com/mig-1g.10gb": 1 }, claims: [{ name: "gpu" }] } }] }, undefined],
])("counts only whole GPUs from the device plugin: %j", (podSpec, want) => {
  expect(groupOfClique(cliqueSet({ annotations: group("a") }), { spec: { podSpec } })).toBe(want);
});

it("makes a domain with Grove's labels, finalizer and owner", () => {
  const set = cliqueSet({ name: "chat", replicas: 2, annotations: group("rack") });
  expect(requiredDomains({ ...set, metadata: { ...set.metadata, uid: "u" } })[1]).toStrictEqual({
    apiVersion: "resource.nvidia.com/v1beta1",
    kind: "ComputeDomain",
    metadata: {
      name: "chat-1-rack",
      namespace: "serving",
      labels: {
        "app.kubernetes.io/managed-by": "grove-operator",
        "app.kubernetes.io/part-of": "chat",
        "app.kubernetes.io/component": "pcs-computedomain",
        "app.kubernetes.io/name": "chat-1-rack",
        "grove.io/podcliqueset-replica-index": "1",
        "grove.io/mnnvl-group": "rack",
      },
      finalizers: ["grove.io/computedomain-finalizer"],
      ownerReferences: [
        {
          apiVersion: "grove.io/v1alpha1",
          kind: "PodCliqueSet",
          name: "chat",
          uid: "u",
          controller: true,
          blockOwnerDeletion: true,
        },
      ],
    },
    spec: { numNodes: 0, channel: { resourceClaimTemplate: { name: "chat-1-rack" } } },
  });
});

it("gives the unnamed group no label, and a set with no uid no owner", () => {
  const [{ metadata }] = requiredDomains(cliqueSet({ annotations: enabled }));
  expect(metadata.labels).not.toHaveProperty(["grove.io/mnnvl-group"]);
  expect(metadata).not.toHaveProperty("ownerReferences");
});

it.each([
  [63, true],
  [64, false],
])("keeps a name of %i characters whole; labelled with it: %s", (length, labelled) => {
  const [{ metadata }] = requiredDomains(cliqueSet({ annotations: group("g".repeat(length - 4)) }));
  expect(metadata.name).toHaveLength(length);
  expect("app.kubernetes.io/name" in metadata.labels).toBe(labelled);
});

it("requires nothing at zero replicas, or of a set that is being deleted, even an invalid one", () => {
  expect(names(cliqueSet({ annotations: enabled, replicas: 0 }))).toEqual([]);
  const set = cliqueSet({ annotations: group("Not Valid") });
  expect(names({ ...set, metadata: { ...set.metadata, deletionTimestamp: "2026-01-01T00:00:00Z" } })).toEqual([]);
});

it("tells a set that has both annotations, on whichever layers", () => {
  expect(mixesAnnotations(cliqueSet({ annotations: enabled, scalingGroups: within(group("a")) }))).toBe(true);
  expect(mixesAnnotations(cliqueSet({ annotations: enabled, cliques: both(disabled) }))).toBe(false);
  expect(mixesAnnotations(cliqueSet({ annotations: group("a"), cliques: both(group("b")) }))).toBe(false);
});

it("requires exactly the templates that the cliques' pods would claim, each once", () => {
  fc.assert(
    fc.property(anyShape, (shape) => {
      const set = cliqueSet(shape);
      const groups = set.spec.template.cliques.flatMap((each) => groupOfClique(set, each) ?? []);
      const claimed = [...Array(set.spec.replicas).keys()].flatMap((at) =>
        groups.map((name) => claimTemplateName("s", at, name)),
      );
      const templates = requiredDomains(set).map(({ spec }) => spec.channel.resourceClaimTemplate.name);
      expect(templates.sort()).toEqual([...new Set(claimed)].sort());
    }),
    { seed: 1 },
  );
});
