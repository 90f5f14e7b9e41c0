import { describe, expect, it } from "vitest";
import { merge } from "../../../readiness/test/build.js";
import { renderWorkloads, WorkloadInputError } from "./index.js";
import type { WorkloadOptions } from "./index.js";

const K = "kueue.x-k8s.io/";
const L = "leaderworkerset.sigs.k8s.io/";
const spec = { containers: [{ name: "main", image: "vllm:1" }] };
const podIndexLabel = `${L}worker-index`;

function render(patch: object = {}, options: Partial<WorkloadOptions> = {}) {
  const set = {
    metadata: { name: "llm", namespace: "serving", uid: "u", labels: { [`${K}queue-name`]: "gpus" } },
    spec: { leaderWorkerTemplate: { size: 4, workerTemplate: { spec } } },
  };
  return renderWorkloads(merge(set, patch), { workloadName: ({ name }, group) => `${name}-${group}`, ...options });
}

const templates = (leaderWorkerTemplate: object) => ({ spec: { leaderWorkerTemplate } });
const labelled = (key: string, value: string | null) => ({ metadata: { labels: { [K + key]: value } } });

it("renders one Workload for each group, owned but not controlled by the set", () => {
  const workloads = render({ spec: { replicas: 2 } });
  expect(workloads.map(({ metadata }) => metadata.name)).toEqual(["llm-0", "llm-1"]);
  expect(workloads[1]).toStrictEqual({
    apiVersion: "kueue.x-k8s.io/v1beta2",
    kind: "Workload",
    metadata: {
      name: "llm-1",
      namespace: "serving",
      labels: { [`${K}job-uid`]: "u" },
      annotations: {
        [`${K}is-group-workload`]: "true",
        [`${K}job-owner-gvk`]: "leaderworkerset.x-k8s.io/v1, Kind=LeaderWorkerSet",
        [`${K}job-owner-name`]: "llm",
        [`${K}component-workload-index`]: "1",
      },
      finalizers: [`${K}resource-in-use`],
      ownerReferences: [{ apiVersion: "leaderworkerset.x-k8s.io/v1", kind: "LeaderWorkerSet", name: "llm", uid: "u" }],
    },
    spec: {
      queueName: "gpus",
      priority: 0,
      podSets: [{ name: "main", count: 4, template: { metadata: {}, spec }, topologyRequest: { podIndexLabel } }],
    },
  });
});

it("renders nothing for a set without a queue, unless its groups are asked for", () => {
  expect(render(labelled("queue-name", null))).toEqual([]);
  expect(render(labelled("queue-name", null), { groups: [3] })).toMatchObject([{ metadata: { name: "llm-3" } }]);
});

it("gives no owner to the Workloads of a set without a uid", () => {
  expect(render({ metadata: { uid: null } })[0]!.metadata).not.toHaveProperty("ownerReferences");
});

it("keeps the workers' pod set even when there are none", () => {
  const { podSets } = render(templates({ size: 1, leaderTemplate: { spec } }))[0]!.spec;
  expect(podSets.map(({ name, count, topologyRequest }) => [name, count, topologyRequest])).toEqual([
    ["leader", 1, undefined],
    ["worker", 0, { podIndexLabel }],
  ]);
});

it("copies only the metadata that Kueue does", () => {
  const annotations = { [`provreq.${K}x`]: "1", [`${K}admission-gated-by`]: "", other: "1" };
  const { metadata } = render(
    { metadata: { annotations, labels: { team: "a", tier: "b" } } },
    { labelKeysToCopy: ["team", "absent"] },
  )[0]!;
  expect(metadata.labels).toEqual({ team: "a", [`${K}job-uid`]: "u" });
  expect(Object.keys(metadata.annotations).filter((key) => key in annotations)).toEqual([`provreq.${K}x`]);
});

it("drops the set's own keys from templates, and repeated variables", () => {
  const env = (...pairs: string[]) => pairs.map((pair) => ({ name: pair[0], value: pair[1] }));
  const template = (labels: object, variables: object[]) => ({
    metadata: { labels },
    spec: { containers: [{ name: "a", env: variables }], initContainers: [{ name: "b", env: variables }] },
  });
  const kept = { app: "x", [`${L}name`]: "llm" };
  const workerTemplate = template({ ...kept, [`${L}custom`]: "1" }, env("A1", "B2", "A3"));
  expect(render(templates({ workerTemplate }))[0]!.spec.podSets[0]!.template).toEqual(template(kept, env("A3", "B2")));
});

it.each([
  ["60", 60],
  ["0", undefined],
  ["1h", undefined],
  ["2147483648", undefined],
])("reads a maximum execution time of %s as %s", (label, seconds) => {
  expect(render(labelled("max-exec-time-seconds", label))[0]!.spec.maximumExecutionTimeSeconds).toBe(seconds);
});

describe("topology requests", () => {
  function requestFor(short: Record<string, string>) {
    const annotations = Object.fromEntries(Object.entries(short).map(([key, value]) => [`${K}podset-${key}`, value]));
    return render(templates({ workerTemplate: { metadata: { annotations } } }))[0]!.spec.podSets[0]!.topologyRequest;
  }
  const constraints = "slice-required-topology-constraints";

  it.each<[Record<string, string>, object]>([
    [{ "required-topology": "rack", "preferred-topology": "zone" }, { required: "rack" }],
    [
      { "preferred-topology": "zone", "group-name": "g" },
      { preferred: "zone", podSetGroupName: "g" },
    ],
    [{ "unconstrained-topology": "False", "group-name": "g" }, { unconstrained: false }],
    [{ "slice-size": "two" }, {}],
    [{ "slice-required-topology": "rack" }, {}],
    [
      { "slice-required-topology": "rack", "slice-size": "2" },
      { podSetSliceRequiredTopology: "rack", podSetSliceSize: 2 },
    ],
    [
      { [constraints]: '[{"topology":"rack","size":2}]', "slice-required-topology": "zone", "slice-size": "4" },
      { podsetSliceRequiredTopologyConstraints: [{ topology: "rack", size: 2 }] },
    ],
  ])("%j", (annotations, want) => {
    expect(requestFor(annotations)).toStrictEqual({ ...want, podIndexLabel });
  });

  it.each<[Record<string, string>, string]>([
    [{ "unconstrained-topology": "yes" }, "podset-unconstrained-topology: must be true or false"],
    [{ "slice-required-topology": "rack", "slice-size": "2.5" }, "podset-slice-size: must be a whole number"],
    [{ [constraints]: "rack" }, "must be a JSON list"],
    [{ [constraints]: "[]" }, constraints],
  ])("refuses %j", (annotations, message) => {
    expect(() => requestFor(annotations)).toThrow(message);
  });
});

describe("priority", () => {
  const classOf = (kind: string, name: string, value: number, globalDefault = false) => ({
    kind,
    metadata: { name },
    value,
    globalDefault,
  });
  const priorityClasses = [
    classOf("WorkloadPriorityClass", "high", 1),
    classOf("PriorityClass", "high", 2),
    classOf("PriorityClass", "lead", 3),
    classOf("PriorityClass", "usual", 5, true),
    classOf("PriorityClass", "lowest", 4, true),
    { kind: "LocalQueue" },
  ];
  const workers = templates({ workerTemplate: { spec: { priorityClassName: "high" } } });
  const leader = templates({ leaderTemplate: { spec: { ...spec, priorityClassName: "lead" } } });

  it.each([
    [merge(workers, labelled("priority-class", "high")), "WorkloadPriorityClass", "high", 1],
    [workers, "PriorityClass", "high", 2],
    [merge(workers, leader), "PriorityClass", "lead", 3],
    [{}, "PriorityClass", "lowest", 4],
    [labelled("priority-class", "lead"), "WorkloadPriorityClass", "lead", undefined],
  ])("comes from the first source that names a class: %#", (patch, kind, name, value) => {
    const { priorityClassRef, priority } = render(patch, { priorityClasses })[0]!.spec;
    expect([priorityClassRef?.kind, priorityClassRef?.name, priority]).toEqual([kind, name, value]);
  });
});

it.each([
  [{ spec: { replicas: -1 } }, "spec.replicas"],
  [{ spec: { replicas: 1_000_000 } }, "at most 10000 groups"],
  [templates({ size: "4" }), "spec.leaderWorkerTemplate.size"],
  [templates({ workerTemplate: null }), "spec.leaderWorkerTemplate.workerTemplate"],
])("names the field that is wrong: %j", (patch, message) => {
  expect(() => render(patch)).toThrow(WorkloadInputError);
  expect(() => render(patch)).toThrow(message);
});
