import { describe, expect, it } from "vitest";
import { ago, conditions, judged, merge, under, warning } from "../../../test/build.js";
import { group, head, proxyless, rayCluster, rayService, template, withPods, worker } from "../../../test/ray.js";

const edit = (secondsAgo: number, fieldsV1: object = { "f:spec": {} }) => ({
  metadata: { generation: 2, creationTimestamp: ago(3600), managedFields: [{ time: ago(secondsAgo), fieldsV1 }] },
});
const seen = { status: { observedGeneration: 2 } };
const newImage = { workerGroupSpecs: [group({ template: template(1, "ray:3") })] };

describe("an edit of a RayCluster", () => {
  const after = (...patches: object[]) => {
    const [cluster, ...pods] = withPods(rayCluster("solo", ...patches), {}, {});
    return judged(cluster!, ...pods);
  };

  it("is awaited if KubeRay is to recreate the pods, and else only mentioned", () => {
    const recreate = { spec: { upgradeStrategy: { type: "Recreate" } } };
    expect(after(edit(60), { spec: newImage }, recreate).reason).toBe("SpecNotApplied");
    expect(after(edit(60), { spec: newImage })).toMatchObject({
      ready: true,
      warnings: ["KubeRay does not replace 2 pods with an earlier image: solo-0, solo-1"],
    });
  });

  it("holds it back for a moment, unless KubeRay has seen it or an autoscaler may have made it", () => {
    const autoscaled = { spec: { enableInTreeAutoscaling: true } };
    const reasons = [after(edit(2)), after(edit(6)), after(edit(2), seen), after(edit(2), autoscaled)];
    expect(reasons.map(({ reason }) => reason)).toEqual(["JustEdited", "AllPodsUp", "AllPodsUp", "AllPodsUp"]);
  });

  it.each([
    ["failing", "7", "The RayCluster spec is invalid"],
    ["ready", "6", "The RayCluster spec is invalid"],
    ["ready", "7", "RayCluster spec warning"],
  ])("is %s at version 7 if KubeRay said of version %s: %s", (state, resourceVersion, message) => {
    const [cluster, ...pods] = withPods(rayCluster("solo", seen, { metadata: { resourceVersion: "7" } }), {}, {});
    const event = merge(warning(cluster!, "InvalidRayClusterSpec", message), { involvedObject: { resourceVersion } });
    expect(judged(cluster!, ...pods, event).state).toBe(state);
  });
});

describe("an edit of a RayService", () => {
  const service = rayService();
  const cluster = rayCluster("chat-a", under(service));
  const after = (patch: object, ...more: Parameters<typeof judged>[0][]) =>
    judged(merge(service, patch), ...withPods(cluster, {}, {}), ...more);

  it("is not vouched for by the RUNNING that KubeRay writes with its generation", () => {
    expect(after(merge(edit(2), seen))).toMatchObject({ reason: "JustEdited", drift: false });
    expect(after(merge(edit(6), seen)).ready).toBe(true);
    expect(after(merge(edit(2, { "f:metadata": {} }), seen)).ready).toBe(true);
  });

  it("fails if Serve has refused it, and not if it refused an earlier one", () => {
    const refusal = merge(warning(service, "FailedToUpdateServeApplications", "to serving/chat-a: 400"), {
      lastTimestamp: ago(60),
    });
    expect(after(edit(90), refusal)).toMatchObject({ state: "failing", reason: "ServeConfigRefused" });
    expect(after(edit(30), refusal).reason).toBe("SpecNotProcessed");
  });

  it("that corrects it ends ValidationFailed, although the condition stays", () => {
    const stale = { conditions: conditions({ Ready: { status: "False", reason: "ValidationFailed" } }) };
    const starting = {
      status: { ...stale, activeServiceStatus: { applicationStatuses: { chat: { status: "DEPLOYING" } } } },
    };
    expect(after(merge(edit(60), seen, starting)).reason).toBe("ApplicationNotRunning");
  });

  it.each([
    [newImage, "group gpu has image ray:2.52, not ray:3"],
    [{ workerGroupSpecs: [group({ replicas: 3 })] }, "group gpu wants 2 replicas, not 3"],
  ])("that KubeRay has seen and passed over is mentioned", (rayClusterConfig, words) => {
    const got = after(merge(edit(60), seen, { spec: { rayClusterConfig } }));
    expect(got).toMatchObject({ ready: true, warnings: [expect.stringContaining(words)] });
  });

  it("that leaves no pod to take requests is not ready", () => {
    const none = { status: "False", reason: "ZeroServeEndpoints", lastTransitionTime: ago(300) };
    const cutOff = merge(service, { status: { conditions: conditions({ Ready: none }) } });
    const beside = (patch: object) =>
      judged(cutOff, cluster, head(cluster), worker(cluster, 0, proxyless), worker(cluster, 1, patch));
    expect(beside(proxyless)).toMatchObject({ state: "failing", reason: "NoEndpoints", serving: { down: true } });
    expect(beside({})).toMatchObject({ ready: true, drift: true });
  });
});
