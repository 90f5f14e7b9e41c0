// Generated nodes and pods go before Muster and then before the real kube-scheduler, and the two must agree.
import { evaluate } from "@muster/readiness";
import { startControlPlane } from "@muster/testing";
import type { ControlPlane, Loose } from "@muster/testing";
import fc from "fast-check";
import { afterAll, beforeAll, expect, it, vi } from "vitest";

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane({ controllers: true });
});
afterAll(() => plane.stop());

const gpu = "nvidia.com/gpu";
const oneOf = fc.constantFrom;
const seldom = <T>(value: fc.Arbitrary<T>) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, value);

const anyNode = fc.record({
  labels: fc.record({ zone: oneOf("a", "b"), size: oneOf("40", "80") }, { requiredKeys: ["zone"] }),
  spec: fc.record({
    unschedulable: oneOf(false, false, false, true),
    taints: fc.subarray(
      [
        { key: "team", value: "x", effect: "NoSchedule" },
        { key: "spot", effect: "NoExecute" },
        { key: "slow", effect: "PreferNoSchedule" },
      ],
      { maxLength: 1 },
    ),
  }),
  amounts: fc.record({
    cpu: oneOf("3900m", "8"),
    memory: oneOf("16Gi", "17G"),
    pods: oneOf("2", "110"),
    [gpu]: oneOf("0", "4", "8"),
  }),
});

const amounts = fc.record({ cpu: oneOf("100m", "0.3", "1300m", "2", "3.9"), memory: oneOf("1Gi", "8Gi", "8.5G") });
const anyResources = fc
  .tuple(amounts, oneOf("requests", "limits"), seldom(oneOf("1", "4", "8")))
  .map(([some, field, gpus]) => ({
    [field]: some,
    limits: { ...(field === "limits" && some), ...(gpus && { [gpu]: gpus }) },
  }));

const requirement = oneOf(
  { key: "zone", operator: "In", values: ["b", "c"] },
  { key: "size", operator: "NotIn", values: ["40"] },
  { key: "size", operator: "Gt", values: ["40"] },
  { key: "size", operator: "Lt", values: ["40"] },
  { key: "size", operator: "DoesNotExist" },
);
const term = fc.record({
  matchExpressions: fc.array(requirement, { minLength: 1, maxLength: 2 }),
  matchFields: seldom(
    fc.tuple(fc.record({ key: oneOf("metadata.name"), operator: oneOf("In", "NotIn"), values: oneOf(["n0"], ["n1"]) })),
  ),
});
const named = (prefix: string) => (all: object[]) =>
  all.map((one, at) => ({ name: `${prefix}${at}`, image: "pause", ...one }));

const anySpec = fc
  .record({
    containers: fc.array(fc.record({ resources: anyResources }), { minLength: 1, maxLength: 2 }).map(named("c")),
    initContainers: fc
      .array(fc.record({ resources: anyResources, restartPolicy: oneOf(undefined, "Always") }), { maxLength: 2 })
      .map(named("i")),
    nodeSelector: seldom(fc.record({ zone: oneOf("a", "b", "c") })),
    affinity: seldom(
      fc.array(term, { minLength: 1, maxLength: 2 }).map((nodeSelectorTerms) => ({
        nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
      })),
    ),
    tolerations: fc.subarray([
      { key: "team", value: "x" },
      { key: "team", value: "y" },
      { key: "spot", operator: "Exists", effect: "NoSchedule" },
      { key: "spot", operator: "Exists", effect: "NoExecute" },
      { key: "node.kubernetes.io/unschedulable", operator: "Exists" },
    ]),
    resources: seldom(fc.record({ requests: fc.record({ cpu: oneOf("4", "8") }) })),
  })
  // A pod's own request may not be less than its containers'.
  .map((spec) => (spec.containers.length + spec.initContainers.length > 1 ? { ...spec, resources: undefined } : spec));

let made = 0;
const podOf = (spec: object) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: `p${made++}`, namespace: "default" },
  spec,
});

/** The pod once it is bound. One that is turned down is deleted, so that it takes no room later. */
async function schedule(pod: ReturnType<typeof podOf>) {
  await plane.client.create(pod);
  const decided = await vi.waitUntil(
    async () => {
      const now: Loose = await plane.client.get(pod);
      return now.status.conditions?.some(({ type }: Loose) => type === "PodScheduled") && now;
    },
    { timeout: 60_000, interval: 10 },
  );
  if (decided.spec.nodeName) return decided;
  expect(decided.status.conditions[0].reason).toBe("Unschedulable");
  await remove(decided);
}

const remove = (pod: Loose) => plane.client.delete(pod, { gracePeriodSeconds: 0 });

/** What Muster would say if the scheduler turned the pod down. `Unschedulable` means that it sees room. */
function reasonFor(pod: ReturnType<typeof podOf>, others: object[]) {
  const refusal = { type: "PodScheduled", status: "False", reason: "Unschedulable", message: "Insufficient cpu" };
  const metadata = { ...pod.metadata, uid: "asked" };
  const refused = JSON.parse(JSON.stringify({ ...pod, metadata, status: { phase: "Pending", conditions: [refusal] } }));
  const answers = evaluate([refused, ...others], new Date(), { kind: "Pod", complete: true });
  const { reason } = answers.find(({ ref }) => ref.name === pod.metadata.name)!;
  return reason;
}

it("sees room exactly where the scheduler does, and says never only of what it refuses on empty nodes", async () => {
  const seed = 17;
  const nodes: Loose[] = [];
  for (const [at, { labels, spec, amounts: capacity }] of fc
    .sample(fc.noBias(anyNode), { seed, numRuns: 6 })
    .entries()) {
    const status = { capacity, allocatable: capacity, conditions: [{ type: "Ready", status: "True" }] };
    nodes.push(
      await plane.client.create({ apiVersion: "v1", kind: "Node", metadata: { name: `n${at}`, labels }, spec, status }),
    );
  }
  // The scheduler has seen all nodes once it has seen the last.
  const last = { nodeSelectorTerms: [{ matchFields: [{ key: "metadata.name", operator: "In", values: ["n5"] }] }] };
  const scout = {
    containers: named("c")([{}]),
    tolerations: [{ operator: "Exists" }],
    affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: last } },
  };
  await remove(await vi.waitUntil(() => schedule(podOf(scout)), { timeout: 60_000 }));

  const specs = fc.sample(fc.noBias(anySpec), { seed, numRuns: 80 });
  const seen = new Set<string>();
  // First each pod alone, and then all of them one after another.
  for (const keeps of [false, true]) {
    const bound: Loose[] = [];
    for (const spec of specs) {
      const pod = podOf(spec);
      const reason = reasonFor(pod, [...nodes, ...bound]);
      const placed = await schedule(pod);
      expect(placed !== undefined, `${reason}: ${JSON.stringify(spec)}`).toBe(reason === "Unschedulable");
      seen.add(`${keeps ? "together" : "alone"} ${reason}`);
      if (placed && keeps) bound.push(placed);
      else if (placed) await remove(placed);
    }
  }
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "alone NeverFits",
      "alone Unschedulable",
      "together Unschedulable",
      "together HeldByOthers",
    ]),
  );
}, 180_000);
