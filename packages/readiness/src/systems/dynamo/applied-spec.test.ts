import { describe, expect, it } from "vitest";
import { conditions, judged, merge, object, under } from "../../../test/build.js";
import { graph } from "../../../test/dynamo.js";
import { clique, cliqueSet, scalingGroup } from "../../../test/grove.js";

const service = (image: string, replicas = 1) => ({ replicas, extraPodSpec: { mainContainer: { image } } });
const podSpec = { containers: [{ name: "main", image: "vllm:1" }] };
const old = (Worker: object, status: object = {}) =>
  graph("v1alpha1", "chat", {}, { spec: { services: { Worker } }, status: { observedGeneration: null, ...status } });
const counts = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
const available = conditions({ Available: "True" });

const set = (role: string) =>
  cliqueSet("chat", [], under(old({})), { spec: { template: { cliques: [{ name: role, spec: { podSpec } }] } } });
const component = object("nvidia.com/v1alpha1", "DynamoComponentDeployment", "chat-worker", under(old({})), {
  spec: service("vllm:1"),
  status: { conditions: available },
});
const deployment = object("apps/v1", "Deployment", "chat-worker", under(component), {
  spec: { replicas: 1, template: { spec: podSpec } },
  status: { ...counts, conditions: available },
});

describe.each([
  { on: "a clique", spec: {}, made: [set("worker"), clique("chat-0-worker", {}, under(set("")), { status: counts })] },
  {
    on: "a scaling group",
    spec: { multinode: {} },
    made: [set("worker-ldr"), scalingGroup("chat-0-worker", { replicas: 1 }, under(set("")), { status: counts })],
  },
  { on: "a component deployment", spec: {}, made: [component, deployment] },
])("a graph without observedGeneration, on $on", ({ spec, made }) => {
  it("is ready when what runs is what it names", () => {
    expect(judged(old({ ...spec, ...service("vllm:1") }), ...made)).toMatchObject({ ready: true, drift: false });
    expect(judged(old({ ...spec, ...service("vllm:1", 3), autoscaling: { enabled: true } }), ...made).ready).toBe(true);
  });

  it.each([
    [service("vllm:2"), "has image vllm:1, not vllm:2"],
    [service("vllm:1", 3), "has replicas 1, not 3"],
  ])("is not ready straight after an edit to %j", (edit, says) => {
    expect(judged(old({ ...spec, ...edit }), ...made)).toMatchObject({
      reason: "SpecNotApplied",
      drift: true,
      message: expect.stringContaining(says),
    });
  });

  it.each([null, "initializing", "failed"])("is not ready in the state %s", (state) => {
    expect(judged(old(spec, { state }), ...made).reason).toBe(
      state === "failed" ? "OperatorError" : "SpecNotProcessed",
    );
  });
});

it("holds a component without observedGeneration to its image", () => {
  const edited = merge(component, { spec: service("vllm:2") });
  expect(judged(edited, deployment)).toMatchObject({ reason: "SpecNotApplied", drift: true });
  expect(judged(old(service("vllm:2")), edited, deployment).ready).toBe(false);
  expect(judged(merge(component, { status: null }), deployment).reason).toBe("SpecNotProcessed");
});
