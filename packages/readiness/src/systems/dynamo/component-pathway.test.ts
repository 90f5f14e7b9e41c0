import type { KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { ago, blamed, conditions, crashing, judged, merge, object, pod, under } from "../../../test/build.js";
import { graph, versions } from "../../../test/dynamo.js";
import { cliqueSet } from "../../../test/grove.js";

const available = { observedGeneration: 1, conditions: conditions({ Available: "True" }) };
const counts = { replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2 };
const notAvailable = "Component deployment not ready - Available condition not true";
const annotated = (annotations: object) => ({ metadata: { annotations } });
const hash = "nvidia.com/current-worker-hash";

describe.each(versions)("a %s graph on component deployments", (version) => {
  const chat = graph(version, "chat", { Frontend: {}, Decode: { type: "worker" } }, annotated({ [hash]: "aaaa" }));

  function component(name: string, label: string, ...patches: object[]) {
    const fields = { metadata: { labels: { "nvidia.com/dynamo-component": label } }, status: available };
    return object(`nvidia.com/${version}`, "DynamoComponentDeployment", name, under(chat), fields, ...patches);
  }

  function workload(owner: KubeObject, apiVersion = "apps/v1", kind = "Deployment") {
    const fields = { spec: { replicas: 2 }, status: { ...available, ...counts } };
    return object(apiVersion, kind, owner.metadata.name, under(owner), fields);
  }

  const withDeployment = (owner: KubeObject) => [owner, workload(owner)];
  const frontend = withDeployment(component("chat-frontend", "Frontend"));
  const decode = component("chat-decode-aaaa", "Decode");
  const deployment = workload(decode);

  it.each([
    [{}, true],
    [{ spec: { paused: true } }, false],
    [{ spec: { replicas: 0 } }, true],
    [{ spec: { replicas: 0, paused: true } }, false],
    [{ spec: { replicas: null } }, false],
    [{ metadata: { generation: 2 } }, false],
    [{ metadata: { deletionTimestamp: ago(1) } }, false],
    [{ status: { updatedReplicas: 1 } }, false],
    [{ status: { availableReplicas: 1 } }, false],
    [{ status: { replicas: 3 } }, false],
    [{ status: { conditions: null } }, false],
  ])("with a Deployment that has %j is ready: %s", (patch, ready) => {
    const got = judged(chat, ...frontend, decode, merge(deployment, patch));
    expect(got).toMatchObject({
      ready,
      message: ready ? "All resources are ready" : `Resources not ready: chat-decode-aaaa: ${notAvailable}`,
    });
    expect(blamed(got)).toEqual(ready ? [] : ["Deployment/chat-decode-aaaa"]);
  });

  it.each([
    [{}, true],
    [{ status: { updatedReplicas: 0 } }, true],
    [{ spec: { replicas: 0 }, status: { conditions: null } }, true],
    [{ status: { readyReplicas: 1 } }, false],
    [{ status: { conditions: conditions({ Available: "False" }) } }, false],
    [{ metadata: { generation: 2 } }, false],
    [{ status: { observedGeneration: null } }, true],
  ])("with a LeaderWorkerSet that has %j is ready: %s", (patch, ready) => {
    const set = merge(workload(decode, "leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet"), patch);
    expect(judged(chat, ...frontend, merge(decode, { spec: { multinode: {} } }), set).ready).toBe(ready);
  });

  it("believes the Deployment, and not the component's condition", () => {
    const stale = merge(decode, { status: { conditions: conditions({ Available: "False" }) } });
    expect(judged(chat, ...frontend, stale, deployment).ready).toBe(true);
    expect(judged(stale, deployment)).toMatchObject({ ready: true, drift: true });
  });

  it("lists components by name, each with its first closed gate", () => {
    const edited = merge(decode, { metadata: { generation: 2 } });
    expect(judged(chat, frontend[0]!, edited, merge(deployment, { spec: { paused: true } }))).toMatchObject({
      reason: "SomeResourcesAreNotReady",
      message:
        "Resources not ready: chat-decode-aaaa: spec not yet processed: generation=2, observedGeneration=1; " +
        `chat-frontend: ${notAvailable}`,
    });
  });

  it("leads down to the pod", () => {
    const short = merge(deployment, { status: { availableReplicas: 1 } });
    const set = merge(workload(short, "apps/v1", "ReplicaSet"), { status: { availableReplicas: 1 } });
    const got = judged(chat, ...frontend, decode, short, set, pod("a", under(set), crashing));
    expect([got.state, blamed(got)]).toEqual(["failing", ["Pod/a"]]);
  });

  it.each([
    [{ [hash]: "bbbb", [`${hash}-v2`]: "cccc" }, "chat-decode-bbbb"],
    [{ [hash]: null, [`${hash}-v2`]: "cccc" }, "chat-decode-cccc"],
    [{ [hash]: "legacy" }, "chat-decode"],
  ])("with %j counts only %s, and warns of the leftover", (annotations, name) => {
    const got = judged(merge(chat, annotated(annotations)), ...frontend, decode, deployment);
    expect(blamed(got)).toEqual([`DynamoComponentDeployment/${name}`]);
    expect(got.warnings).toEqual([expect.stringContaining("chat-decode-aaaa is left from an earlier spec")]);
  });

  it.each(["Pending", "InProgress"])("is not ready in a rollout that is %s, and blames the new workers", (phase) => {
    const rolling = merge(chat, { status: { rollingUpdate: { phase } } });
    const next = component("chat-decode-bbbb", "Decode", { metadata: { creationTimestamp: ago(60) } });
    const starting = merge(workload(next), { status: { availableReplicas: 0 } });
    const got = judged(rolling, ...frontend, decode, deployment, next, starting);
    expect(got).toMatchObject({
      reason: "RollingUpdateInProgress",
      message: "Rolling update in progress; 2 old replicas still serve",
    });
    expect(blamed(got)).toEqual(["Deployment/chat-decode-bbbb"]);
    expect(judged(rolling, ...frontend, decode, deployment).ready).toBe(false);
  });

  it.each([
    ["aaaa", "chat-decode-aaaa"],
    ["legacy", "chat-decode"],
  ])("blames the workers that a rollout from %s has gone back to, and not the newest", (from, name) => {
    const rolling = merge(chat, annotated({ [hash]: from }), { status: { rollingUpdate: { phase: "InProgress" } } });
    const made = (suffix: string, age: number, replicas: number) =>
      component(`chat-decode-${suffix}`, "Decode", { metadata: { creationTimestamp: ago(age) }, spec: { replicas } });
    const [wanted, dropped] = [made("bbbb", 60, 1), made("cccc", 30, 0)];
    const starting = merge(workload(wanted), { status: { availableReplicas: 0 } });
    const old = withDeployment(component(name, "Decode"));
    const got = judged(rolling, ...frontend, ...old, wanted, starting, ...withDeployment(dropped));
    expect(blamed(got)).toEqual(["Deployment/chat-decode-bbbb"]);
  });

  describe("with a component on which the operator's pass has failed", () => {
    const failed = (message: string, observedGeneration: number | null) =>
      merge(decode, {
        status: {
          observedGeneration,
          conditions: conditions({ Available: { status: "False", reason: "Reconciling", message } }),
        },
      });

    it.each([
      ["before it made the Deployment", null, []],
      ["after it made the Deployment", null, [deployment]],
      ["after an earlier one had not", 1, [deployment]],
    ])("fails with the error: %s", (_, observed, made) => {
      const got = judged(chat, ...frontend, failed("exceeded quota", observed), ...made);
      expect([got.state, blamed(got)]).toEqual(["failing", ["DynamoComponentDeployment/chat-decode-aaaa"]]);
      expect(got.rootCauses[0]).toMatchObject({ reason: "OperatorError", message: expect.stringContaining("quota") });
    });

    it("takes no notice of a conflict", () => {
      const conflict = "the object has been modified; please apply your changes to the latest version and try again";
      expect(judged(chat, ...frontend, failed(conflict, 1), deployment).ready).toBe(true);
      expect(judged(chat, ...frontend, failed(conflict, null), deployment).state).toBe("progressing");
    });
  });

  it("is judged on Grove if it has a PodCliqueSet, unless it opts out", () => {
    const children = [...frontend, decode, deployment, cliqueSet("chat", [], under(chat))];
    expect(judged(chat, ...children).ready).toBe(false);
    expect(judged(merge(chat, annotated({ "nvidia.com/enable-grove": "False" })), ...children).ready).toBe(true);
  });
});
